app_sources += files(
  'assessment.c',
  'expectation-dialog.c',
  'expectations-panel.c',
  'grade.c',
  'notes-dialog.c',
  'suite.c',
  'suite-page.c',
  'suites.c',
  'test-dialog.c',
  'test-file.c',
  'tests-folder.c',
)
