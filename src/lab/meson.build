lab_sources = files(
  'arena-game.c',
  'arena-plan.c',
  'arena.c',
  'csv.c',
  'grade-csv.c',
  'grade-journal.c',
  'grade-mark.c',
  'grade-submissions.c',
  'grade-trials.c',
  'grade.c',
  'jobs.c',
  'lab-bots.c',
  'report.c',
  'results-csv.c',
  'results-json.c',
  'results.c',
  'shard.c',
  'shelf.c',
  'sweep.c',
  'tally.c',
)

lab_needs = [bots_dep, core_dep, json_glib, render_dep]
lab_dep = declare_dependency(
  link_with: static_library('plyglass-lab', lab_sources, dependencies: lab_needs),
  dependencies: lab_needs,
)
