core_sources = files(
  'agent.c',
  'base.c',
  'catalog.c',
  'chance.c',
  'explanation.c',
  'fields.c',
  'game.c',
  'match.c',
  'moment.c',
  'move.c',
  'params.c',
  'player.c',
  'scene.c',
  'text.c',
  'trace.c',
  'tree.c',
)

core_dep = declare_dependency(
  link_with: static_library(
    'plyglass-core',
    core_sources,
    include_directories: src_includes,
    dependencies: [gio, libm],
  ),
  include_directories: src_includes,
  dependencies: [gio, libm],
)
