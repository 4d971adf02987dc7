app_sources += files(
  'bookmark-menu.c',
  'branch-menu.c',
  'breakpoint-list.c',
  'list-popover.c',
  'play-button.c',
  'plot-curves.c',
  'time-bar.c',
  'timeline-graph.c',
  'timeline-view.c',
)
