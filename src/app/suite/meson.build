app_sources += files(
  'expectation-dialog.c',
  'expectations-panel.c',
  'marking-group.c',
  'notes-dialog.c',
  'page.c',
  'status-mark.c',
  'suites.c',
  'test-dialog.c',
)
