"""Times `plyglass-cli grade` against the same bot processes run directly.

Each submission is the Python starter, and each test one decision, which leaves the least work to
hide the sandbox's cost behind. The direct run reads its request from a file and judges nothing.
CPU time includes every process that was started.
"""

import argparse
import ctypes
import os
import random
import resource
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

PYTHON = "/usr/bin/python3"
STARTER = Path(__file__).resolve().parents[2] / "data" / "starters" / "python"
N_TESTS = 20
PR_SET_CHILD_SUBREAPER = 36


def write_tests(cli: str, folder: Path) -> None:
    """Boards with scattered walls, and the request that a bot gets on each."""
    chance = random.Random(1)
    (folder / "tests").mkdir()
    for number in range(N_TESTS):
        cells = chance.choices(".#", [3, 1], k=100)
        cells[43:47], cells[99] = ">1.#", "2"
        board = "\n".join(" ".join(cells[row:row + 10]) for row in range(0, 100, 10))
        test = folder / "tests" / f"{number}.scenario"
        test.write_text(f"game: tron\nboard:\n{board}\nexpect: avoid right\n")
        recorder = f"sh -c 'head -n 1 > {number}.json; echo up'"
        subprocess.run([cli, "check", test, "--bot", recorder], cwd=folder, check=True,
                       stdout=subprocess.DEVNULL)


def write_class(folder: Path, count: int) -> Path:
    for number in range(count):
        submission = folder / f"class-{count}" / str(number)
        submission.mkdir(parents=True)
        shutil.copy(STARTER / "plyglass.py", submission)
        shutil.copy(STARTER / "tron.py", submission / "bot.py")
    return folder / f"class-{count}"


def run_directly(submissions: Path, jobs: int) -> None:
    running = 0
    for submission in submissions.iterdir():
        for number in range(N_TESTS):
            if running == jobs:
                assert os.wait()[1] == 0
                running -= 1
            os.posix_spawn(
                PYTHON, [PYTHON, submission / "bot.py"],
                {"PYTHONDONTWRITEBYTECODE": "1", "LANG": "C.UTF-8"},
                file_actions=[
                    (os.POSIX_SPAWN_OPEN, 0, submissions.parent / f"{number}.json", os.O_RDONLY, 0),
                    (os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)])
            running += 1


def grade(cli: str, submissions: Path, jobs: int) -> None:
    output = submissions.with_suffix(".csv")
    result = subprocess.run(
        [cli, "grade", submissions.parent / "tests", "--submissions", submissions, "--command",
         PYTHON + " {}/bot.py", "-o", output, "--jobs", str(jobs), "--regrade"],
        capture_output=True, text=True)
    assert result.returncode in (0, 1), result.stderr
    assert "No move" not in output.read_text(), "a bot failed to answer"


def machine_seconds() -> float:
    """The CPU time of everything, since the kernel takes a sandbox apart in its own threads."""
    ticks = Path("/proc/stat").read_text().split()[1:8]
    return sum(int(ticks[i]) for i in (0, 1, 2, 5, 6)) / os.sysconf("SC_CLK_TCK")


def read_clocks() -> list[float]:
    return [time.monotonic(), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]),
            machine_seconds()]


def measure(name: str, work: Callable[[], None], base: list[float] | None = None) -> list[float]:
    before = read_clocks()
    work()
    try:
        while True:
            os.wait()
    except ChildProcessError:
        taken = [end - start for start, end in zip(before, read_clocks())]
    ratios = [f" ({own / other:.2f}x)" for own, other in zip(taken, base)] if base else [""] * 3
    print(f"{name:16}", *(f"  {clock} {seconds:.1f} s{ratio}" for clock, seconds, ratio
                          in zip(("wall", "CPU", "machine's CPU"), taken, ratios)), flush=True)
    return taken


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cli", help="the path of plyglass-cli")
    parser.add_argument("--submissions", type=int, default=100)
    parser.add_argument("--jobs", type=int, default=len(os.sched_getaffinity(0)))
    parser.add_argument("--tenfold", action="store_true", help="also grade ten times as many")
    options = parser.parse_args()
    cli, count, jobs = os.path.abspath(options.cli), options.submissions, options.jobs
    # Orphans come to us, so that their time is counted.
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    with tempfile.TemporaryDirectory() as scratch:
        write_tests(cli, Path(scratch))
        few = write_class(Path(scratch), count)
        direct = measure(f"{count} directly", lambda: run_directly(few, jobs))
        graded = measure(f"{count} graded", lambda: grade(cli, few, jobs), direct)
        if options.tenfold:
            many = write_class(Path(scratch), 10 * count)
            measure(f"{10 * count} graded", lambda: grade(cli, many, jobs), graded)
            print(f"Its report: {many.with_suffix('.html').stat().st_size >> 10} KiB")


if __name__ == "__main__":
    main()
