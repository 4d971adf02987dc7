docdir = get_option('datadir') / 'doc' / 'plyglass'
install_data('../README.md', '../CONTRIBUTING.md', install_dir: docdir)
install_subdir(
  '.',
  install_dir: docdir / 'docs',
  strip_directory: true,
  exclude_files: 'meson.build',
  exclude_directories: has_window ? ['images'] : [],
)

html_manual = []
if has_window
  html_manual = custom_target(
    'manual',
    output: 'html',
    depfile: 'html.d',
    command: [
      find_program('../build-aux/make-manual'),
      find_program('cmark-gfm'),
      '@OUTPUT@',
      '@DEPFILE@',
    ],
    install: true,
    install_dir: docdir,
  )
  # The Markdown pages share the pictures of the HTML ones.
  install_symlink('images', pointing_to: '../html/images', install_dir: docdir / 'docs')
endif
