app_sources += files(
  'frontier-bar.c',
  'inspector.c',
  'note-label.c',
  'stage.c',
)
