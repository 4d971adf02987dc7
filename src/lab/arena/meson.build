lab_sources += files(
  'arena.c',
  'boards.c',
  'bots.c',
  'game.c',
  'layout.c',
  'results.c',
  'results-csv.c',
  'results-json.c',
  'shard.c',
  'summary.c',
  'sweep.c',
  'tally.c',
)
