app_sources += files(
  'course.c',
  'course-actions.c',
  'lesson-list.c',
  'lesson-pane.c',
  'predict-card.c',
  'presenter.c',
  'quiz.c',
  'stage.c',
  'syllabus.c',
  'veils.c',
)
