c_tests += {
  'session': {'sources': files('test-session.c'), 'dependencies': session_dep},
  'unsaved': {'sources': files('test-unsaved.c'), 'dependencies': session_dep},
}
