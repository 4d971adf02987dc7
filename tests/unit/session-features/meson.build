c_tests += {
  'session-features': {
    'sources': [
      files(
        'main.c',
        'test-coach.c',
        'test-course.c',
        'test-edit.c',
        'test-example.c',
        'test-figure.c',
        'test-nodes.c',
        'test-playing.c',
        'test-plot.c',
        'test-tree.c',
      ),
      lessons_resource,
    ],
    'dependencies': session_dep,
    'depends': [schemas],
  },
}
