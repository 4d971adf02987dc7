app_sources += files('autograder-dialog.c')
