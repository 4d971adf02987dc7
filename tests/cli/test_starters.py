"""What new-bot writes: whole or not at all, and fit for old interpreters and async bots."""

import ast
import json
import math
import re
import resource
import runpy
import shlex
import shutil
import signal
import subprocess
import sys
import unittest

import tap
from harness import CLI, ROOMS, SOURCE, CliTest

STARTERS = SOURCE / "data/starters"


class FullDisk(CliTest):
    def new_bot(self, folder, room):
        def limit():
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

        result = subprocess.run([CLI, "new-bot", "tron", folder], cwd=self.folder,
                                preexec_fn=limit, capture_output=True, text=True)
        self.assertEqual(result.returncode, 2)
        self.assertIn("nothing was kept", result.stderr)
        return sorted(str(path.relative_to(self.folder)) for path in self.folder.rglob("*"))

    def test_nothing_is_left_and_a_second_try_works(self):
        for room in 0, 1000, 5000:  # the first file fails, then the second, then the third
            self.assertEqual(self.new_bot("a/b", room), [])
        self.cli("new-bot", "tron", "a/b")
        self.assertEqual(self.read("a/b/bot.py"), (STARTERS / "python/tron.py").read_text("utf-8"))

    def test_what_was_there_stays(self):
        (self.folder / "a/tests").mkdir(parents=True)
        self.write("a/notes", "mine")
        self.assertEqual(self.new_bot("a", 5000), ["a", "a/notes", "a/tests"])


def read_maze(text):
    """The marks by cell."""
    rows = re.findall(r"^[1-9.#*! ]+$", text, re.M)
    return {(x, y): mark for y, row in enumerate(rows) for x, mark in enumerate(row.split())}


def cheapest_moves(maze):
    """The moves that start a cheapest walk, and its cost: relaxed over and over, with no queue."""
    def through(x, y):
        return {move: (int(maze[cell]) if maze[cell].isdigit() else 1) + rest[cell]
                for move, cell in (("up", (x, y - 1)), ("right", (x + 1, y)),
                                   ("down", (x, y + 1)), ("left", (x - 1, y))) if cell in rest}

    rest = {cell: 0 if mark == "*" else math.inf for cell, mark in maze.items() if mark not in "#!"}
    for _ in maze:
        rest = {cell: min([cost, *through(*cell).values()]) for cell, cost in rest.items()}
    walker = next(cell for cell, mark in maze.items() if mark == "1")
    return {move for move, cost in through(*walker).items() if cost == rest[walker]}, rest[walker]


class Maze(CliTest):
    ROUGH = "game: maze\nboard:\n. 2 . 3 . *\n. # ! # 9 .\n1 4 . . 5 .\n. . 7 . # *\n"

    def test_the_tests_accept_every_cheapest_move(self):
        for path in STARTERS.glob("tests/maze/*"):
            text = path.read_text("utf-8")
            accepted = set(re.search(r"expect 1: move (.*)", text)[1].split(" or "))
            self.assertEqual(accepted, cheapest_moves(read_maze(text))[0], path.name)

    def check_language(self, language, tool, command):
        if not shutil.which(tool):
            self.skipTest(f"{tool} is not installed")
        self.cli("new-bot", "maze", "--language", language, ".")
        if language == "c":
            subprocess.run(["cc", "-std=c99", "-Wall", "-Wextra", "-pedantic", "-Werror", "-o",
                            "bot", "bot.c"], cwd=self.folder, check=True)
        bot = ("--bot", command, "--timeout", "60000")
        self.assertIn("3 passed, 0 failed", self.cli("check", "tests", *bot).stdout)
        moves, cost = cheapest_moves(read_maze(self.ROUGH))
        found = self.json("explain", "-", *bot, stdin=self.ROUGH)
        self.assertIn(found["move"], moves)
        self.assertEqual((found["reason"], found["warnings"]),
                         (f"The cheapest path to a goal costs {cost}.", []))
        self.assertIn(f"Cost: {cost}\n", self.cli("run", "-", *bot, stdin=self.ROUGH).stdout)
        self.cli("diff", "--game", "maze", *bot)  # as its README suggests
        shut_in = self.json("explain", "-", *bot, stdin="game: maze\nboard:\n1 ! *\n")
        self.assertEqual(shut_in["reason"], "No path leads to a goal.")

    def test_python_walks_a_cheapest_path(self):
        self.check_language("python", "python3", "python3 bot.py")

    def test_c_walks_a_cheapest_path(self):
        self.check_language("c", "cc", "./bot")

    def test_javascript_walks_a_cheapest_path(self):
        self.check_language("javascript", "node", "node bot.cjs")


class Battlesnake(CliTest):
    def check_language(self, language, command):
        if not shutil.which(command.split()[0]):
            self.skipTest(f"{language} is not installed")
        printed = self.cli("new-bot", "battlesnake", "--language", language, ".").stdout
        self.assertEqual(list(self.folder.glob("plyglass.*")), [])
        check, diff = re.findall(r"^    plyglass-cli (.*)", self.read("README.md"), re.M)
        self.assertIn(check, printed)
        patient = ("--timeout", "60000")
        self.assertIn("3 passed, 0 failed", self.cli(*shlex.split(check), *patient).stdout)
        for ruleset in "royale", "wrapped", "constrictor":  # the same moves, scores and cells
            self.cli(*shlex.split(diff), *patient, "--ticks", "60",
                     "--rules", f"ruleset={ruleset} shrink-every=5")
        found = self.json("explain", "tests/follows-its-tail.scenario", "--bot", command,
                          "--protocol", "battlesnake", *patient)
        self.assertEqual((found["reason"], found["warnings"]),
                         ("Going left, it can reach 49 cells in time.", []))

    def test_python_plays_as_flood_fill(self):
        self.check_language("python", "python3 bot.py")

    def test_javascript_plays_as_flood_fill(self):
        self.check_language("javascript", "node bot.cjs")

    def test_only_plyglass_gets_more_than_the_move(self):
        decide = runpy.run_path(STARTERS / "python/battlesnake.py")["decide"]
        test = str(STARTERS / "tests/battlesnake/eats-before-it-starves.scenario")
        self.cli("run", test, "--ticks", "0", "--format", "battlesnake", "-o", "request.json")
        self.assertEqual(decide(json.loads(self.read("request.json"))), {"move": "down"})

    def test_there_is_none_in_c(self):
        self.refused("in C. Choose Python or JavaScript", "new-bot", "battlesnake", ".", "-l", "c")

    def test_a_bot_for_another_game_is_told_so(self):
        for language, command in ("python", "python3 bot.py"), ("javascript", "node bot.cjs"):
            if shutil.which(command.split()[0]):
                self.cli("new-bot", "snake", "--language", language, language)
                failed = self.cli("run", "--game", "battlesnake", "--bot", command,
                                  "--bot-dir", language, "--timeout", "60000", status=1)
                self.assertIn("does not know the rules of battlesnake", failed.stderr)

    def test_an_assignment_has_its_rules_and_a_bot_that_runs(self):
        self.write("mine/a.scenario", "game: battlesnake\nboard:\n. . .\n. . 2\n1 < <\n"
                                      "expect 1: move up\n")
        self.cli("new-assignment", "--from", "mine", "task")
        self.assertIn("from (0, 0) at the bottom left", self.read("task/handout.md"))
        self.cli("check", "task/tests", "--bot", "python3 task/solution/bot.py",
                 "--timeout", "60000")


class OldPython(unittest.TestCase):
    def test_the_starters_need_nothing_of_the_syntax_or_types_after_3_8(self):
        for path in STARTERS.glob("python/*.py"):
            tree = ast.parse(path.read_text("utf-8"), feature_version=(3, 8))
            if "from __future__ import annotations" in map(ast.unparse, tree.body):
                for node in ast.walk(tree):
                    node.annotation = node.returns = ast.Constant(None)
            self.assertNotRegex(
                ast.unparse(tree),
                r"\b(list|set|dict|tuple|type|deque|Callable|Iterable|Iterator|Mapping|Sequence)\["
                r"|\| None|\.remove(pre|suf)fix\(", path.name)


@unittest.skipUnless(shutil.which("node"), "node is not installed")
class JavaScript(CliTest):
    def script(self, body):
        shutil.copy(STARTERS / "javascript/plyglass.cjs", self.folder)
        return self.write("bot.cjs", f"""
            const wait = (ms) => new Promise((done) => setTimeout(done, ms));
            require("./plyglass.cjs").play(async function think({{ tick }}) {{ {body} }});
            """)

    def test_answers_come_in_order(self):
        script = self.script("await wait(tick ? 0 : 50); return ['up', { move: 'left' }][tick];")
        out = subprocess.check_output(["node", script], cwd=self.folder, text=True,
                                      input='{"tick":0}\n{"tick":1}\n')
        self.assertEqual([json.loads(line)["move"] for line in out.splitlines()], ["up", "left"])

    def test_an_infinite_score_is_sent_as_the_largest_number(self):
        script = self.script(
            "const scores = { up: Infinity, down: -Infinity, left: NaN, right: 0.5 };"
            "return { scores, steps: [{ scores }], tree: [{ score: -Infinity, own: Infinity }] };")
        out = subprocess.check_output(["node", script], cwd=self.folder, text=True, input="{}\n")
        top = sys.float_info.max
        scores = {"up": top, "down": -top, "left": None, "right": 0.5}
        self.assertEqual(json.loads(out), {"scores": scores, "steps": [{"scores": scores}],
                                           "tree": [{"score": -top, "own": top}]})

    def test_a_part_that_cannot_be_written_does_not_cost_the_move(self):
        script = self.script(
            "const node = { move: 'up' }; node.parent = node;"
            "return { move: 'left', tree: [node], nodes: 10n, scores: new Map([['left', 6]]) };")
        found = self.json("explain", "-", "--bot", f"node {script}", "--timeout", "60000",
                          stdin=ROOMS)
        self.assertEqual((found["move"], found["nodes"]), ("left", 10))
        self.assertIn({"move": "left", "score": 6, "fatal": False}, found["options"])
        self.assertRegex("".join(found["warnings"]), "^“tree” was left out: .*circular")

    def test_a_node_keeps_its_values_when_its_drawings_are_too_large(self):
        script = self.script(
            "const draw = [{ label: 'x'.repeat(2 ** 25), at: [0, 0] }];"
            "const updates = [{ values: new Map([['beta', Infinity]]) }];"
            "return { move: 'left',"
            "  tree: [{ move: 'left', values: { alpha: -Infinity }, updates, draw }] };")
        found = self.json("explain", "-", "--bot", f"node {script}", "--timeout", "60000",
                          stdin=ROOMS)
        top = sys.float_info.max
        self.assertEqual(found["tree"][1]["values"], {"alpha": -top, "beta": top})
        self.assertEqual(found["warnings"], ["“draw” was cut from every node."])

    def test_a_rejection_is_a_crash_with_its_stack(self):
        script = self.script("await wait(1); throw new RangeError('no way out');")
        said = self.cli("explain", "-", "--bot", f"node {script}", "--timeout", "60000",
                        stdin=ROOMS, status=1).stderr
        self.assertRegex(said, r"(?s)status 1.*RangeError: no way out\s+at think .*bot\.cjs:3")


@unittest.skipUnless(shutil.which("cc"), "cc is not installed")
class C(CliTest):
    def test_a_tree_with_values_and_drawings(self):
        self.write("bot.c", """
            #include "plyglass.h"
            #include <math.h>
            int main(void) {
              static Board board;
              SearchTree tree = {0};
              for (const char *request; (request = read_request());) {
                read_board(request, &board);
                int node = 0;
                for (int depth = 1; depth <= 100; depth++)
                  node = tree_add(&tree, node, LEFT, depth % 2 ? 0 : 2);
                tree_score(&tree, node, 0.25);
                tree_value(&tree, 0, "visits", 7);
                tree_value(&tree, node, "alpha", 1);
                tree_value(&tree, node, "alpha", -INFINITY);
                tree_draw(&tree, node, "cells", "Mine", board.body, 2);
                tree_draw(&tree, node, "path", "Way", board.body, 0);
                print_choice(&board, LEFT, (double[4]){0});
                tree_print(&tree);
                end_reply();
              }
            }
            """)
        subprocess.run(["cc", "-std=c99", "-Wall", "-Wextra", "-pedantic", "-Werror",
                        f"-I{STARTERS / 'c'}", "-o", "bot", "bot.c"], cwd=self.folder, check=True)
        self.cli("run", "-", "--bot", "./bot", "--ticks", "2", "-o", "game", stdin=ROOMS)
        self.assertIn('"draw":[{"layer":"Mine","cells":[[2,2],[2,1]]},{"layer":"Way","path":[]}]',
                      self.read("game"))
        found = self.json("explain", "game", "--tick", "1")
        self.assertEqual((found["warnings"], found["tree"][0]["values"]), ([], {"visits": 7}))
        self.assertEqual(found["tree"][-1], {
            "id": 100, "parent": 99, "move": "left", "player": 2, "score": 0.25,
            "values": {"alpha": -sys.float_info.max}})


if __name__ == "__main__":
    tap.main()
