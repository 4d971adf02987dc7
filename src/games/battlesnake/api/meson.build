games_sources += files(
  'board.c',
  'game.c',
  'request.c',
)
