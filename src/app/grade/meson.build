app_sources += files(
  'grading-form.c',
  'grading-table.c',
  'grading-window.c',
)
