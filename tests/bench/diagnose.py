"""Measures `plyglass-cli diagnose` on bots whose bugs are known.

The folder has a manifest.tsv, with a line for each bot: its file, what it is meant to be, and the
cause that it should get. That may also be "crash", "random", "other" for a bug that is on no list,
or "none" for a correct bot. A bug's twin is another that makes the very same search.

Times are processor time. Ours is that of the whole command, starting up included, and the bot's is
that of every process that the command started.
"""

import argparse
import json
import os
import statistics
import subprocess
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

INTERPRETERS = {".py": "/usr/bin/python3", ".js": "node", ".cjs": "node"}
CONDUCTS = {"crashes": "crash", "times-out": "timeout", "erratic": "random",
            "inconsistent": "random"}
GAMES = {"flood-fill": "tron", "voronoi": "tron", "minimax": "tron", "alpha-beta": "tron",
         "lookahead": "snake", "dead-zone": "pong"}


def diagnose(cli: Path, bot: Path, meant: str, seed: int) -> tuple[dict[str, Any], float, float]:
    """The result, our seconds and the bot's."""
    command = f"{INTERPRETERS.get(bot.suffix, '')} ./{bot.name}"
    with subprocess.Popen(
            [cli, "diagnose", "--game", GAMES.get(meant.split()[0], "maze"), "--bot", command,
             "--as", meant, "--seed", str(seed), "--timeout", "10000", "--json"],
            cwd=bot.parent, env={**os.environ, "PYTHONDONTWRITEBYTECODE": "1"},
            stdout=subprocess.PIPE) as process:
        assert process.stdout
        result = json.load(process.stdout)
        os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOWAIT)
        ours = int(Path(f"/proc/{process.pid}/schedstat").read_text().split()[0]) / 1e9
        usage = os.wait4(process.pid, 0)[2]
    return result, ours, usage.ru_utime + usage.ru_stime - ours


def judge(result: dict[str, Any], expected: str) -> str:
    said = result["cause"] or CONDUCTS.get(result["conduct"])
    if expected == "none":
        return "cleared" if result["agrees"] else "accused" if said else "said to differ"
    if expected == "other":
        return "named wrongly" if said else "missed" if result["agrees"] else "said to differ"
    if said == expected:
        return "named rightly"
    if result["twin"] == expected:
        return "named as its twin"
    return "named wrongly" if said else "missed" if result["agrees"] else "unnamed"


def print_shares(title: str, outcomes: Counter[str], names: list[str]) -> None:
    total = sum(outcomes[name] for name in names)
    shares = [f"{name} {outcomes[name]} ({outcomes[name] / max(total, 1):.0%})" for name in names]
    print(f"{total} {title}: {', '.join(shares)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cli", type=Path)
    parser.add_argument("folder", type=Path, nargs="?",
                        default=Path(__file__).parent / "diagnose-bots")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", default="", help="the lines of the manifest that hold this text")
    options = parser.parse_args()
    outcomes: dict[str, Counter[str]] = defaultdict(Counter)
    times = []
    for line in (options.folder / "manifest.tsv").read_text().splitlines():
        name, meant, expected, *_ = line.split("\t") + ["", ""]
        bot = options.folder.resolve() / name
        if not bot.is_file() or options.only not in line:
            continue
        result, ours, theirs = diagnose(options.cli.resolve(), bot, meant, options.seed)
        outcome = judge(result, expected)
        outcomes[expected if expected in ("none", "other") else "known"][outcome] += 1
        if bot.suffix == ".py":
            times.append((ours, theirs))
        print(f"{name:14} {meant:20} {expected:19} {outcome:17} {result['differences']:3} of "
              f"{result['positions']:3} {ours * 1000:5.0f} ms to {theirs * 1000:5.0f} ms",
              result["cause"] if outcome in ("named wrongly", "accused") else "",
              *result["suspects"], result["conduct"] or "", flush=True)
    print_shares("bots with a known bug", outcomes["known"],
                 ["named rightly", "named as its twin", "unnamed", "missed", "named wrongly"])
    print_shares("bots with another bug", outcomes["other"],
                 ["said to differ", "missed", "named wrongly"])
    print_shares("correct bots", outcomes["none"], ["cleared", "said to differ", "accused"])
    ratios = [ours / theirs for ours, theirs in times]
    print(f"Our time over a Python bot's: {sum(t[0] for t in times) / sum(t[1] for t in times):.2f}"
          f" in all, median {statistics.median(ratios):.2f}, worst {max(ratios):.2f}")


if __name__ == "__main__":
    main()
