c_benchmarks += {
  'battlesnake-peer': {
    'sources': files('../../bench/battlesnake-peer.c'),
    'dependencies': [lab_dep],
  },
}
