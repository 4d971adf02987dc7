lab_sources += files(
  'blame.c',
  'blunder.c',
  'forecast.c',
  'loop.c',
  'proof.c',
  'review.c',
  'shapes.c',
  'words.c',
)
