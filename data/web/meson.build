web_resource = gnome.compile_resources('web-resource', 'web.gresource.xml', c_name: 'ply_web')
