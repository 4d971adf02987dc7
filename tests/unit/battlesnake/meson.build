c_tests += {
  'battlesnake': {
    'sources': files(
      'main.c',
      'test-address.c',
      'test-import.c',
      'test-judge.c',
      'test-position.c',
      'test-rules.c',
    ),
    'dependencies': bots_dep,
  },
}
