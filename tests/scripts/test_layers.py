"""Holds src/ to the rules in docs/architecture.md. One include path serves every folder, so the
compiler would accept anything."""

import graphlib
import re
import sys
import unittest
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "tests" / "support"))

import tap  # noqa: E402

SOURCES = {path.relative_to(ROOT / "src").as_posix(): path.read_text(encoding="utf-8")
           for path in (ROOT / "src").rglob("*.[ch]") if path.parent.name != "pch"}
INCLUDES = [(name, header) for name, text in SOURCES.items()
            for header in re.findall(r'(?m)^#\s*include "([^"]*/[^"]*)"', text)]
ENTRY_POINTS = {"app/application.c", "cli/main.c"}
SHARED_BY_GAMES = {"common", "grid"}
MAX_MODULES = 18


def read_table():
    """For each folder in order, those that it may include, directly or through one of them."""
    page = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    section = page.split("\n## The folders\n")[1].split("\n#")[0]
    table = {}
    for folder, others in re.findall(r"(?m)^\| `(\w+)` \|[^|]*\|([^|]*)\|", section):
        named = re.findall(r"`(\w+)`", others)
        table[folder] = {folder}.union(*(table[other] for other in named))
    return table


def folder_of(name, depth=0):
    return name.split("/")[depth]


def steps_to(name):
    """The folders that lead to a file, then its module."""
    *folders, file = name.split("/")
    return [folder + "/" for folder in folders] + [re.sub(r"(-private)?\.[ch]$", "", file)]


def find_circles(includes):
    """In each folder, the modules and subfolders must form an order."""
    graphs = defaultdict(lambda: defaultdict(set))
    for name, header in includes:
        folder = ""
        for mine, theirs in zip(steps_to(name), steps_to(header)):
            if mine != theirs:
                graphs[folder][folder + mine].add(folder + theirs)
                break
            folder += mine
    circles = []
    for graph in graphs.values():
        try:
            graphlib.TopologicalSorter(graph).prepare()
        except graphlib.CycleError as circle:
            circles.append(" includes ".join(reversed(circle.args[1])))
    return circles


def files_with(pattern):
    return {name for name, text in SOURCES.items() if re.search(pattern, text)}


class Layers(unittest.TestCase):
    def test_includes_follow_the_table(self):
        table = read_table()
        self.assertEqual(set(table), {folder_of(name) for name in SOURCES})
        beyond = {(name, header) for name, header in INCLUDES
                  if folder_of(header) not in table[folder_of(name)]}
        self.assertEqual(beyond, {(name, "games/registry.h") for name in ENTRY_POINTS})

    def test_there_is_no_circle(self):
        self.assertEqual(find_circles(INCLUDES), [])

    def test_a_circle_would_be_found(self):
        self.assertEqual(find_circles([("a/x.c", "a/x-private.h"), ("a/x-private.h", "a/x.h")]), [])
        self.assertEqual(len(find_circles([("a/x.c", "a/y.h"), ("a/y.c", "a/x.h")])), 1)
        self.assertEqual(len(find_circles([("a/b/x.c", "a/c/y.h"), ("a/c/z.c", "a/b/w.h")])), 1)

    def test_a_folder_is_taken_in_at_a_glance(self):
        modules = defaultdict(set)
        for *folders, module in map(steps_to, SOURCES):
            modules["".join(folders)].add(module)
        self.assertEqual([folder for folder in modules if len(modules[folder]) > MAX_MODULES], [])

    def test_no_game_includes_another(self):
        self.assertEqual([(name, header) for name, header in INCLUDES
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
                          if word in text and folder_of(name) != "games"],
                         [("bots/protocol/reply-tree.c", '"minimax"')])  # A kind of backup.

    def test_the_model_knows_no_game(self):
        self.assertEqual({name for name in files_with(r"(?i)apple|paddle|snake|\bball\b|\bpong")
                          if folder_of(name) in {"base", "os", "model"}}, set())

    def test_a_type_has_one_meaning(self):
        homes = defaultdict(set)
        definition = re.compile(r"(?m)^(?:typedef .*)?\} (Ply\w+);|^struct _?(Ply\w+) \{")
        for name, text in SOURCES.items():
            for found in definition.findall(text):
                homes["".join(found)].add(name)
        self.assertIn("PlyState", homes)
        self.assertEqual({name: files for name, files in homes.items() if len(files) > 1}, {})

    def test_there_is_one_way_to_do_each_thing(self):
        self.assertEqual(files_with(r"g_object_[gs]et_q?data"), set())
        self.assertEqual(files_with(r"g_task_new"), {"base/job.c"})
        self.assertEqual(files_with(r"g_file_monitor"), {"base/file-watcher.c"})

    def test_every_mark_can_reach_a_web_page(self):
        marking = files_with(r"cairo_(fill|stroke|show_(?!page))")
        self.assertEqual({name for name in marking if folder_of(name) == "render"},
                         {"render/ink.c"})


if __name__ == "__main__":
    tap.main()
