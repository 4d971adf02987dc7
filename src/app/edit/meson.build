app_sources += files(
  'edit-bar.c',
  'exchange.c',
  'readings-dialog.c',
  'setup-dialog.c',
)
