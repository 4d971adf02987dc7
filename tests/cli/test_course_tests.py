"""What a course asks of a test: a weight, secrecy, a cost, an algorithm, and the move to blame."""

import shlex
import sys

import tap
from grading import GradeTest
from harness import SOURCE, CliTest

# Through the mud is 3 moves for 19, and round it 7 moves for 7.
MUD = "game: maze\nboard:\n1 9 9 *\n. # # .\n. . . .\n"
APPLE = "game: snake\nboard:\n. . . . .\n1 . . * .\n. . . . .\n"

# A* as the textbook has it. With COUNTS_MOVES it is breadth-first search.
SEARCH = """
import heapq
board = request["board"]
cells = {(x, y): c for y, row in enumerate(board) for x, c in enumerate(row) if c not in "#!"}
goal = next(cell for cell in cells if cells[cell] == "*")
frontier, done = [(0, 0, tuple(request["players"][0]["body"][0]), "up")], set()
while frontier:
    _, g, cell, first = heapq.heappop(frontier)
    if cell == goal:
        break
    if cell in done:
        continue
    done.add(cell)
    for move, dx, dy in ("up", 0, -1), ("right", 1, 0), ("down", 0, 1), ("left", -1, 0):
        x, y = cell[0] + dx, cell[1] + dy
        if (x, y) in cells:
            cost = int(cells[x, y]) if cells[x, y].isdigit() and not COUNTS_MOVES else 1
            h = 0 if COUNTS_MOVES else abs(x - goal[0]) + abs(y - goal[1])
            heapq.heappush(frontier, (g + cost + h, g + cost, (x, y), first if g else move))
print(json.dumps({"move": first, "nodes": len(done) + 1}))
"""
A_STAR = "COUNTS_MOVES = False" + SEARCH
BREADTH_FIRST = "COUNTS_MOVES = True" + SEARCH


class Keys(CliTest):
    def test_the_sample_is_read_and_written_again(self):
        sample = SOURCE / "tests/scenarios/format-3-course-test.scenario"
        test = self.json("check", str(sample))["tests"][0]
        self.assertEqual((test["weight"], test["hidden"], test["cause"]), (2.5, True, None))
        self.cli("run", str(sample), "--ticks", "0", "-o", "again.scenario")
        self.assertEqual(self.read("again.scenario"), sample.read_text())

    def test_each_needs_format_3_but_is_read_under_any(self):
        for line, version in [("weight: 0", 3), ("hidden: YES", 3), ("expect: cost at most 7", 3),
                              ("expect: behaves as bfs", 3), ("weight: 1\nhidden: no", 1)]:
            path = self.write("a.scenario", f"plyglass 1\n{MUD}{line}\n")
            self.cli("run", path, "--ticks", "0", "-o", "b.scenario")
            self.assertTrue(self.read("b.scenario").startswith(f"plyglass {version}\n"), line)

    def test_mistakes(self):
        for text, pattern in [
            (MUD + "weight: -1", ":6: a weight is"),
            (MUD + "weight: nan", ":6: a weight is"),
            (MUD + "weight: 1,5", ":6: .*such as 3 or 0.5"),
            (MUD + "hidden: perhaps", ":6: .*hidden: yes"),
            (MUD + "expect: cost 7", "cost at most 68"),
            (MUD + "expect: behaves as astar", ":6: .*choose .*a-star"),
            (MUD + "expect: behaves as a-star deep=2", ":6: .*deep"),
            (APPLE + "expect: cost at most 7", "no expectation “cost”"),
        ]:
            self.refused(pattern, "run", self.write("a.scenario", text))


class Verdicts(CliTest):
    def verdict(self, text, *words, status=1):
        return self.json("check", self.write("a.scenario", text), *words, status=status)["tests"][0]

    def test_cost(self):
        self.verdict(MUD + "expect: cost at most 7", status=0)
        self.assertEqual(self.verdict(MUD + "expect: cost at most 6")["message"],
                         "Player 1 won at tick 7, at a cost of 7.")
        self.assertRegex(self.verdict(MUD + "player 1: bfs\nexpect: cost at most 7")["message"],
                         "cost of 19.* move at tick 0")

    def test_a_wanderer_is_stopped(self):
        bot = self.bot("print('down' if calls % 2 else 'up')")
        self.assertRegex(self.verdict(MUD + "expect: cost at most 7", "--bot", bot)["message"],
                         "had not won by tick 8.* move at tick 1")

    def test_breadth_first_search_is_not_a_star(self):
        """It fails even on a board where it finds the cheapest way."""
        text = "game: maze\nboard:\n1 . *\nexpect: move right\nexpect: behaves as a-star\n"
        self.verdict(text, "--bot", self.bot(A_STAR), status=0)
        test = self.verdict(text, "--bot", self.bot(BREADTH_FIRST))
        self.assertEqual(test["cause"], "ignores-cost")
        self.assertIn("rough ground", test["mistake"])
        self.assertIn("The smallest board", test["details"])

    def test_saying_less_earns_nothing(self):
        uniform_cost = A_STAR.replace("g + cost + h", "g + cost")
        text = MUD + "expect: behaves as a-star"
        self.assertEqual(self.verdict(text, "--bot", self.bot(uniform_cost))["cause"],
                         "no-heuristic")
        for count in "", ', "nodes": 1':
            bot = self.bot(uniform_cost.replace(', "nodes": len(done) + 1', count))
            test = self.verdict(text, "--bot", bot)
            self.assertIn("In each reply, give “nodes”", test["mistake"])
            self.assertEqual(test["cause"], "no-node-count")
        self.assertIn("behaves as a-star", self.cli(
            "diagnose", "--game", "maze", "--as", "a-star", "--bot", bot).stdout)

    def test_a_mistake_that_leaves_the_move_right_says_what_differs(self):
        early = shlex.join([sys.executable, str(SOURCE / "tests/cli/mistakes.py"), "a-star",
                            "early"])
        test = self.verdict(MUD + "expect: behaves as a-star", "--bot", early)
        self.assertEqual(test["cause"], "goal-test-early")
        self.assertIn("smallest board: Its move is right, but its count of nodes", test["message"])

    def test_a_bot_that_crashes_elsewhere(self):
        bot = self.bot("assert calls == 1, 'worn out'\nprint('down')")
        test = self.verdict(MUD + "expect: behaves as a-star", "--bot", bot)
        self.assertRegex(test["message"], "crashes")
        self.assertIsNone(test["cause"])


class Grading(GradeTest):
    def failure(self, name):
        return next(self.folder.glob(f"**/{name}/right.scenario")).read_text()

    def test_the_mistake_is_named_and_kept(self):
        self.write("tests/right.scenario", MUD + "expect: behaves as a-star\n")
        self.submit("student-01", A_STAR)
        self.submit("student-02", BREADTH_FIRST)
        for _ in "first", "resumed":
            self.assertEqual(self.passed(), {"student-01": 1, "student-02": 0})
            journal = next(self.folder.glob("**/.journal")).read_text()
            self.assertEqual((journal.count("\n"), journal.count("'ignores-cost'")), (2, 1))
        self.assertRegex(self.failure("student-02"),
                         "(?s)rough ground.*is the smallest.*played.*bookmark: 0 The wrong")

    def test_the_move_that_lost_the_time_is_blamed(self):
        self.write("tests/right.scenario", APPLE + "expect: eat within 3\n")
        self.submit("student-01", "print(['right', 'up', 'right'][calls - 1])")
        self.submit("student-02", "assert calls < 3\nprint('right')")
        self.grade()
        self.assertRegex(self.failure("student-01"), "(?s)bookmark: 1 The wrong.*cursor: 1")
        self.assertNotIn("bookmark", self.failure("student-02"))

    def test_no_move_is_blamed_if_none_would_do(self):
        self.submit("student-01", "print('right')")
        for expectation in "eat within 2", "score right 5":
            self.write("tests/right.scenario", f"{APPLE}expect: {expectation}\n")
            self.grade()
            self.assertNotIn("bookmark", self.failure("student-01"))

    def test_the_way_into_a_dead_end_is_blamed(self):
        self.write("tests/right.scenario",
                   "game: tron\nboard:\n. . . . . 1 . .\nexpect: survive 4\n")
        self.submit("student-01", "print('right')")
        self.grade()
        self.assertIn("bookmark: 0 The wrong", self.failure("student-01"))


tap.main()
