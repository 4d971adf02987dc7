app_sources += files('choices.c', 'figure-dialog.c')
