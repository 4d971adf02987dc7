benchmark(
  'grade',
  find_program('python3'),
  args: [files('grade.py'), cli],
  timeout: 1800,
  verbose: true,
)
benchmark(
  'talkative',
  find_program('python3'),
  args: [files('talkative.py'), cli],
  timeout: 1800,
  verbose: true,
)
benchmark(
  'diagnose',
  find_program('python3'),
  args: [files('diagnose.py'), cli],
  timeout: 1800,
  verbose: true,
)
benchmark(
  'kit',
  find_program('python3'),
  args: [files('kit.py'), cli],
  timeout: 1800,
  verbose: true,
)
benchmark(
  'web',
  find_program('python3'),
  args: [files('web.py'), cli],
  timeout: 1800,
  verbose: true,
)
