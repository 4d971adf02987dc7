app_sources += files(
  'board-notes.c',
  'board-view.c',
  'board-zoom.c',
  'layer-bar.c',
)
