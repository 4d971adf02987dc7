c_tests += {'bugs': {'sources': files('test-bugs.c')}}
