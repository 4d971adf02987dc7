lab_sources += files('compare.c', 'pair.c')
