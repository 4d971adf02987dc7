games_sources += files(
  'human.c',
  'random.c',
  'script.c',
)
