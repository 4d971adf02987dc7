snake_boards = files('boards.c')

c_tests += {
  'snake': {
    'sources': [
      snake_boards,
      files('test-apples.c', 'test-editing.c', 'test-rules.c', 'test-snake.c'),
    ],
  },
}
