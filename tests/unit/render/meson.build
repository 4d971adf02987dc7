c_tests += {
  'render': {
    'sources': files(
      'picture.c',
      'test-board.c',
      'test-chart.c',
      'test-diagram.c',
      'test-export.c',
      'test-forms.c',
      'test-palette.c',
      'test-render.c',
      'test-values.c',
      'test-zoom.c',
    ),
    'dependencies': [render_dep],
  },
}
c_benchmarks += {'render': {'sources': files('../../bench/render.c'), 'dependencies': [render_dep]}}
c_benchmarks += {'board': {'sources': files('../../bench/board.c'), 'dependencies': [render_dep]}}
