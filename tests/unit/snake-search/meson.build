snake_boards = files('boards.c')

c_tests += {
  'snake-search': {
    'sources': [snake_boards, files('plain-lookahead.c', 'test-lookahead.c', 'test-snake-search.c')],
  },
}
