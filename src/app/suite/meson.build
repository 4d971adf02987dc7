app_sources += files(
  'assessment.c',
  'expectation-dialog.c',
  'expectations-panel.c',
  'grade.c',
  'notes-dialog.c',
  'suite-page.c',
  'suite.c',
  'survey.c',
  'test-file.c',
  'tests-folder.c',
)
