app_sources += files(
  'bot-comparison.c',
  'bot-dialog.c',
  'bot-panel.c',
  'bot-search.c',
  'bot-table.c',
  'bot-test.c',
)
