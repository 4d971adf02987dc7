app_sources += files(
  'address-dialog.c',
  'example-list.c',
  'example-row.c',
  'files.c',
  'new-game-dialog.c',
  'recovery.c',
  'seat-grid.c',
)
