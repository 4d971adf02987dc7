# NAME.c is the target, and corpus/NAME its seeds. With -Dfuzz=true each is linked with libFuzzer:
#   CC=clang meson setup _build-fuzz -Dfuzz=true -Dwindow=disabled \
#     -Db_sanitize=address,undefined -Db_lundef=false
#   meson compile -C _build-fuzz fuzz-scenario && mkdir -p _build-fuzz/found
#   G_SLICE=always-malloc _build-fuzz/tests/fuzz/fuzz-scenario -max_total_time=300 \
#     -dict=tests/fuzz/scenario.dict _build-fuzz/found tests/fuzz/corpus/scenario
# Otherwise the seeds are replayed as a test.
# GLib abandons its table of interned strings whenever it grows. After thousands of snakes' names,
# that shows at exit as a leak of a multiple of 16384 bytes, which is no fault of a reader.
fuzz_targets = {
  'condition': [],
  'gradebook': [teach_dep],
  'hand-in': [lab_dep],
  'lesson': [bots_dep, teach_dep],
  'reply': [bots_dep],
  'scenario': [bots_dep],
}

foreach name, dependencies : fuzz_targets
  if get_option('fuzz')
    executable(
      'fuzz-' + name,
      name + '.c',
      dependencies: [support_dep, dependencies],
      link_args: '-fsanitize=fuzzer',
    )
  else
    test(
      'fuzz-' + name,
      executable('replay-' + name, name + '.c', 'replay.c', dependencies: [support_dep, dependencies]),
      args: meson.current_source_dir() / 'corpus' / name,
      env: test_env,
      protocol: 'tap',
      suite: 'unit',
    )
  endif
endforeach
