c_tests += {
  'bots': {
    'sources': files(
      'main.c',
      'test-compare.c',
      'test-contest.c',
      'test-large-reply.c',
      'test-nodes.c',
      'test-process.c',
      'test-reply.c',
      'test-request.c',
      'test-slips.c',
      'test-watcher.c',
      'test-web.c',
    ),
    'dependencies': [lab_dep],
  },
}
c_benchmarks += {'web-tick': {'sources': files('../../bench/web-tick.c'), 'dependencies': [lab_dep]}}
c_benchmarks += {'bot-tick': {'sources': files('../../bench/bot-tick.c'), 'dependencies': [lab_dep]}}
