games_sources += files(
  'address.c',
  'files.c',
  'inference.c',
  'record.c',
  'replay.c',
  'values.c',
)
