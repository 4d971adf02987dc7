app_sources += files(
  'board-view.c',
  'layer-bar.c',
)
