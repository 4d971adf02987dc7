"""The Python searching starter on Tron's default board: its time, and what tracing adds to it."""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

STARTERS = Path(__file__).resolve().parents[2] / "data/starters/python"
TRACED = "with trace.move(move, board, alpha, beta) as node:"
SPY = f"sh -c 'tee -a requests | {sys.executable} -B {STARTERS / 'tron-search.py'}'"


def load(source: str) -> dict[str, Any]:
    names = {"__name__": "bot"}
    exec(source, names)
    return names


def without_tracing(source: str) -> str:
    source = source.replace(TRACED, "if True:").replace("node.score", "score")
    return source.replace("trace.cut(alpha, beta)", "pass")


def seconds(bot: dict[str, Any], request: dict[str, Any], is_watched: bool) -> float:
    start = time.process_time()
    trace = bot["Trace"](is_watched, request["you"])
    trace.reply(bot["decide"](bot["Board"](request), trace))
    return time.process_time() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cli")
    cli = Path(parser.parse_args().cli).resolve()
    with tempfile.TemporaryDirectory() as folder:
        for seed in "101", "102", "103":
            subprocess.run([cli, "run", "--game", "tron", "--seed", seed, "--bot", SPY,
                            "--player", "2=voronoi", "--timeout", "0"],
                           cwd=folder, check=True, stdout=subprocess.DEVNULL)
        lines = Path(folder, "requests").read_text().splitlines()[::4]
    sys.dont_write_bytecode = True
    sys.path.insert(0, str(STARTERS))
    source = (STARTERS / "tron-search.py").read_text()
    assert TRACED in source
    traced, bare = load(source), load(without_tracing(source))
    rows = {"No calls to trace": (bare, False), "Unwatched": (traced, False),
            "Watched": (traced, True)}
    times: dict[str, list[float]] = {name: [] for name in rows}
    for line in lines:
        request = {**json.loads(line), "params": {"depth": 3}}
        for name, (bot, is_watched) in rows.items():
            times[name].append(min(seconds(bot, request, is_watched) for _ in range(3)))
    print(f"{len(lines)} positions at depth 3, in processor time")
    for name, each in times.items():
        print(f"{name}: mean {1000 * sum(each) / len(each):.1f} ms, most {1000 * max(each):.0f} ms,"
              f" ratio {sum(each) / sum(times['No calls to trace']):.2f}")


if __name__ == "__main__":
    main()
