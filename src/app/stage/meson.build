app_sources += files(
  'inspector.c',
  'note-label.c',
  'stage.c',
)
