lab_sources += files(
  'grade.c',
  'journal.c',
  'mark.c',
  'submissions.c',
  'sums.c',
  'trials.c',
)
