gradescope_resource = gnome.compile_resources(
  'gradescope-resource',
  'gradescope.gresource.xml',
  source_dir: ['.', meson.project_source_root()],
  c_name: 'ply_gradescope',
)
