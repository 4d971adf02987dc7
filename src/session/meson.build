session_sources = files(
  'editing.c',
  'explaining.c',
  'findings.c',
  'plot.c',
  'session.c',
  'unsaved.c',
  'bot/disagreement.c',
  'bot/reloader.c',
  'compare/lockstep.c',
  'edit/brush.c',
  'edit/edited-match.c',
  'files/autosave.c',
  'files/disk.c',
  'files/draft.c',
  'files/watch.c',
  'playback/playback.c',
  'playback/run.c',
  'playback/steering.c',
  'suite/live-check.c',
  'suite/new-test.c',
  'suite/suite.c',
  'suite/test-file.c',
  'tree/explorer.c',
  'tree/future.c',
  'tree/story.c',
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
