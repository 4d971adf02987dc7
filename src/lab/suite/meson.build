lab_sources += files('listing.c')
