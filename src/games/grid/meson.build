games_sources += files(
  'edit.c',
  'grid.c',
  'likeness.c',
  'maze.c',
  'mistakes.c',
  'picture.c',
  'request.c',
  'shapes.c',
)
