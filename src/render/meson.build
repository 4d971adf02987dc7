cgif = dependency('cgif', include_type: 'system')

render_dep = declare_dependency(
  link_with: static_library(
    'plyglass-render',
    files(
      'board.c',
      'camera.c',
      'canvas.c',
      'cells.c',
      'chart.c',
      'diagram-draw.c',
      'diagram-far.c',
      'diagram-text.c',
      'diagram.c',
      'export.c',
      'figure.c',
      'film.c',
      'labels.c',
      'lines.c',
      'numbers.c',
      'palette.c',
      'pen.c',
      'pieces.c',
      'rim.c',
      'rows.c',
      'slots.c',
      'storyboard.c',
    ),
    dependencies: [core_dep, pangocairo, cgif],
  ),
  dependencies: [core_dep, pangocairo, cgif],
)
