c_tests += {'maze': {'sources': files('main.c', 'test-files.c', 'test-learning.c', 'test-rules.c', 'test-search.c')}}

c_benchmarks += {'maze': {'sources': files('../../bench/maze.c')}}
