cgif = dependency('cgif', include_type: 'system')

render_dep = declare_dependency(
  link_with: static_library(
    'plyglass-render',
    files(
      'palette.c',
    ),
    dependencies: [core_dep, pangocairo, cgif],
  ),
  dependencies: [core_dep, pangocairo, cgif],
)
