"""plyglass-cli blame and hunt."""

import re
import subprocess
import sys

import tap
from harness import CLI, SOURCE, CliTest

POCKET = """\
game: tron
board:
. . v . . . . .
# # 1 # # # # #
. . . . . . . .
# # # # # # # #
2 . . . . # # #
moves 1: D3L
moves 2: 4R
"""

# The snake can go round the ring for ever, but not once the second apple makes it too long.
UNLUCKY = """\
game: snake
board:
> > v #
^ # 1 #
^ . * #
# # # .
rules: tail=solid
apples: 1,2
moves 1: DLL
"""

GREEDY = """\
x, y = request["players"][0]["body"][0]
steps = {"up": (0, -1), "right": (1, 0), "down": (0, 1), "left": (-1, 0)}
def distance(move):
    (dx, dy), (apple_x, apple_y) = steps[move], request["apple"]
    return abs(x + dx - apple_x) + abs(y + dy - apple_y)
print(min(request["safe"] or ["up"], key=distance))
"""


def images(text):
    """A Snake test's board in all eight mirrors and rotations, by the body's cells in order."""
    rows = [row.split() for row in re.findall(r"^[.#*1^>v<](?: .)*$", text, re.MULTILINE)]
    marks = {(x, y): mark for y, row in enumerate(rows) for x, mark in enumerate(row)}
    steps = {"^": (0, -1), ">": (1, 0), "v": (0, 1), "<": (-1, 0)}
    behind = {(x + steps[m][0], y + steps[m][1]): (x, y)
              for (x, y), m in marks.items() if m in steps}
    cells = [next(cell for cell in marks if marks[cell] == mark) for mark in "*1"]
    while cells[-1] in behind:
        cells.append(behind[cells[-1]])
    width, height = len(rows[0]), len(rows)
    for _ in range(4):
        width, height, cells = height, width, [(height - 1 - y, x) for x, y in cells]
        yield width, height, tuple(cells)
        yield width, height, tuple((width - 1 - x, y) for x, y in cells)


class BlameTest(CliTest):
    def test_a_verdict(self):
        verdict = self.json("blame", "-", "--review", stdin=POCKET)
        self.assertEqual([verdict[key] for key in ("tick", "played", "saving", "proven", "kind")],
                         [1, "left", ["right"], True, "pocket"])
        self.assertEqual([mistake["tick"] for mistake in verdict["mistakes"]], [1])
        (blunder,) = verdict["blunders"]
        self.assertEqual([blunder[key] for key in ("tick", "played", "better", "fatal", "after")],
                         [1, "left", ["right"], False, 0])
        self.assertGreaterEqual(blunder["before"], 0.5)
        self.assertEqual([points[2:] for points in verdict["points"]], [[0, 0, 0], [1, 1, 1]])
        text = self.cli("blame", "-", stdin=POCKET).stdout
        self.assertIn("Left enters a pocket of 2 cells; right keeps 5.", text)
        self.assertIn("Proven.", text)

    def test_plain_answers_name_no_tick(self):
        for result, text, words in [
            ("not-lost", POCKET, ["--seat", "2"]),
            ("unfinished", "game: snake\n", []),
            ("undecided", POCKET, ["--budget", "1"]),
            ("already-lost", "game: tron\nboard:\n1 # 2 . .\nmoves 1: R\nmoves 2: R\n", []),
        ]:
            verdict = self.json("blame", "-", *words, stdin=text)
            self.assertEqual([verdict[key] for key in ("result", "tick", "saving", "proven")],
                             [result, None, [], False])
        self.refused("--budget", "blame", "--game", "tron", "--budget", "0")

    def test_driving_off_the_board_is_the_verdict(self):
        verdict = self.json("blame", "-", "--budget", "1000000",
                            stdin="game: tron\nseed: 1\nmoves 1: 5U\nmoves 2: 5L\n")
        self.assertEqual([verdict[key] for key in ("result", "tick", "played", "kind", "proven")],
                         ["mistake", 4, "up", "crash", False])
        self.assertEqual([(blunder["tick"], blunder["better"]) for blunder in verdict["blunders"]
                          if blunder["fatal"]], [(4, ["right", "left"])])

    def test_an_estimate_says_so(self):
        self.cli("run", "--game", "tron", "--size", "15x15", "--player", "2=voronoi", "--seed", "3",
                 "-o", "lost.scenario")
        verdict = self.json("blame", "lost.scenario", "--budget", "4000000")
        self.assertFalse(verdict["proven"])
        self.assertGreater(verdict["depth"], 0)
        text = self.cli("blame", "lost.scenario", "--budget", "4000000").stdout
        self.assertIn(f"Estimated. By a search to depth {verdict['depth']},", text)

    def test_a_mistake_is_told_from_an_unlucky_apple(self):
        self.cli("run", "--game", "snake", "--size", "3x3", "--seed", "8", "-o", "game.scenario")
        gamble = self.json("blame", "game.scenario")
        self.assertEqual((gamble["kind"], gamble["proven"]), ("gamble", True))
        self.assertEqual(gamble["sure"], gamble["saving"])
        luck = self.json("blame", "-", stdin=UNLUCKY)
        self.assertEqual((luck["result"], luck["tick"], luck["proven"], luck["sure"]),
                         ("unlucky", 0, False, []))


class HuntTest(CliTest):
    def test_a_weak_bot_gets_small_distinct_tests_that_it_fails(self):
        bot = self.bot(GREEDY)
        self.write("found/enters-a-pocket-01.scenario", "mine")
        words = ["hunt", "--game", "snake", "--bot", bot, "--games", "12", "-o", "found"]
        tests = self.json(*words)["tests"]
        self.assertGreater(len(tests), 4)
        self.assertEqual(self.read("found/enters-a-pocket-01.scenario"), "mine")
        seen = set()
        for test in tests:
            path = "found/" + test["file"]
            text = self.read(path)
            self.assertIn("note: " + test["reason"], text)
            self.assertNotIn("bot.py", text)
            self.assertFalse(seen & set(images(text)), path)
            seen |= set(images(text))
            width, height, _ = next(images(text))
            self.assertLess(width * height, 64)
            self.cli("check", path, "--bot", bot, status=1)
            line = re.search(r"a saving line is (\w+)", text)[1]
            self.cli("check", path, "--player", f"script moves={line}")
        again = self.json(*words, "--jobs", "1")
        self.assertEqual(again["tests"], [])
        self.assertGreaterEqual(again["duplicates"], len(tests))

    def test_the_second_player_in_tron_and_pong(self):
        for game, words in [("tron", ["--size", "6x6", "--player", "voronoi"]), ("pong", [])]:
            tests = self.json("hunt", "--game", game, *words, "--seat", "2", "--games", "8",
                              "-o", game)["tests"]
            self.assertTrue(tests)
            for test in tests:
                self.assertIn("expect 2: move", self.read(f"{game}/{test['file']}"))
                self.cli("check", f"{game}/{test['file']}", status=1)

    def test_a_mistake_that_does_not_reproduce_makes_no_test(self):
        bot = self.bot('print("up" if calls == 1 else request["safe"][0])')
        result = self.json("hunt", "--game", "snake", "--bot", bot, "--games", "2", "-o", "found")
        self.assertEqual((result["flaky"], result["tests"]), (2, []))

    def test_bad_input(self):
        self.refused("-o FOLDER", "hunt", "--game", "snake")
        self.refused("is a file", "hunt", "--game", "snake", "-o", self.write("taken", ""))
        self.refused("--games", "hunt", "--game", "snake", "-o", "found", "--games", "0")
        self.cli("hunt", "--game", "snake", "--bot", self.bot("sys.exit(3)"), "--games", "2",
                 "-o", "found", status=1)
        self.assertFalse((self.folder / "found").exists())

    def test_the_manual_gives_the_true_scores(self):
        command = [sys.executable, SOURCE / "build-aux/make-suites", CLI, "--scores"]
        table = subprocess.run(command, capture_output=True, text=True, check=True).stdout
        self.assertIn(table, (SOURCE / "docs/blame.md").read_text(encoding="utf-8"))


class ReviewTest(CliTest):
    def review(self, board, moves):
        path = self.write("game.scenario", f"game: tron\nboard:\n{board}{moves}")
        return self.json("blame", path, "--review")

    def test_the_line_is_that_of_the_move_that_wins(self):
        """Player 2 has 3 cells. Up has 3 too and draws, right has 1, and down has 4."""
        board = ". . . # #\n# # 1 . #\n. . . # #\n. # # # #\n# 2 . . .\n"
        verdict = self.review(board, "moves 1: 2R\nmoves 2: 2R\n")
        self.assertEqual((verdict["tick"], verdict["saving"]), (0, ["up", "down"]))
        self.assertEqual(verdict["line"][0][0], "D")
        self.assertIn("down", verdict["reason"])

    def test_a_crash_in_a_lost_game_gives_nothing_up(self):
        verdict = self.review("1 . # #\n# # # #\n2 . . .\n", "moves 1: U\nmoves 2: R\n")
        self.assertEqual((verdict["result"], verdict["mistakes"]), ("already-lost", []))
        self.assertEqual([blunder["fatal"] for blunder in verdict["blunders"]], [True])

    def test_a_crash_costs_points_although_a_team_could_have_won(self):
        board = "1 . . . 2\n. . . . .\n. . . . .\n. . . . .\n3 . . . 4\n"
        verdict = self.review(board, "moves 1: U\nmoves 2: U\nmoves 3: D\nmoves 4: U\n")
        self.assertEqual(verdict["result"], "already-lost")
        self.assertIn("one team", verdict["remark"])
        # The four corners are alike.
        self.assertAlmostEqual(verdict["blunders"][0]["before"], 0.25, 2)


if __name__ == "__main__":
    tap.main()
