name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    container:
      # The oldest system that we support. It has clang 14, whose layout and findings the sources
      # follow, so no linter goes uncounted.
      image: debian:12
      # Grading's sandbox makes a user namespace and mounts /proc in it, which Docker and the
      # runner's AppArmor refuse to an ordinary container. The init reaps the bots that tests orphan.
      options: --privileged --init
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Build, test and lint
        run: build-aux/test
      - name: Check that the sandbox's tests were not skipped
        run: bwrap --unshare-all --unshare-user --disable-userns --ro-bind / / --proc /proc true
