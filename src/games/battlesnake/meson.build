games_sources += files(
  'battle.c',
  'battlesnake.c',
  'edit.c',
  'evaluation.c',
  'position.c',
  'position-write.c',
  'request.c',
  'rules.c',
  'scene.c',
  'spawn.c',
  'start.c',
)
subdir('agents')
subdir('api')
subdir('files')
subdir('judge')
