"""Runs a linter on those of the files named on the standard input that it has not yet passed.

Usage: run_linter.py BUILD together|by-folder|by-source COMMAND…

The second word says which files the linter reads at once; a change to one has them all checked
again. With by-source each is a C file, and BUILD must be up to date. The status is 76 if nothing
needed checking.
"""

import json
import os
import subprocess
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from stamps import Stamp, files_at, matches

REMEMBERED = 76
SETTINGS = (".clang-*", ".flake8", "*shellcheckrc", "*.cfg", "*.ini", "*.toml", "eslint.json",
            "lint-prelude.h", "run_linter.py")


def group(files: list[Path], grouping: str) -> dict[Path, list[Path]]:
    groups = defaultdict(list)
    for file in files:
        name = {"together": Path("all"), "by-folder": file.parent, "by-source": file}[grouping]
        groups[name].append(file)
    return groups


def objects_by_source(build: Path) -> dict[Path, list[Path]]:
    """Ninja makes an object again when its flags, or any header that it includes, have changed."""
    objects = defaultdict(list)
    for entry in json.loads((build / "compile_commands.json").read_text()):
        objects[Path(os.path.relpath(build / entry["file"]))].append(build / entry["output"])
    return objects


def main() -> int:
    build, grouping, command = Path(sys.argv[1]), sys.argv[2], sys.argv[3:]
    groups = group([Path(line) for line in sys.stdin.read().splitlines()], grouping)
    version = subprocess.run([command[0], "--version"], capture_output=True, check=True).stdout
    project = files_at(Path())
    settings = [path for path in project if matches(path, SETTINGS)]
    objects = objects_by_source(build) if grouping == "by-source" else {}
    # Of a source that is not built, nothing says what it includes.
    headers = [path for path in project if path.suffix == ".h"] if objects else []
    stamps = {name: Stamp(build, f"{command[0]}/{name}", (command, version),
                          [*files, *settings, *objects.get(name, headers)])
              for name, files in groups.items()}

    def check(name: Path) -> bool:
        has_passed = subprocess.run([*command, *groups[name]]).returncode == 0
        if has_passed:
            stamps[name].write()
        return has_passed

    stale = [name for name in groups if not stamps[name].passes()]
    if groups and not stale:
        return REMEMBERED
    # Two runs of mypy would share its cache.
    with ThreadPoolExecutor(len(os.sched_getaffinity(0)) if objects else 1) as pool:
        return 0 if all(list(pool.map(check, stale))) else 1


if __name__ == "__main__":
    sys.exit(main())
