subdir('apparmor')
subdir('assignments')
subdir('desktop')
subdir('examples')
subdir('gradescope')
subdir('lessons')
subdir('starters')
subdir('web')

# The copy is for a window that runs from the build folder.
install_subdir('suites', install_dir: pkgdatadir)
suites = custom_target(
  output: 'suites',
  command: ['cp', '-RTu', meson.current_source_dir() / 'suites', '@OUTPUT@'],
  build_always_stale: true,
  build_by_default: true,
)

# The second copy is for a window that runs from the build folder.
install_data(app_id + '.gschema.xml', install_dir: get_option('datadir') / 'glib-2.0' / 'schemas')
schemas = gnome.compile_schemas(build_by_default: true, depend_files: app_id + '.gschema.xml')

