games_sources += files(
  'estimate.c',
  'judge.c',
  'proof.c',
  'reason.c',
)
