lab_sources += files('listing.c', 'run.c')
