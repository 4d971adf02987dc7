"""Has Meson run the test programs that have not yet passed with their present inputs.

Usage: run_tests.py BUILD COUNTS

BUILD must be up to date. The file COUNTS gets the number of tests that passed, failed and were
skipped, and how many of the first are remembered. Meson's own summary counts only programs.
"""

import json
import os
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path
from typing import Any

from stamps import Stamp, files_at, matches

# Such a file reaches a test only through the command and the `depends` that Meson has for it.
BUILT_OR_RUN = ("src/*", "ui/*", "tests/*.[ch]", "tests/*/test_*.py")
# Any test may read these. It reads another file or folder at the top only if its code names it, and
# README.md stands for every page there.
SHARED = ("data/*", "po/*", "tests/*", "build-aux/run_tests.py", "meson_options.txt")
VARIABLES = re.compile(r"PATH|.*SAN_OPTIONS|PYTHON.*|(G|GDK|GSETTINGS|GTK|LD|MONKEY|PLYGLASS)_.*")
IMPORT = re.compile(rb"^ *(?:import|from) (\w+)", re.MULTILINE)
TAP_RESULT = re.compile(r"^(ok|not ok)\b(.*)", re.MULTILINE)
TAP_DIRECTIVE = re.compile(r"(?<!\\)#\s*(skip|todo)", re.IGNORECASE)
VERDICTS = {"OK": "passed", "EXPECTEDFAIL": "passed", "SKIP": "skipped"}


def count_program(result: str, output: str) -> Counter[str]:
    """A program counts for its TAP lines, or for one if it has none."""
    counts: Counter[str] = Counter()
    for word, rest in TAP_RESULT.findall(output):
        if TAP_DIRECTIVE.search(rest):
            counts["skipped"] += 1
        else:
            counts["passed" if word == "ok" else "failed"] += 1

    # A crash, a leak or a timeout leaves no "not ok" behind.
    verdict = VERDICTS.get(result, "failed")
    if not counts or (verdict == "failed" and not counts["failed"]):
        counts[verdict] += 1
    return counts


def code_of(test: dict[str, Any], project: list[Path]) -> bytes:
    """Its executable, or its script and the modules of ours that this imports."""
    files = [path for path in map(Path, test["cmd"])
             if path.is_relative_to(Path.cwd()) and path.is_file()]
    for file in files:
        names = IMPORT.findall(file.read_bytes()) if file.suffix == ".py" else []
        files += [path for path in project if path.suffix == ".py" and path.stem.encode() in names
                  and path not in files]
    return b"".join(map(Path.read_bytes, files))


def reads_sources(test: dict[str, Any]) -> bool:
    """The suite `scripts` is the place for checks on their text. Its program of the same name works
    in projects of its own."""
    return test["name"] != "scripts" and any(name.endswith(":scripts") for name in test["suite"])


def files_read(test: dict[str, Any], project: list[Path]) -> list[Path]:
    if reads_sources(test):
        return project
    code = code_of(test, project)
    named = {top for top in {path.parts[0] for path in project} if os.fsencode(top) in code}
    if "README.md" in named:
        named |= {page.name for page in Path().glob("*.md")}
    return [path for path in project if path.name == "meson.build" or (
        (matches(path, SHARED) or path.parts[0] in named) and not matches(path, BUILT_OR_RUN))]


def make_stamps(build: Path) -> dict[str, Stamp]:
    targets, tests = (json.loads((build / f"meson-info/intro-{kind}.json").read_text())
                      for kind in ("targets", "tests"))
    outputs = {target["id"]: target["filename"] for target in targets}
    variables = sorted(item for item in os.environ.items() if VARIABLES.fullmatch(item[0]))
    project = files_at(Path())
    stamps = {}
    for test in tests:
        built = [file for target in sorted(test["depends"]) for file in outputs[target]]
        inputs = [file for name in (*test["cmd"], *built) for file in files_at(Path(name))]
        read = files_read(test, project)
        # A page of the manual may link to any file.
        linkable = project if Path("README.md") in read else []
        stamps[test["name"]] = Stamp(build, f"tests/{test['name']}",
                                     (test["cmd"], test["env"], variables, sys.version, linkable),
                                     inputs + read)
    return stamps


def run(build: Path, stamps: dict[str, Stamp]) -> Counter[str]:
    log = build / "meson-logs/testlog.json"
    log.unlink(missing_ok=True)
    # More than the cores, since many tests spend much of their time waiting.
    processes = 2 * len(os.sched_getaffinity(0))
    status = subprocess.run(["meson", "test", "-C", build, "--no-rebuild", "--print-errorlogs",
                             f"--num-processes={processes}", *stamps]).returncode
    total: Counter[str] = Counter()
    for program in map(json.loads, log.read_bytes().splitlines()):
        counts = count_program(program["result"], program.get("stdout") or "")
        total += counts
        # What was skipped may be possible next time.
        if set(counts) == {"passed"}:
            stamps[program["name"].rpartition(" / ")[2]].write(counts["passed"])
    if status != 0 and not total["failed"]:
        total["failed"] = 1
    return total


def main() -> None:
    build, counts = map(Path, sys.argv[1:])
    stamps = make_stamps(build)
    remembered = sum(stamp.passes() for stamp in stamps.values())
    stale = {name: stamp for name, stamp in stamps.items() if not stamp.passes()}
    total = run(build, stale) if stale else Counter()
    counts.write_text(f"{total['passed'] + remembered} {total['failed']} {total['skipped']} "
                      f"{remembered}\n")


if __name__ == "__main__":
    main()
