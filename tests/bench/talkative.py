"""The peak memory of `plyglass-cli run -o` with a bot that says a great deal in every tick."""

import argparse
import json
import os
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

LOGGED_BYTES = 15_000
BOT = f"""\
import sys
for tick, _ in enumerate(sys.stdin):
    print(str(tick).ljust({LOGGED_BYTES}, "x"), file=sys.stderr, flush=True)
    print("up", flush=True)
"""


def measure(cli: str, label: str, ticks: int, folder: Path, *words: str) -> float:
    """Prints one row, and gives the peak in MiB."""
    game = folder / "game.scenario"
    command = [cli, "run", *words, "--ticks", str(ticks), "--timeout", "0", "-o", str(game)]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, command
    reopened = subprocess.check_output([cli, "run", game, "--ticks", "0", "--json"])
    peak = usage.ru_maxrss / 1024
    print(f"{label}, {json.loads(reopened)['ticks']:>6} ticks saved: peak {peak:.0f} MiB, "
          f"file {game.stat().st_size / 2 ** 20:.0f} MiB")
    return peak


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cli")
    cli = parser.parse_args().cli
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        # Both paddles keep out of the way, so that no endless rally ends the game.
        pong = ("--game", "pong", "--rules", "points=100000 paddle-height=1",
                "--player", "1=script moves=U",
                "--bot", "2=" + shlex.join([sys.executable, "-c", BOT]))
        short, long = (measure(cli, "Pong, 15 KB of log a tick", ticks, folder, *pong)
                       for ticks in (10_000, 100_000))
        print(f"Ten times the ticks take {long / short:.2f} times the memory. "
              "The target is a peak under 256 MiB.")

        starter = folder / "starter"
        subprocess.run([cli, "new-bot", "tron", "--language", "c", starter], check=True,
                       stdout=subprocess.DEVNULL)
        subprocess.run(["cc", "-O2", "-o", "bot", "bot.c"], cwd=starter, check=True)
        for ticks in 40, 400:
            measure(cli, "The C starter on Tron 256x256", ticks, folder, "--game", "tron",
                    "--size", "256x256", "--bot", shlex.quote(str(starter / "bot")))


if __name__ == "__main__":
    main()
