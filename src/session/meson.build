session_sources = files(
  'draft.c',
  'editing.c',
  'explaining.c',
  'plot.c',
  'session.c',
  'unsaved.c',
  'playback/playback.c',
  'playback/run.c',
  'playback/steering.c',
)

session_needs = [teach_dep]
session_dep = declare_dependency(
  link_with: static_library(
    'plyglass-session',
    session_sources,
    c_pch: glib_pch,
    dependencies: session_needs,
  ),
  dependencies: session_needs,
)
