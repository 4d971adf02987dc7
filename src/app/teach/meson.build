app_sources += files(
  'course-actions.c',
  'course.c',
  'lesson-list.c',
  'lesson-pane.c',
  'predict-card.c',
  'presenter.c',
  'quiz.c',
  'stage.c',
  'syllabus.c',
  'veils.c',
)
