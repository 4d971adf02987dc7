app_sources += files(
  'edit-bar.c',
  'exchange.c',
  'piece-grid.c',
  'readings-dialog.c',
  'setup-dialog.c',
)
