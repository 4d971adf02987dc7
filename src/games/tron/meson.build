games_sources += files(
  'agents.c',
  'contest.c',
  'edit.c',
  'flood-fill.c',
  'rules.c',
  'scene.c',
  'tron.c',
)
