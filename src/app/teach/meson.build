app_sources += files(
  'course-actions.c',
  'lesson-list.c',
  'lesson-pane.c',
  'predict-card.c',
  'presenter.c',
  'quiz.c',
)
