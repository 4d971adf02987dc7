app_sources += files(
  'arena-window.c',
  'exports.c',
  'form.c',
  'game-list.c',
  'lineup.c',
  'results-view.c',
)
