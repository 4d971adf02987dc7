app_sources += files('findings.c', 'hunt-dialog.c', 'suites.c', 'verdict-card.c')
