lab_sources = files(
  'arena-game.c',
  'arena-plan.c',
  'arena.c',
  'csv.c',
  'jobs.c',
  'results-csv.c',
  'results-json.c',
  'results.c',
  'shard.c',
  'shelf.c',
  'sweep.c',
  'tally.c',
)

lab_dep = declare_dependency(
  link_with: static_library('plyglass-lab', lab_sources, dependencies: [core_dep, json_glib]),
  dependencies: [core_dep, json_glib],
)
