# The window lists each game's examples in the order of their names.
examples = []
subdir('tron')
subdir('snake')
subdir('pong')
subdir('maze')
subdir('battlesnake')

first_example = 'snake/01-the-apple-is-a-trap.scenario'

install_data(examples, install_dir: pkgdatadir / 'examples', preserve_path: true)

example_entries = ''
foreach example : examples
  example_entries += '<file>@0@</file>'.format(example)
endforeach
examples_resource = gnome.compile_resources(
  'examples-resource',
  configure_file(
    input: 'examples.gresource.xml.in',
    output: 'examples.gresource.xml',
    configuration: {'FILES': example_entries},
  ),
  source_dir: meson.current_source_dir(),
  c_name: 'ply_examples',
)
