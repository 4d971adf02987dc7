cgif = dependency('cgif', include_type: 'system')

render_sources = files(
  'chart.c',
  'palette.c',
  'pen.c',
  'split.c',
  'board/board.c',
  'board/camera.c',
  'board/canvas.c',
  'board/cells.c',
  'board/labels.c',
  'board/lines.c',
  'board/map.c',
  'board/numbers.c',
  'board/pieces.c',
  'board/readout.c',
  'board/values.c',
  'board/viewport.c',
  'export/export.c',
  'export/figure.c',
  'export/gif.c',
  'export/storyboard.c',
  'tree/best-line.c',
  'tree/diagram.c',
  'tree/dot.c',
  'tree/graph-search.c',
  'tree/picture.c',
  'tree/profile.c',
  'tree/profile-layout.c',
  'tree/rows.c',
  'tree/slots.c',
  'tree/style.c',
  'tree/text.c',
  'tree/textbook.c',
  'tree/textbook-layout.c',
  'tree/transform.c',
)

render_needs = [cgif, model_dep, pangocairo]
render_dep = declare_dependency(
  link_with: static_library(
    'plyglass-render',
    render_sources,
    c_pch: glib_pch,
    dependencies: render_needs,
  ),
  dependencies: render_needs,
)
