app_sources += files(
  'bookmark-menu.c',
  'branch-menu.c',
  'breakpoint-list.c',
  'list-popover.c',
  'strip.c',
  'time-bar.c',
  'timeline-view.c',
)
