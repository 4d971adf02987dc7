app_sources = files(
  'application.c',
  'board-view.c',
  'choosers.c',
  'companion.c',
  'decision-card.c',
  'dialog.c',
  'draft.c',
  'errand.c',
  'example-list.c',
  'file-watch.c',
  'files.c',
  'focus.c',
  'layer-bar.c',
  'new-game-dialog.c',
  'note-label.c',
  'option-row.c',
  'panel.c',
  'params-form.c',
  'player-panel.c',
  'player-picker.c',
  'recent.c',
  'recovery.c',
  'session-actions.c',
  'settings.c',
  'shortcuts.c',
  'status.c',
  'test-dialog.c',
  'time-bar.c',
  'toast.c',
  'widgets.c',
  'window.c',
  'wrap-box.c',
)
subdir('arena')
subdir('blame')
subdir('bot')
subdir('compare')
subdir('edit')
subdir('figure')
subdir('grade')
subdir('inside')
subdir('play')
subdir('suite')
subdir('teach')
subdir('time')

app = executable(
  'plyglass',
  app_sources,
  examples_resource,
  icons_resource,
  lessons_resource,
  ui_resource,
  c_args: [
    '-DPLY_FIRST_EXAMPLE="@0@"'.format(first_example),
    '-DPLY_SUITES_DIR="@0@"'.format(pkgdatadir / 'suites'),
  ],
  c_pch: 'pch/toolkit.h',
  dependencies: [adwaita, bots_dep, games_dep, gtk, lab_dep, render_dep, session_dep, teach_dep],
  install: true,
)
