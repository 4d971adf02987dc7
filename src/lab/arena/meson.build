lab_sources += files(
  'arena.c',
  'boards.c',
  'bots.c',
  'game.c',
  'plan.c',
  'report.c',
  'results.c',
  'results-csv.c',
  'results-json.c',
  'shard.c',
  'sweep.c',
  'tally.c',
)
