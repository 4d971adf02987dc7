app_sources += files(
  'choice-list.c',
  'course-actions.c',
  'fit-box.c',
  'lesson-list.c',
  'lesson-pane.c',
  'predict-card.c',
  'presenter.c',
  'quiz.c',
  'text-blocks.c',
)
