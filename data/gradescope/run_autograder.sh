#!/bin/sh
# Gradescope runs this, as root, for each submission.
set -eu
cd /autograder
mkdir -p results
cp source/unfinished.json results/results.json

# The submission runs as the user "nobody", in a copy, and nothing here is open to it.
nobody=65534
chmod 700 . source results
home=$(mktemp -d)
chown "$nobody" "$home"

export LC_ALL=C.UTF-8 LANGUAGE=@LANGUAGE@
source/plyglass/bin/plyglass-cli autograder source/tests --submission submission \
  --uid "$nobody" --env "HOME=$home" --output results/results.json \
  @OPTIONS@ || true
