c_tests += {
  'tron-search': {
    'sources': files(
      'boards.c',
      'main.c',
      'test-alpha-beta.c',
      'test-bitboard.c',
      'test-chambers.c',
      'test-expectimax.c',
      'test-expert.c',
      'test-flood-fill.c',
      'test-mcts.c',
      'test-minimax.c',
      'test-rules.c',
      'test-voronoi.c',
    ),
  },
}

c_benchmarks += {
  'playout': {'sources': files('../../bench/playout.c')},
  'tron': {'sources': files('../../bench/tron.c')},
  'tron-peer': {
    'sources': files('../../bench/tron-maps.c', '../../bench/tron-peer.c'),
    'dependencies': [bots_dep, lab_dep],
  },
}
