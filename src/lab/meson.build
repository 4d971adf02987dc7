lab_sources = files('players.c')
subdir('arena')
subdir('blame')
subdir('compare')
subdir('diagnose')
subdir('grade')
subdir('hand-in')
subdir('hunt')
subdir('suite')

lab_needs = [bots_dep, render_dep]
lab_dep = declare_dependency(
  link_with: static_library(
    'plyglass-lab',
    lab_sources,
    c_pch: glib_pch,
    dependencies: lab_needs,
  ),
  dependencies: lab_needs,
)
