benchmark(
  'grade',
  find_program('python3'),
  args: [files('grade.py'), cli],
  timeout: 1800,
  verbose: true,
)
