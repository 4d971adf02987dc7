app_sources += files(
  'explorer.c',
  'future.c',
  'selection-card.c',
  'story.c',
  'tree-input.c',
  'tree-panel.c',
  'tree-view.c',
)
