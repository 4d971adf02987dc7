games_sources += files(
  'files.c',
  'inference.c',
  'record.c',
  'replay.c',
  'values.c',
)
