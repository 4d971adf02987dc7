# The copy is for a program that runs from the build folder.
import('fs').copyfile('bwrap', install: true, install_dir: pkgdatadir / 'apparmor')
