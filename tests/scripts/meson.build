test(
  'scripts',
  find_program('python3'),
  args: files('test_scripts.py'),
  env: test_env,
  protocol: 'tap',
  suite: 'scripts',
  timeout: 180,
)
