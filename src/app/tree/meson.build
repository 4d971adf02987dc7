app_sources += files(
  'finder-bar.c',
  'selection-card.c',
  'tree-input.c',
  'tree-menu.c',
  'tree-panel.c',
  'tree-view.c',
)
