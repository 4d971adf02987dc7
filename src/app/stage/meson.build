app_sources += files(
  'frontier-bar.c',
  'curve-panel.c',
  'inspector.c',
  'note-label.c',
  'stage.c',
)
