# Every language shares these names. src/session/course/syllabus.c puts them in units, and in order.
lesson_names = [
  '01-one-array-read',
  '02-flood-fill',
  '03-voronoi',
  '04-minimax',
  '05-bfs-and-a-star',
  '06-lookahead-tree',
  '07-horizon-and-dead-ends',
  '08-hamiltonian-cycles',
  '09-dead-zone',
  '10-from-loss-to-test',
  '11-frontiers',
  '12-costs',
  '13-heuristics',
  '14-alpha-beta',
  '15-expectimax',
  '16-mcts',
  '17-value-iteration',
  '18-q-learning',
  '19-battlesnake',
]

lessons = []
lesson_entries = ''
foreach language : ['en', 'fr']
  foreach name : lesson_names
    lessons += language / name + '.md'
    lesson_entries += '<file>@0@</file>'.format(lessons[-1])
  endforeach
endforeach

install_data(lessons, install_dir: pkgdatadir / 'lessons', preserve_path: true)

lessons_resource = gnome.compile_resources(
  'lessons-resource',
  configure_file(
    input: 'lessons.gresource.xml.in',
    output: 'lessons.gresource.xml',
    configuration: {'FILES': lesson_entries},
  ),
  source_dir: meson.current_source_dir(),
  c_name: 'ply_lessons',
)
