c_tests += {
  'session-checks': {
    'sources': files('main.c', 'test-bots.c', 'test-folder.c', 'test-lockstep.c', 'test-position.c'),
    'dependencies': session_dep,
  },
}
