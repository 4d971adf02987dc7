app_sources += files(
  'curve-panel.c',
  'frontier-bar.c',
  'inspector.c',
  'note-label.c',
  'stage.c',
)
