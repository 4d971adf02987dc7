lab_sources += files(
  'blame.c',
  'loop.c',
  'review.c',
  'words.c',
)
