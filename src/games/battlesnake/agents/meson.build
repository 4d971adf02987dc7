games_sources += files(
  'agents.c',
  'flood.c',
  'rivals.c',
  'tracing.c',
  'flood-fill/flood-fill.c',
  'flood-fill/flood-fill-agent.c',
  'flood-fill/flood-fill-trace.c',
  'voronoi/voronoi.c',
  'voronoi/voronoi-agent.c',
  'voronoi/voronoi-trace.c',
)
