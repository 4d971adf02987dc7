c_tests += {'bugs': {'sources': files('test-bugs.c'), 'dependencies': [lab_dep]}}
