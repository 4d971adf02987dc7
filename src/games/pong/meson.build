games_sources += files(
  'court.c',
  'edit.c',
  'events.c',
  'judge.c',
  'picture.c',
  'pong.c',
  'position.c',
  'request.c',
  'agents/dead-zone.c',
  'agents/predict.c',
  'agents/sparring.c',
  'agents/steering.c',
)
