lab_sources += files(
  'arena.c',
  'command.c',
  'game.c',
  'layout.c',
  'plan.c',
  'results.c',
  'results-csv.c',
  'results-json.c',
  'shard.c',
  'summary.c',
  'sweep.c',
  'tally.c',
)
