app_sources += files(
  'arena-window.c',
  'command.c',
  'exports.c',
  'form.c',
  'game-list.c',
  'lineup.c',
  'live-list.c',
  'request.c',
  'results-view.c',
)
