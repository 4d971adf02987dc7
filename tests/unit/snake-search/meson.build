snake_oracle = files('plain-lookahead.c')

c_tests += {
  'snake-search': {
    'sources': [
      snake_boards,
      snake_oracle,
      files('test-cycles.c', 'test-lookahead.c', 'test-shortest-way.c', 'test-snake-search.c'),
    ],
  },
}

c_benchmarks += {'snake': {'sources': [snake_boards, snake_oracle, files('../../bench/snake.c')]}}
