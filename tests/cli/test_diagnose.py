"""diagnose, on bots that owe nothing to its wrong references: each has one line changed."""

import shlex
import shutil
import sys

import tap
from harness import ROOMS, SOURCE, CliTest

STARTERS = SOURCE / "data/starters/python"

FLOOD = """
board, (x, y) = request["board"], request["players"][request["you"] - 1]["body"][0]
free = {(x, y) for y, row in enumerate(board) for x, mark in enumerate(row) if mark == "."}
steps = {"up": (0, -1), "right": (1, 0), "down": (0, 1), "left": (-1, 0)}
scores, seen = {}, set()
for move in request["safe"]:
    seen = set()
    queue = [(x + steps[move][0], y + steps[move][1])]
    seen.add(queue[0])
    for a, b in queue:
        new = {(a + dx, b + dy) for dx, dy in steps.values()} & free - seen
        seen |= new
        queue += new
    scores[move] = len(queue)
move = max(scores, key=scores.get)
print(json.dumps({"move": move, "scores": scores}))
"""

# Alpha-beta on one board, which tries all four ways. A cell is x + yj.
DUEL = """
free = {complex(x, y) for y, row in enumerate(request["board"]) for x, mark in enumerate(row)
        if mark == "."}
me, foe = (complex(*request["players"][i]["body"][0]) for i in (request["you"] - 1,
                                                                2 - request["you"]))
steps = {"up": -1j, "right": 1, "down": 1j, "left": -1}
def race(a, b, left):
    a, b = ({cell + step for cell in ring for step in steps.values()} & left for ring in (a, b))
    return len(a) - len(b) + race(a, b, left - a - b) if a or b else 0
def worst(a, foe, ticks, alpha, beta):
    for b in (foe + step for step in steps.values()):
        beta = min(beta, tick(a, b, ticks - 1, alpha, beta))
        if alpha >= beta:
            break
    return beta
def tick(a, b, ticks, alpha, beta):
    if a == b or not {a, b} <= free:
        return ((a in free) - (b in free)) * (1000 + ticks)
    free.difference_update({a, b})
    for step in steps.values() if ticks else []:
        alpha = max(alpha, worst(a + step, b, ticks, alpha, beta))
        if alpha >= beta:
            break  # mine
    value = alpha if ticks else race({a}, {b}, free)
    free.update({a, b})
    return value
alpha = -9999
for option in request["safe"]:
    score = worst(me + steps[option], foe, 2, alpha, 9999)
    if score > alpha:
        move, alpha = option, score
print(json.dumps({"move": move}))
"""
MOVES_ONLY = (', "scores": scores', "")


def changed(code, *changes):
    for old, new in changes:
        assert old in code, old
        code = code.replace(old, new)
    return code


class Diagnose(CliTest):
    def flood(self, *changes):
        return self.bot(changed(FLOOD, *changes))

    def search(self, *changes):
        shutil.copy(STARTERS / "plyglass.py", self.folder)
        code = (STARTERS / "tron-search.py").read_text()
        self.write("bot.py", changed(code, ('"depth", 2', '"depth", 1'), *changes))
        return shlex.join([sys.executable, "-S", "bot.py"])

    def diagnose(self, bot, meant, *words, status=1):
        source = () if words and words[0].endswith(".scenario") else ("--game", "tron")
        result = self.json("diagnose", *source, *words, "--bot", bot, "--as", meant, status=status)
        self.assertEqual(result["agrees"], status == 0)
        return result

    def assert_named_and_kept(self, cause, make, change, meant):
        """The bot fails the test, which the reference and the mended bot pass."""
        result = self.diagnose(make(*change), meant, "-o", "bug.scenario")
        self.assertEqual(result["cause"], cause, result)
        self.cli("check", "bug.scenario", "--timeout", "0", "--bot", make(*change), status=1)
        self.cli("check", "bug.scenario", "--timeout", "0", "--bot", make())
        self.cli("check", "bug.scenario")
        return result

    def test_the_mistakes_of_a_flood(self):
        for cause, *change in [
                ("omits-start", ("= len(queue)", "= len(queue) - 1")),
                ("ignores-opponent", MOVES_ONLY, ("steps = {", 'free |= set(map(tuple, request['
                 '"players"][2 - request["you"]]["body"]))\nsteps = {')),
                ("shared-visited", ("    seen = set()\n", "")),
                ("swapped-axes", MOVES_ONLY, ("{(x, y) for", "{(y, x) for")),
                ("swapped-axes", MOVES_ONLY, ("board, (x, y)", "board, (y, x)")),
                ("picks-lowest", MOVES_ONLY, ("max(", "min("))]:
            with self.subTest(cause):
                self.assert_named_and_kept(cause, self.flood, change, "flood-fill")

    def test_the_mistakes_of_a_search(self):
        for cause, *change in [
                ("depth-long", ("elif depth > 1", "elif depth > 0")),
                ("opponent-maximises", ("node.score = min_value(", "node.score = max_value(")),
                ("sign-flipped", ("return territory(", "return -territory(")),
                ("never-prunes", ("if alpha >= beta:", "if False:"))]:
            with self.subTest(cause):
                self.assert_named_and_kept(cause, self.search, change, "alpha-beta depth=1")

    def test_a_board_that_is_not_restored(self):
        meant = "alpha-beta depth=2"
        self.diagnose(self.bot(DUEL), meant, status=0)
        for cause, change in [("board-not-restored", ("free.update({a, b})", "free.add(a)")),
                              ("board-not-restored", ("break  # mine", "return alpha")),
                              (None, ("score > alpha", "score >= alpha"))]:
            with self.subTest(change):
                result = self.diagnose(self.bot(changed(DUEL, change)), meant)
                self.assertEqual(result["cause"], cause)

    def test_one_tick_for_two_has_two_explanations(self):
        result = self.diagnose(self.search(), "minimax depth=2")
        self.assertEqual((result["cause"], result["twin"]), ("depth-short", "counts-plies"))
        result = self.diagnose(self.search(), "minimax depth=3")
        self.assertEqual((result["cause"], result["twin"]), ("counts-plies", None))

    def test_style_is_no_difference(self):
        for change in [("max(scores,", "max(sorted(scores, key=lambda _: os.urandom(1)),"),
                       ("= len(queue)", "= 7 + len(queue) / len(board)"), MOVES_ONLY]:
            with self.subTest(change):
                result = self.diagnose(self.flood(change), "flood-fill", status=0)
                self.assertIsNone(result["cause"])
                self.assertGreater(result["positions"], 50)
        self.diagnose(self.search(("if alpha >= beta:", "if False:")), "minimax depth=1",
                      status=0)

    def test_what_is_on_no_list_gets_no_name(self):
        result = self.diagnose(self.flood(("= len(queue)", "= min(len(queue), 9)")), "flood-fill")
        self.assertEqual((result["cause"], result["conduct"]), (None, None))
        own = ("return territory(board)", "return len(list(board.free_neighbours(board.head)))")
        result = self.diagnose(self.search(own), "alpha-beta depth=2", "--set", "depth=2")
        self.assertIsNone(result["cause"])
        self.assertIn("evaluation of other positions seems to differ", result["reason"])

    def test_misconduct_is_reported_as_such(self):
        for conduct, change, *words in [
                ("crashes", ("scores, seen =", "assert calls < 30, 'tired'\nscores, seen =")),
                ("times-out", ("scores, seen =", "time.sleep(600 * (calls - 1))\nscores, seen ="),
                 "--timeout", "100"),
                ("erratic", ("max(scores, key=scores.get)",
                             "list(scores)[request['seed'] % len(scores)]")),
                ("inconsistent", ("max(", "(max if calls % 7 else min)("))]:
            with self.subTest(conduct):
                result = self.diagnose(self.flood(change, MOVES_ONLY), "flood-fill", *words)
                self.assertEqual((result["cause"], result["conduct"]), (None, conduct))

    def test_a_file_adds_its_positions(self):
        bot = self.flood(("max(", "(min if (len(board[0]), len(board)) == (7, 3) else max)("))
        self.diagnose(bot, "flood-fill", status=0)
        result = self.diagnose(bot, "flood-fill", self.write("rooms.scenario", ROOMS))
        self.assertEqual((result["cause"], result["differences"]), (None, 1))
        self.assertIn("expect 1: move right", result["smallest"]["scenario"])

    def test_bad_input(self):
        start = ("diagnose", "--game", "tron")
        self.refused("--as", *start, "--bot", "true")
        self.refused("one bot", *start, "--as", "voronoi")
        self.refused("“mcts”; choose flood-fill, ", *start, "--bot", "true", "--as", "mcts")
        self.refused("--as.*depth", *start, "--bot", "true", "--as", "minimax depth=0")
        self.refused("another game", "diagnose", self.write("a.scenario", ROOMS),
                     self.write("b.scenario", "game: snake\n"), "--bot", "true", "--as", "voronoi")


if __name__ == "__main__":
    tap.main()
