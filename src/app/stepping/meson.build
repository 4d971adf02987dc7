app_sources += files(
  'algorithm-panel.c',
  'code-line.c',
  'step-bar.c',
  'variable-list.c',
)
