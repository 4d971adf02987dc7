app_sources += files('key-sets.c', 'play-bar.c')
