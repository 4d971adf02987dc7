c_tests += {
  'lab': {
    'sources': files(
      'main.c',
      'simulation.c',
      'test-arena.c',
      'test-diagnose.c',
      'test-plan.c',
      'test-recording.c',
      'test-shard.c',
      'test-statistics.c',
      'test-tools.c',
    ),
    'dependencies': [lab_dep],
  },
}

c_tests += {'hand-in': {'sources': files('test-hand-in.c'), 'dependencies': [lab_dep]}}

c_benchmarks += {'arena': {'sources': files('../../bench/arena.c'), 'dependencies': [lab_dep]}}
c_benchmarks += {
  'verdicts': {'sources': files('../../bench/verdicts.c', 'simulation.c'), 'dependencies': [lab_dep]},
}
