lab_sources += files('listing.c', 'run.c', 'wrong-move.c')
