lab_sources += files(
  'build.c',
  'digest.c',
  'grade.c',
  'journal.c',
  'run.c',
  'setup.c',
  'submissions.c',
  'sums.c',
  'trials.c',
)
