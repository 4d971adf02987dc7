c_tests += {
  'blame': {
    'sources': files(
      'exhaustive.c',
      'main.c',
      'test-blunders.c',
      'test-proofs.c',
      'test-suites.c',
      'test-verdicts.c',
    ),
    'dependencies': [lab_dep],
  },
}

c_benchmarks += {'blame': {'sources': files('../../bench/blame.c'), 'dependencies': [lab_dep]}}

c_tests += {'findings': {'sources': files('test-findings.c'), 'dependencies': session_dep}}

c_benchmarks += {'review': {'sources': files('../../bench/review.c'), 'dependencies': [lab_dep]}}
