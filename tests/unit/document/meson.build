c_tests += {
  'document': {
    'sources': files(
      'document.c',
      'test-check.c',
      'test-condition.c',
      'test-files.c',
      'test-pasting.c',
      'test-reading.c',
      'test-timeline.c',
      'test-writing.c',
    ),
    'dependencies': [bots_dep],
  },
}

c_benchmarks += {'seek': {'sources': files('../../bench/seek.c')}}
c_benchmarks += {'audit': {'sources': files('../../bench/audit.c')}}
