cli_sources = files(
  'cast.c',
  'check-formats.c',
  'check-report.c',
  'check.c',
  'command.c',
  'explain.c',
  'input.c',
  'list.c',
  'main.c',
  'output-json.c',
  'output-text.c',
  'output.c',
  'run.c',
)

cli = executable(
  'plyglass-cli',
  cli_sources,
  dependencies: [games_dep, bots_dep, gio_unix, json_glib],
  install: true,
)
