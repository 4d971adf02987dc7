"""Times `plyglass-cli grade` against the same bot processes run directly.

Each submission is the Python starter, and each test one decision, which leaves the least work to
hide the sandbox's cost behind. The direct run reads its request from a file and judges nothing.
With --cpp, each is a bot in C++ that is built once. CPU time includes every process that was
started.
"""

import argparse
import csv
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
CPP_BOT = """\
#include <bits/stdc++.h>
int main() { for (std::string line; std::getline(std::cin, line);) std::cout << "up" << std::endl; }
"""
BUILD = "g++ -O2 -o {}/bot {}/bot.cpp"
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


def write_class(folder: Path, count: int, is_cpp: bool) -> Path:
    for number in range(count):
        submission = folder / f"class-{count}" / str(number)
        submission.mkdir(parents=True)
        if is_cpp:
            (submission / "bot.cpp").write_text(CPP_BOT)
        else:
            shutil.copy(STARTER / "plyglass.py", submission)
            shutil.copy(STARTER / "tron.py", submission / "bot.py")
    return folder / f"class-{count}"


def run_all(runs: list[tuple[str, Path]], jobs: int) -> None:
    """Each run is a command and its input."""
    environment = {"PYTHONDONTWRITEBYTECODE": "1", "LANG": "C.UTF-8", "PATH": "/usr/bin:/bin"}
    for started, (command, source) in enumerate(runs):
        assert started < jobs or os.wait()[1] == 0
        os.posix_spawnp(command.split()[0], command.split(), environment, file_actions=[
            (os.POSIX_SPAWN_OPEN, 0, source, os.O_RDONLY, 0),
            (os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)])
    for _ in runs[:jobs]:
        assert os.wait()[1] == 0


def command_for(is_cpp: bool) -> str:
    return "{}/bot" if is_cpp else PYTHON + " {}/bot.py"


def run_directly(submissions: Path, jobs: int, is_cpp: bool) -> None:
    folders = [str(folder) for folder in submissions.iterdir()]
    run_all([(BUILD.replace("{}", folder), Path(os.devnull)) for folder in folders if is_cpp], jobs)
    run_all([(command_for(is_cpp).replace("{}", folder), submissions.parent / f"{number}.json")
             for folder in folders for number in range(N_TESTS)], jobs)
    for built in submissions.glob("*/bot"):
        built.unlink()


def grade(cli: str, submissions: Path, jobs: int, is_cpp: bool) -> None:
    output = submissions.with_suffix(".csv")
    result = subprocess.run(
        [cli, "grade", submissions.parent / "tests", "--submissions", submissions, "--command",
         command_for(is_cpp), *(["--build", BUILD] if is_cpp else []), "-o", output,
         "--jobs", str(jobs), "--regrade"],
        capture_output=True, text=True, env={"PATH": "/usr/bin:/bin"})
    assert result.returncode in (0, 1), result.stderr
    with output.open(encoding="utf-8-sig") as file:
        assert not any(row["problem"] for row in csv.DictReader(file)), "a bot failed to answer"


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
    parser.add_argument("--cpp", action="store_true", help="grade a class in C++")
    options = parser.parse_args()
    cli, count, jobs = os.path.abspath(options.cli), options.submissions, options.jobs
    # Orphans come to us, so that their time is counted.
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    with tempfile.TemporaryDirectory() as scratch:
        write_tests(cli, Path(scratch))
        few = write_class(Path(scratch), count, options.cpp)
        direct = measure(f"{count} directly", lambda: run_directly(few, jobs, options.cpp))
        graded = measure(f"{count} graded", lambda: grade(cli, few, jobs, options.cpp), direct)
        if options.tenfold:
            many = write_class(Path(scratch), 10 * count, options.cpp)
            measure(f"{10 * count} graded", lambda: grade(cli, many, jobs, options.cpp), graded)
            print(f"Its report: {many.with_suffix('.html').stat().st_size >> 10} KiB")


if __name__ == "__main__":
    main()
