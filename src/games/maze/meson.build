games_sources += files(
  'edit.c',
  'maps.c',
  'maze.c',
  'position.c',
  'rules.c',
  'scene.c',
  'start.c',
  'agents/agents.c',
)
