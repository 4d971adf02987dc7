"""Holds src/ to the table in docs/architecture.md. One include path serves every folder, so the
compiler would accept anything."""

import re
import sys
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "tests" / "support"))

import tap  # noqa: E402

SOURCES = {path.relative_to(ROOT / "src").as_posix(): path.read_text(encoding="utf-8")
           for path in (ROOT / "src").rglob("*.[ch]")}
ENTRY_POINTS = {"app/application.c", "cli/main.c"}
SHARED_BY_GAMES = {"common", "grid"}


def read_table():
    """For each folder in order, those that it may include."""
    page = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8").split("\n## ")[0]
    rows = re.findall(r"(?m)^\| `(\w+)` \|[^|]*\|([^|]*)\|", page)
    return {folder: set(re.findall(r"`(\w+)`", others)) for folder, others in rows}


def includes():
    return [(name, header) for name, text in SOURCES.items()
            for header in re.findall(r'(?m)^#\s*include "([^"]*/[^"]*)"', text)]


def folder_of(name, depth=0):
    return name.split("/")[depth]


class Layers(unittest.TestCase):
    def test_the_table_has_every_folder_after_those_that_it_uses(self):
        table = read_table()
        self.assertEqual(set(table), {folder_of(name) for name in SOURCES})
        for place, (folder, others) in enumerate(table.items()):
            self.assertLessEqual(others, set(list(table)[:place]), folder)

    def test_includes_follow_the_table(self):
        table = read_table()
        beyond = {(name, header) for name, header in includes()
                  if folder_of(header) not in {folder_of(name), *table[folder_of(name)]}}
        self.assertEqual(beyond, {(name, "games/registry.h") for name in ENTRY_POINTS})

    def test_no_game_includes_another(self):
        self.assertEqual([(name, header) for name, header in includes()
                          if folder_of(header) == folder_of(name) == "games"
                          and name != "games/registry.c"
                          and folder_of(header, 1) not in {folder_of(name, 1), *SHARED_BY_GAMES}],
                         [])

    def test_only_games_name_games_and_agents(self):
        names = {found for name, text in SOURCES.items() if folder_of(name) == "games"
                 for found in re.findall(r'Ply(?:Game|Agent) \w+ = \{\s*\.name = (".*")', text)}
        self.assertLessEqual({'"tron"', '"lookahead"', '"random"'}, names)
        names.remove('"predict"')  # Also the action behind predict-then-reveal.
        self.assertEqual([(name, word) for name, text in SOURCES.items() for word in names
                          if word in text and folder_of(name) != "games"], [])


if __name__ == "__main__":
    tap.main()
