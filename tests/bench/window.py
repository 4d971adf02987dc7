"""Times the window on a recording with many bookmarks, and on a folder of many tests.

Each is set beside its baseline: the same recording with no bookmarks, and `plyglass-cli check`.
CPU time is the program's own, without the X server's.
"""

import argparse
import os
import resource
import sys
import time
from collections.abc import Callable
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "window"))
import driver  # noqa: E402

N_PRESSES = 5
N_TICKS = 50000
QUIET_SECONDS = 0.6
TEST = "game: tron\nboard:\n.......\n>1...#2\n.......\nexpect 1: avoid left\n"


def cpu_seconds(window: driver.Window) -> float:
    fields = Path(f"/proc/{window.process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def wait_until_quiet(window: driver.Window) -> float:
    """Returns when it last worked. The status would be idle before the last frame is drawn."""
    worked, cpu = time.monotonic(), cpu_seconds(window)
    while time.monotonic() < worked + QUIET_SECONDS:
        time.sleep(0.01)
        if cpu != (cpu := cpu_seconds(window)):
            worked = time.monotonic()
    return worked


def report(name: str, wall: float, cpu: float) -> None:
    print(f"{name:32} wall {wall:.2f} s   CPU {cpu:.2f} s", flush=True)


def measure(window: driver.Window, name: str, work: Callable[[], None], rounds: int = 1) -> None:
    wait_until_quiet(window)
    wall, cpu = 0.0, cpu_seconds(window)
    for _ in range(rounds):
        start = time.monotonic()
        work()
        wall += wait_until_quiet(window) - start
    report(name, wall / rounds, (cpu_seconds(window) - cpu) / rounds)


def time_bookmarks(count: int) -> None:
    """They crowd the start of a long recording, where their marks overlap on the timeline."""
    path = Path.home() / "long.scenario"
    driver.cli("run", "--game", "pong", "--rules", "points=999", "--ticks", N_TICKS, "-o", path)
    marks = "".join(f"bookmark: {tick} Mark {tick}\n" for tick in range(count))
    with driver.Window() as window:
        window.open(path.read_text() + marks)
        measure(window, f"{count} bookmarks, Left", lambda: window.key("Left"), N_PRESSES)
        window.wait(tick=N_TICKS - N_PRESSES)
        measure(window, f"{count} bookmarks, Ctrl+M", lambda: window.key("ctrl+m"))


def time_check(folder: Path, count: int) -> None:
    start, cpu = time.monotonic(), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    assert driver.cli("check", folder).returncode == 0
    report(f"{count} tests, check", time.monotonic() - start,
           sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - cpu)


def time_tests(count: int) -> None:
    folder = Path.home() / "tests"
    folder.mkdir()
    for number in range(count):
        (folder / f"{number}.scenario").write_text(TEST)
    time_check(folder, count)
    with driver.Window(settings=f"tests-folder='{folder.as_uri()}'") as window:
        for name in "first run", "again":
            measure(window, f"{count} tests, {name}", lambda: window.act("run-tests"))
        window.see(f"{count} passed")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bookmarks", type=int, default=2000)
    parser.add_argument("--tests", type=int, default=5000)
    options = parser.parse_args()
    driver.enter_display()
    for count in 0, options.bookmarks:
        time_bookmarks(count)
    time_tests(options.tests)


if __name__ == "__main__":
    main()
