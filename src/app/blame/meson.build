app_sources += files('hunt-dialog.c', 'verdict-card.c')
