games_sources += files('agents.c')
