games_sources += files(
  'agents.c',
  'bitboard.c',
  'contest.c',
  'edit.c',
  'flood-fill-fast.c',
  'flood-fill.c',
  'minimax.c',
  'rules.c',
  'scene.c',
  'show.c',
  'territory-fast.c',
  'territory.c',
  'tron.c',
  'voronoi.c',
)
subdir('expert')
