games_sources += files('edit.c', 'grid.c', 'picture.c', 'shapes.c')
