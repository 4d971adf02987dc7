games_sources += files(
  'court.c',
  'edit.c',
  'events.c',
  'judge.c',
  'pong.c',
  'position.c',
  'request.c',
  'scene.c',
  'agents/dead-zone.c',
  'agents/predict.c',
  'agents/sparring.c',
  'agents/steering.c',
)
