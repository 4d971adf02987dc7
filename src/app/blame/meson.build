app_sources += files(
  'findings.c',
  'hunt-dialog.c',
  'verdict-card.c',
)
