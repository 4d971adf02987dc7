app_sources += files(
  'comparison.c',
  'dialog.c',
  'panel.c',
  'table.c',
)
