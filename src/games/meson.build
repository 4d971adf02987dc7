games_sources = files('registry.c')
subdir('battlesnake')
subdir('common')
subdir('grid')
subdir('maze')
subdir('pong')
subdir('snake')
subdir('tron')

games_needs = [model_dep]
games_dep = declare_dependency(
  link_with: static_library(
    'plyglass-games',
    games_sources,
    c_pch: glib_pch,
    dependencies: games_needs,
  ),
  dependencies: games_needs,
)
