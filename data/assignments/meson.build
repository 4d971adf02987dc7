french_messages = custom_target(
  'fr.json',
  input: '../../po/fr.po',
  output: 'fr.json',
  command: [find_program('../../build-aux/embed-translations'), '@INPUT@'],
  depend_files: ['assignments.gresource.xml', 'check.py'],
  capture: true,
)

assignments_resource = gnome.compile_resources(
  'assignments-resource',
  'assignments.gresource.xml',
  c_name: 'ply_assignments',
  dependencies: french_messages,
)
