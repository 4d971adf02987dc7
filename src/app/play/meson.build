app_sources += files('coach-bar.c', 'key-sets.c', 'play-bar.c')
