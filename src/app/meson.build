app_sources = files(
  'application.c',
  'session-actions.c',
  'shortcuts.c',
  'status.c',
  'window.c',
)
subdir('arena')
subdir('assignment')
subdir('blame')
subdir('board')
subdir('bot')
subdir('compare')
subdir('decision')
subdir('edit')
subdir('figure')
subdir('files')
subdir('grade')
subdir('gradescope')
subdir('kit')
subdir('play')
subdir('players')
subdir('practice')
subdir('stage')
subdir('stepping')
subdir('suite')
subdir('teach')
subdir('time')
subdir('tree')

app = executable(
  'plyglass',
  app_sources,
  examples_resource,
  icons_resource,
  lessons_resource,
  ui_resource,
  c_args: [
    '-DPLY_FIRST_EXAMPLE="@0@"'.format(first_example),
    '-DPLY_MANUAL_DIR="@0@"'.format(get_option('prefix') / docdir / 'html'),
    '-DPLY_SUITES_DIR="@0@"'.format(pkgdatadir / 'suites'),
  ],
  c_pch: '../pch/gtk-pch.h',
  dependencies: [adwaita, games_dep, gtk, session_dep],
  # So that a template finds each of our classes by its name.
  export_dynamic: true,
  install: true,
)
