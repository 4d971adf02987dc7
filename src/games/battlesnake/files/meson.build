games_sources += files(
  'address.c',
  'files.c',
  'frames.c',
  'import.c',
  'inference.c',
  'record.c',
  'replay.c',
  'requests.c',
  'tests.c',
  'values.c',
)
