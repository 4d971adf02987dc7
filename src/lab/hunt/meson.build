lab_sources += files(
  'hunt.c',
  'shrink.c',
  'write.c',
)
