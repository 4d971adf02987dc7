c_tests += {'session': {'sources': files('test-session.c'), 'dependencies': session_dep}}
