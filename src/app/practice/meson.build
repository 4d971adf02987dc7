app_sources += files(
  'practice-view.c',
  'practice-window.c',
  'topic-picker.c',
  'worksheet-dialog.c',
)
