c_tests += {
  'tron-search': {
    'sources': files(
      'boards.c',
      'main.c',
      'test-bitboard.c',
      'test-minimax.c',
      'test-voronoi.c',
    ),
  },
}

c_benchmarks += {'tron': {'sources': files('../../bench/tron.c')}}
