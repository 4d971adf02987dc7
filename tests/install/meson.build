install_test_env = test_env
install_test_env.prepend('PYTHONPATH', meson.project_source_root() / 'tests' / 'support')
install_test_env.prepend('PYTHONPATH', meson.project_source_root() / 'tests' / 'window')
test(
  'install',
  system_python,
  args: files('test_install.py'),
  depends: [app, cli, html_manual],
  env: install_test_env,
  protocol: 'tap',
  suite: 'window',
  timeout: 300,
)
