app_sources += files(
  'comparison.c',
  'diagnosis.c',
  'dialog.c',
  'panel.c',
  'table.c',
)
