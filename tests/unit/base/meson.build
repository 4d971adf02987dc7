c_tests += {'background': {'sources': files('test-background.c')}}
