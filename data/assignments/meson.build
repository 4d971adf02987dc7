assignments_resource = gnome.compile_resources(
  'assignments-resource',
  'assignments.gresource.xml',
  c_name: 'ply_assignments',
)
