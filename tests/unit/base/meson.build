c_tests += {'background': {'sources': files('test-background.c')}}
c_tests += {'archive': {'sources': files('test-archive.c')}}
