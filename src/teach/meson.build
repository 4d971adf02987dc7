cmark = dependency('libcmark', include_type: 'system')

teach_sources = files(
  'report.c',
  'lesson/check.c',
  'lesson/claim.c',
  'lesson/cue.c',
  'lesson/lesson.c',
  'lesson/question.c',
  'lesson/run.c',
  'lesson/staging.c',
  'lesson/text.c',
  'worksheet/exercise.c',
  'worksheet/worksheet.c',
)

teach_needs = [cmark, lab_dep]
teach_dep = declare_dependency(
  link_with: static_library(
    'plyglass-teach',
    teach_sources,
    c_pch: glib_pch,
    dependencies: teach_needs,
  ),
  dependencies: teach_needs,
)
