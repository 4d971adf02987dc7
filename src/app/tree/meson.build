app_sources += files(
  'selection-card.c',
  'tree-input.c',
  'tree-panel.c',
  'tree-view.c',
)
