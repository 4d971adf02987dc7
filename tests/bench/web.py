"""The sizes of web pages, against their targets, and the processor time that they take to make."""

import argparse
import json
import os
import subprocess
import tempfile
from pathlib import Path

LESSONS = Path(__file__).resolve().parents[2] / "data" / "lessons"
TICKS = 200
GAMES = {
    "Tron, voronoi": ("--game", "tron", "--player", "1=voronoi", "--player", "2=flood-fill"),
    "Tron, flood-fill": ("--game", "tron", "--player", "1=flood-fill", "--player", "2=flood-fill"),
    "Tron, minimax": ("--game", "tron", "--player", "1=minimax", "--player", "2=flood-fill"),
    "Snake, a-star": ("--game", "snake", "--player", "1=a-star"),
}


def render(cli: str, page: Path, *words: str, language: str = "en") -> tuple[float, float]:
    """Gives the megabytes and the seconds."""
    process = subprocess.Popen([cli, "render", *words, "-o", page], stderr=subprocess.DEVNULL,
                               env={**os.environ, "LC_ALL": "C.UTF-8", "LANGUAGE": language})
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, words
    return page.stat().st_size / 1e6, usage.ru_utime + usage.ru_stime


def record(cli: str, game: Path, words: tuple[str, ...]) -> None:
    """Takes the first seed whose game is long enough."""
    for seed in range(1000, 2000):
        report = subprocess.check_output([cli, "run", *words, "--size", "25x25", "--json", "--seed",
                                          str(seed), "--ticks", str(TICKS), "-o", game])
        if json.loads(report)["ticks"] == TICKS:
            return
    raise AssertionError(words)


def measure_games(cli: str, folder: Path) -> None:
    game, page, picture = (folder / name for name in ("game.scenario", "page.html", "one.svg"))
    print(f"{TICKS} ticks of 25x25. The target is 5 MB.")
    for label, words in GAMES.items():
        record(cli, game, words)
        usual = render(cli, page, str(game))
        layered = render(cli, page, str(game), "--layers", "all")
        bare = render(cli, page, str(game), "--steps", "none", "--theme", "light", "--view",
                      "board")
        as_svg = render(cli, picture, str(game), "--tick", str(TICKS // 2), "--bare")[0] * TICKS
        print(f"  {label}: {usual[0]:.2f} MB in {usual[1]:.1f} s; {layered[0]:.2f} MB with every "
              f"layer; {bare[0]:.2f} MB with light boards alone, against {as_svg:.0f} MB as SVG",
              flush=True)


def measure_lessons(cli: str, folder: Path) -> None:
    print("Lessons. The target is 3 MB.")
    for path in sorted(LESSONS.glob("*/*.md")):
        size, seconds = render(cli, folder / "page.html", str(path), language=path.parent.name)
        print(f"  {path.relative_to(LESSONS)}: {size:.2f} MB in {seconds:.1f} s", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cli")
    cli = parser.parse_args().cli
    with tempfile.TemporaryDirectory() as name:
        measure_games(cli, Path(name))
        measure_lessons(cli, Path(name))


if __name__ == "__main__":
    main()
