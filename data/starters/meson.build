starters_resource = gnome.compile_resources(
  'starters-resource',
  'starters.gresource.xml',
  c_name: 'ply_starters',
)
