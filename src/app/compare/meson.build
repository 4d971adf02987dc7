app_sources += files(
  'compare-window.c',
  'counts.c',
  'lane-view.c',
  'lockstep.c',
  'pair.c',
  'time-controls.c',
)
