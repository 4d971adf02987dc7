app_sources += files(
  'example-list.c',
  'files.c',
  'new-game-dialog.c',
  'recovery.c',
)
