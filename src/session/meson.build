session_sources = files(
  'editing.c',
  'explaining.c',
  'plot.c',
  'run.c',
  'session.c',
  'steering.c',
  'transport.c',
  'unsaved.c',
)

session_dep = declare_dependency(
  link_with: static_library('plyglass-session', session_sources, dependencies: core_dep),
  dependencies: core_dep,
)
