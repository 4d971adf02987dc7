# shellcheck shell=bash
# What the scripts beside this file share: the packages, installing them, and finding sources.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# Each line is a Debian package, then a command that succeeds when what it provides is there.
run_packages() {
  cat <<'END'
gcc                 command -v cc
libc6-dev           has_package libc6-dev
meson               command -v meson
ninja-build         command -v ninja
pkg-config          command -v pkg-config
gettext             command -v msgfmt
libgtk-4-dev        pkg-config --atleast-version=4.8 gtk4
libadwaita-1-dev    pkg-config --atleast-version=1.2 libadwaita-1
libjson-c-dev       pkg-config --exists json-c
libarchive-dev      pkg-config --exists libarchive
libsoup-3.0-dev     pkg-config --exists libsoup-3.0
libcmark-gfm-dev    pkg-config --exists libcmark-gfm
libcmark-gfm-extensions-dev has_package libcmark-gfm-extensions-dev
cmark-gfm           command -v cmark-gfm
libcgif-dev         pkg-config --exists cgif
libxml2-utils       command -v xmllint
bubblewrap          command -v bwrap
librsvg2-common     has_package librsvg2-common
adwaita-icon-theme  has_package adwaita-icon-theme
fonts-cantarell     has_package fonts-cantarell
fonts-dejavu-core   has_package fonts-dejavu-core
END
}

test_packages() {
  run_packages
  cat <<'END'
xvfb                command -v xvfb-run
xauth               command -v xauth
xdotool             command -v xdotool
procps              command -v ps
dbus                command -v dbus-run-session
at-spi2-core        has_package at-spi2-core
python3-gi          has_package python3-gi
locales             has_package locales
imagemagick         command -v import
poppler-utils       command -v pdftotext
desktop-file-utils  command -v desktop-file-validate
appstream           command -v appstreamcli
shared-mime-info    command -v update-mime-database
libglib2.0-bin      command -v gio
groff-base          command -v groff
nodejs              command -v node
clang-format        command -v clang-format
clang-tidy          command -v clang-tidy
shellcheck          command -v shellcheck
flake8              command -v flake8
mypy                command -v mypy
eslint              command -v eslint
node-typescript     command -v tsc
chromium            command -v chromium
END
}

is_debian() {
  command -v apt-get >/dev/null && command -v dpkg-query >/dev/null
}

# For what has no command to look for. Only dpkg can tell, so elsewhere it is taken on trust.
has_package() {
  ! is_debian || dpkg-query -W -f '${db:Status-Status}\n' "$1" | grep -x installed
}

missing_packages() {
  local words
  "$1" | while read -r -a words; do
    "${words[@]:1}" </dev/null >/dev/null 2>&1 || echo "${words[0]}"
  done
}

# install_missing LIST, where LIST is run_packages or test_packages.
install_missing() {
  local missing as_root=()
  mapfile -t missing < <(missing_packages "$1")
  ((${#missing[@]} > 0)) || return 0

  if ! is_debian; then
    echo "Install your system's equivalent of these Debian packages, then try again:" >&2
    echo "  ${missing[*]}" >&2
    return 1
  fi
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "Run this as root, then try again:" >&2
      echo "  apt-get update && apt-get install ${missing[*]}" >&2
      return 1
    fi
    as_root=(sudo)
  fi

  echo "Installing with ${as_root[*]:+sudo }apt-get: ${missing[*]}"
  # One stale third-party source fails the update, and need not stop the installation.
  "${as_root[@]}" apt-get -qq update || echo "The package lists may be out of date." >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get -qq install --no-install-recommends "${missing[@]}" || return 1

  mapfile -t missing < <(missing_packages "$1")
  ((${#missing[@]} > 0)) || return 0
  echo "Still missing or too old: ${missing[*]}" >&2
  echo "Plyglass needs GTK 4.8 and libadwaita 1.2, as in Debian 12 or Ubuntu 24.04." >&2
  return 1
}

# configure FOLDER [OPTION…]
configure() {
  [[ -f $root/$1/build.ninja ]] || meson setup "$root/$1" "$root" "${@:2}"
}

# Builds the programs and their tests under the sanitizers.
test_build=_build-test
build_tests() {
  configure "$test_build" -Dwerror=true -Doptimization=1 -Ddebug=false -Dc_args=-g1 \
    -Db_sanitize=address,undefined -Db_lundef=false &&
    ninja -C "$root/$test_build" -j "$(nproc)" all meson-test-prereq
}

# sources [TEST…]: the project's files that pass these tests of `find`, from its top, in order.
# It does not ask git, so that a tarball works too.
sources() {
  (cd "$root" && find .ci .github build-aux data docs src tests ui -type f "$@" | LC_ALL=C sort)
}
