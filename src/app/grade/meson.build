app_sources += files(
  'class-actions.c',
  'grading-form.c',
  'grading-table.c',
  'grading-window.c',
)
