c_tests += {
  'practice': {
    'sources': files('main.c', 'test-flood.c', 'test-order.c', 'test-topics.c', 'test-tree.c'),
    'dependencies': [teach_dep],
  },
}
