foreach name : ['layers', 'scripts']
  test(
    name,
    find_program('python3'),
    args: files('test_@0@.py'.format(name)),
    env: test_env,
    protocol: 'tap',
    suite: 'scripts',
    timeout: 180,
  )
endforeach
