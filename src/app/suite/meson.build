app_sources += files(
  'expectation-dialog.c',
  'expectations-panel.c',
  'grade.c',
  'judgement.c',
  'notes-dialog.c',
  'suite-page.c',
  'suite.c',
  'survey.c',
  'test-file.c',
)
