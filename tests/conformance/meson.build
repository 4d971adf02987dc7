c_tests += {
  'conformance': {
    'sources': files(
      'main.c',
      'samples.c',
      'test-decisions.c',
      'test-editor.c',
      'test-examples.c',
      'test-replay.c',
    ),
  },
}
