c_tests += {'pong': {'sources': files('main.c', 'test-agents.c', 'test-physics.c', 'test-position.c')}}
c_benchmarks += {'pong-misses': {'sources': files('../../bench/pong-misses.c')}}
