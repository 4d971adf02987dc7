app_sources += files('decision-card.c', 'option-row.c')
