model_sources = files(
  'agent.c',
  'catalog.c',
  'chance.c',
  'explanation.c',
  'game.c',
  'judge.c',
  'match.c',
  'move.c',
  'node-scene.c',
  'params.c',
  'player.c',
  'scene.c',
  'segment.c',
  'timeline.c',
  'wire.c',
  'audit/audit.c',
  'audit/choice.c',
  'audit/means.c',
  'audit/minimax.c',
  'audit/moves.c',
  'audit/survey.c',
  'trace/moment.c',
  'trace/problem.c',
  'trace/queue-text.c',
  'trace/trace.c',
  'trace/tree.c',
)

model_needs = [base_dep]
model_dep = declare_dependency(
  link_with: static_library(
    'plyglass-model',
    model_sources,
    c_pch: glib_pch,
    dependencies: model_needs,
  ),
  dependencies: model_needs,
)
