# The copy is for a program that runs from the build folder.
configure_file(input: 'bwrap', output: 'bwrap', copy: true, install_dir: pkgdatadir / 'apparmor')
