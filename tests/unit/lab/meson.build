c_tests += {
  'lab': {
    'sources': files(
      'main.c',
      'test-arena.c',
      'test-plan.c',
      'test-recording.c',
      'test-shard.c',
      'test-tools.c',
    ),
    'dependencies': [lab_dep],
  },
}

c_benchmarks += {'arena': {'sources': files('../../bench/arena.c'), 'dependencies': [lab_dep]}}
