lab_sources += files('compare.c', 'match-pair.c')
