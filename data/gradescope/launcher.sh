#!/bin/sh
# Runs plyglass-cli with the loader and the libraries that came with it. The bots that it starts
# use those of the system.
lib=$(dirname "$(readlink -f "$0")")/../lib
export GCONV_PATH="$lib/gconv" GIO_MODULE_DIR="$lib/gio"
exec "$lib/ld.so" --library-path "$lib" "$lib/plyglass-cli" "$@"
