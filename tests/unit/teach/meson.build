c_tests += {'gradebook': {'sources': files('test-gradebook.c'), 'dependencies': [teach_dep]}}
c_tests += {'lesson-text': {'sources': files('test-lesson-text.c'), 'dependencies': [teach_dep]}}
c_tests += {'lessons': {'sources': files('test-lessons.c'), 'dependencies': [teach_dep]}}
c_tests += {'assignments': {'sources': files('test-assignments.c'), 'dependencies': [teach_dep]}}
