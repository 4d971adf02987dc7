#!/bin/sh
# Gradescope runs this once, as root, when it builds the autograder's image.
set -eu
export DEBIAN_FRONTEND=noninteractive

add() {
  apt-get update
  apt-get install --yes --no-install-recommends "$@"
}

# need PROGRAM [PACKAGE...]
need() {
  program=$1
  shift
  command -v "$program" && return
  [ $# = 0 ] || add "$@"
  command -v "$program" && return
  echo "The program $program is missing. Make the autograder again with --package NAME." >&2
  exit 1
}

cd /autograder/source/plyglass
chmod +x bin/plyglass-cli lib/ld.so
bin/plyglass-cli --version

@NEEDS@
