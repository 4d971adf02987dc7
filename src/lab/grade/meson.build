lab_sources += files(
  'grade.c',
  'journal.c',
  'run.c',
  'submissions.c',
  'sums.c',
  'trials.c',
)
