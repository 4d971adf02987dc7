app_sources += files(
  'blunder-buttons.c',
  'blunder-list.c',
  'blunder-row.c',
  'hunt-dialog.c',
  'mistake-row.c',
  'mistakes-page.c',
  'verdict-card.c',
)
