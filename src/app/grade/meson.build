app_sources += files(
  'form-lists.c',
  'gradebook-dialog.c',
  'grading-details.c',
  'grading-form.c',
  'grading-table.c',
  'grading-window.c',
)
