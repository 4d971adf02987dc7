c_tests += {
  'disk': {'sources': files('test-disk.c'), 'dependencies': session_dep},
  'session': {'sources': files('test-session.c'), 'dependencies': session_dep},
  'unsaved': {'sources': files('test-unsaved.c'), 'dependencies': session_dep},
}
