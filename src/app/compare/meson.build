app_sources += files(
  'beside-panel.c',
  'compare-window.c',
  'counts.c',
  'side-view.c',
  'time-controls.c',
)
