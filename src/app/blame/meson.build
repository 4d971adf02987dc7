app_sources += files(
  'blunder-buttons.c',
  'blunder-list.c',
  'blunder-row.c',
  'hunt-dialog.c',
  'verdict-card.c',
)
