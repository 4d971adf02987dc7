app_sources += files(
  'brush.c',
  'edit-bar.c',
  'edited-match.c',
  'exchange.c',
  'readings-dialog.c',
  'setup-dialog.c',
)
