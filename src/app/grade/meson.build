app_sources += files(
  'gradebook-dialog.c',
  'grading-details.c',
  'grading-form.c',
  'grading-table.c',
  'grading-window.c',
)
