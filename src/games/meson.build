games_sources = files('registry.c')
subdir('common')
subdir('grid')
subdir('pong')
subdir('snake')
subdir('tron')

games_dep = declare_dependency(
  link_with: static_library('plyglass-games', games_sources, dependencies: core_dep),
  dependencies: core_dep,
)
