app_sources += files('audit-line.c', 'decision-card.c', 'option-row.c')
