cmark = dependency('libcmark-gfm', include_type: 'system')
pixbuf = dependency('gdk-pixbuf-2.0', include_type: 'system')

teach_sources = files(
  'report.c',
  'lesson/check.c',
  'lesson/claim.c',
  'lesson/cue.c',
  'lesson/lesson.c',
  'lesson/question.c',
  'lesson/run.c',
  'lesson/staging.c',
  'lesson/text/block.c',
  'lesson/text/choices.c',
  'lesson/text/formula.c',
  'lesson/text/markdown.c',
  'lesson/text/picture.c',
  'lesson/text/symbols.c',
  'lesson/text/text.c',
  'marks/filling.c',
  'marks/gradebook.c',
  'marks/sheet.c',
  'practice/flood.c',
  'practice/game-tree.c',
  'practice/order.c',
  'practice/practice.c',
  'practice/topic.c',
  'practice/whole-tree.c',
  'worksheet/blocks.c',
  'worksheet/exercise.c',
  'worksheet/from-lesson.c',
  'worksheet/from-scenario.c',
  'worksheet/from-seed.c',
  'worksheet/layout.c',
  'worksheet/printer.c',
  'worksheet/worksheet.c',
)

teach_needs = [cmark, pixbuf, lab_dep]
teach_dep = declare_dependency(
  link_with: static_library(
    'plyglass-teach',
    teach_sources,
    c_pch: glib_pch,
    dependencies: teach_needs,
  ),
  dependencies: teach_needs,
)
