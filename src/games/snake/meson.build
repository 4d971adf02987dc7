games_sources += files(
  'apples.c',
  'lookahead-deep.c',
  'lookahead-reason.c',
  'lookahead-trace.c',
  'lookahead.c',
  'numbers.c',
  'readings.c',
  'route.c',
  'snake-editor.c',
  'snake-scene.c',
  'snake.c',
  'walk.c',
)
