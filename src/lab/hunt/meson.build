lab_sources += files(
  'hunt.c',
  'mistakes-games.c',
  'mistakes.c',
  'new-file.c',
  'series.c',
  'shrink.c',
  'unproven.c',
  'write.c',
)
