cmark = dependency('libcmark', include_type: 'system')

teach_sources = files(
  'lesson-check.c',
  'lesson-claim.c',
  'lesson-cue.c',
  'lesson-question.c',
  'lesson-staging.c',
  'lesson-text.c',
  'lesson.c',
  'report.c',
  'worksheet-exercise.c',
  'worksheet.c',
)

teach_dependencies = [cmark, core_dep, lab_dep, render_dep]
teach_dep = declare_dependency(
  link_with: static_library('plyglass-teach', teach_sources, dependencies: teach_dependencies),
  dependencies: teach_dependencies,
)
