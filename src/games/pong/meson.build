games_sources += files(
  'court.c',
  'dead-zone.c',
  'edit.c',
  'judge.c',
  'picture.c',
  'pong.c',
  'position.c',
  'predict.c',
  'request.c',
  'sparring.c',
  'steering.c',
)
