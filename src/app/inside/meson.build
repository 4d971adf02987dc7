app_sources += files(
  'algorithm-panel.c',
  'code-line.c',
  'explorer.c',
  'future.c',
  'selection-card.c',
  'step-bar.c',
  'story.c',
  'tree-input.c',
  'tree-panel.c',
  'tree-view.c',
  'variable-list.c',
)
