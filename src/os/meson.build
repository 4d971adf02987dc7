os_sources = files(
  'child.c',
  'environment.c',
  'errand.c',
  'keeper.c',
  'mounts.c',
  'network.c',
  'sandbox.c',
  'usage.c',
)

os_needs = [base_dep, gio_unix]
os_dep = declare_dependency(
  link_with: static_library(
    'plyglass-os',
    os_sources,
    c_args: '-DPLY_APPARMOR_DIR="@0@"'.format(pkgdatadir / 'apparmor'),
    c_pch: glib_pch,
    dependencies: os_needs,
  ),
  dependencies: os_needs,
)
