games_sources += files('edit.c', 'grid.c', 'picture.c', 'request.c', 'shapes.c')
