# Each test_NAME.py derives from driver.WindowTest, and ends with driver.main().
window_tests = [
  'access',
  'arena',
  'assignments',
  'audit',
  'battlesnake',
  'blame',
  'board',
  'bots',
  'compare',
  'debugging',
  'diagnose',
  'editing',
  'figures',
  'files',
  'first-minute',
  'grading',
  'inside',
  'keyboard',
  'lessons',
  'maze',
  'monkey',
  'opening',
  'params',
  'playing',
  'practice',
  'recovery',
  'stage',
  'stepping',
  'suite',
  'tree',
]

# Debian's python3-gi serves this Python only.
system_python = find_program('/usr/bin/python3', 'python3')
window_test_env = test_env
window_test_env.prepend('PYTHONPATH', meson.project_source_root() / 'tests' / 'support')
foreach name : window_tests
  test(
    'window-' + name,
    system_python,
    args: files('test_@0@.py'.format(name.underscorify())),
    depends: [app, cli, schemas, suites, name == 'access' ? html_manual : []],
    env: window_test_env,
    # They take longest, so they start first.
    priority: 1,
    protocol: 'tap',
    suite: 'window',
    timeout: 400,
  )
endforeach

benchmark(
  'window',
  system_python,
  args: files('../bench/window.py'),
  depends: [app, cli, schemas],
  env: window_test_env,
  timeout: 400,
  verbose: true,
)
