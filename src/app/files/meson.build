app_sources += files(
  'example-list.c',
  'file-watch.c',
  'files.c',
  'new-game-dialog.c',
  'recovery.c',
)
