# Each test_NAME.py derives from harness.CliTest, and ends with tap.main().
cli_tests = [
  'addresses',
  'arena',
  'assignments',
  'audit',
  'battlesnake',
  'blame',
  'bots',
  'browser',
  'check',
  'checker',
  'course-tests',
  'diagnose',
  'explain',
  'failures',
  'files',
  'grade',
  'hand-ins',
  'gradescope',
  'kits',
  'render',
  'manual',
  'marks',
  'mistakes',
  'params',
  'run',
  'runtimes',
  'sandbox',
  'serve',
  'signatures',
  'starters',
  'summary',
  'usage',
  'verdicts',
  'web',
  'web-bots',
  'worksheet',
]

cli_test_env = test_env
cli_test_env.prepend('PYTHONPATH', meson.project_source_root() / 'tests' / 'support')
foreach name : cli_tests
  test(
    'cli-' + name,
    find_program('python3'),
    args: files('test_@0@.py'.format(name.underscorify())),
    depends: [cli, html_manual],
    env: cli_test_env,
    # The longest starts early, so that it does not run on alone.
    priority: name == 'manual' ? 1 : 0,
    protocol: 'tap',
    suite: 'cli',
    timeout: 300,
  )
endforeach
