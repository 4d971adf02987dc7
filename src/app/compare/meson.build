app_sources += files(
  'beside-panel.c',
  'compare-window.c',
  'counts.c',
  'lane-view.c',
  'lockstep.c',
  'time-controls.c',
)
