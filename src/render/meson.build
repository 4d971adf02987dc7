cgif = dependency('cgif', include_type: 'system')

render_dep = declare_dependency(
  link_with: static_library(
    'plyglass-render',
    files(
      'board.c',
      'canvas.c',
      'cells.c',
      'labels.c',
      'lines.c',
      'numbers.c',
      'palette.c',
      'pen.c',
      'pieces.c',
    ),
    dependencies: [core_dep, pangocairo, cgif],
  ),
  dependencies: [core_dep, pangocairo, cgif],
)
