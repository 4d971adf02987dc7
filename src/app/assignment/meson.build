app_sources += files('assignment-dialog.c')
