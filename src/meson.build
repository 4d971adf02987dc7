configure_file(
  output: 'config.h',
  configuration: {
    'GETTEXT_PACKAGE': '"plyglass"',
    'PLY_APP_ID': '"@0@"'.format(app_id),
    'PLY_LOCALEDIR': '"@0@"'.format(get_option('prefix') / get_option('localedir')),
    'PLY_VERSION': '"@0@"'.format(meson.project_version()),
  },
)
src_includes = declare_dependency(include_directories: include_directories('.'))
glib_pch = '../pch/glib-pch.h'

# Each folder is a library that links only those above it here.
subdir('base')
subdir('os')
subdir('model')
subdir('document')
subdir('games')
subdir('render')
subdir('bots')
subdir('lab')
subdir('teach')
subdir('session')
subdir('cli')
if has_window
  subdir('app')
endif
