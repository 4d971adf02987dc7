c_tests += {'model': {'sources': files('test-model.c'), 'dependencies': lab_dep}}
