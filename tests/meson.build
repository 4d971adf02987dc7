test_env = environment(
  {
    'G_DEBUG': 'fatal-warnings',
    'G_SLICE': 'always-malloc',
    'GIO_USE_VFS': 'local',
    'LANGUAGE': '',
    'LC_ALL': 'C.UTF-8',
    'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'lsan.supp',
    'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
    'PLYGLASS_BUILD_DIR': meson.project_build_root(),
    'PLYGLASS_SOURCE_DIR': meson.project_source_root(),
    'PYTHONDONTWRITEBYTECODE': '1',
  },
)

support_dep = declare_dependency(
  link_with: static_library(
    'plyglass-test-support',
    'support/support.c',
    include_directories: include_directories('.'),
    dependencies: [document_dep, games_dep],
  ),
  include_directories: include_directories('.'),
  dependencies: [document_dep, games_dep],
)

# Each folder adds NAME: {'sources': …, 'dependencies': …} to these, and 'depends' for any program
# that it runs.
c_tests = {}
c_benchmarks = {}

subdir('unit/base')
subdir('unit/battlesnake')
subdir('unit/battlesnake-search')
subdir('unit/blame')
subdir('unit/bots')
subdir('unit/bugs')
subdir('unit/document')
subdir('unit/lab')
subdir('unit/maze')
subdir('unit/model')
subdir('unit/pong')
subdir('unit/practice')
subdir('unit/render')
subdir('unit/session')
subdir('unit/session-checks')
subdir('unit/session-features')
subdir('unit/snake')
subdir('unit/snake-search')
subdir('unit/teach')
subdir('unit/tron-search')
subdir('conformance')
subdir('cli')
subdir('scripts')
subdir('bench')
subdir('fuzz')
if has_window
  subdir('window')
  subdir('install')
endif

foreach name, entry : c_tests
  test(
    name,
    executable(
      'test-' + name,
      entry['sources'],
      c_pch: '../src/pch/glib-pch.h',
      dependencies: [support_dep, entry.get('dependencies', [])],
    ),
    depends: entry.get('depends', []),
    env: test_env,
    protocol: 'tap',
    suite: 'unit',
    timeout: 180,
  )
endforeach

foreach name, entry : c_benchmarks
  benchmark(
    name,
    executable(
      'bench-' + name,
      entry['sources'],
      dependencies: [support_dep, entry.get('dependencies', [])],
    ),
    depends: entry.get('depends', []),
    env: {'PLYGLASS_BUILD_DIR': meson.project_build_root()},
    timeout: 1800,
    verbose: true,
  )
endforeach
