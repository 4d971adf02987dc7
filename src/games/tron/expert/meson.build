games_sources += files(
  'budget.c',
  'chambers.c',
  'division-fast.c',
  'division.c',
  'duel.c',
  'expert.c',
  'fill.c',
  'judge.c',
  'position.c',
  'tell-chambers.c',
  'tell.c',
  'thought.c',
)
