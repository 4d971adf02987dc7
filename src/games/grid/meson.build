games_sources += files(
  'edit.c',
  'grid.c',
  'heap.c',
  'likeness.c',
  'longest-path.c',
  'mistakes.c',
  'picture.c',
  'request.c',
  'scatter.c',
  'shapes.c',
  'tracing.c',
)
