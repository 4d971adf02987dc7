c_tests += {'lessons': {'sources': files('test-lessons.c'), 'dependencies': [teach_dep]}}
