cli_sources = files(
  'cast.c',
  'check-formats.c',
  'check-report.c',
  'check.c',
  'command.c',
  'diff.c',
  'explain.c',
  'input.c',
  'list.c',
  'main.c',
  'new-bot.c',
  'output-json.c',
  'output-text.c',
  'output.c',
  'run.c',
  'serve.c',
)

cli = executable(
  'plyglass-cli',
  cli_sources,
  dependencies: [games_dep, bots_dep, gio_unix, json_glib],
  install: true,
)
