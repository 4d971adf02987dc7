c_tests += {
  'battlesnake-search': {
    'sources': files('boards.c', 'main.c', 'test-expert.c', 'test-flood.c', 'test-players.c'),
  },
}

c_benchmarks += {
  'battlesnake-points': {'sources': files('../../bench/battlesnake-points.c')},
  'battlesnake-peer': {
    'sources': files('../../bench/battlesnake-peer.c'),
    'dependencies': [lab_dep],
  },
}
