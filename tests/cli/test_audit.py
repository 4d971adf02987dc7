"""The audit of a bot's tree: sound searches raise nothing, and planted faults are named."""

import json
import shlex
import sys

import tap
from harness import SOURCE, CliTest

OPEN = """\
game: tron
board:
. . . . . .
. 1 . . . .
. . . # . .
. . . . 2 .
. . . . . .
"""

TIGHT = """\
game: tron
board:
. . # .
1 . . .
. # . 2
"""

THREE = """\
game: tron
board:
. . . . . . .
. 1 . . . 2 .
. . . # . . .
. . . . . . .
. . 3 . . . .
"""

# Player 1 can go up or down, and player 2 up or left.
FORKS = """\
game: tron
board:
. . . # .
. . . # .
1 # . . 2
. . . # #
"""


def fork(up, down, replies=((3, 5), (2, 4)), **more):
    """A tree for FORKS. Nodes 1 and 4 are the options, and a reply of None is left out."""
    tree = []
    for move, score, scores in zip(("up", "down"), (up, down), replies):
        parent = 1 if move == "up" else 4
        tree.append({"id": parent, "move": move, "score": score})
        for i, (reply, value) in enumerate(zip(("up", "left"), scores), parent + 1):
            content = value if isinstance(value, dict) else {"score": value}
            if value is not None:
                tree.append({"id": i, "parent": parent, "move": reply, "player": 2, **content})
    return {"move": "up", "backup": "minimax", "tree": tree, **more}


WAYS = ("up", "right")
PRUNED = {"flags": ["pruned"]}


class Audit(CliTest):
    def explain(self, board, words):
        command = shlex.join([sys.executable, "-S", str(SOURCE / "tests/cli/searcher.py")])
        self.write("board.scenario", board)
        return self.json("explain", "board.scenario", "--bot", f"{command} {words}")

    def problems(self, board, words):
        return {entry["problem"] for entry in self.explain(board, words)["audit"]}

    def words(self, reply, board=FORKS):
        bot = self.bot(f"print({json.dumps(reply)!r})")
        return "explain", self.write("board.scenario", board), "--bot", bot

    def audit(self, reply, board=FORKS):
        return [(e["node"], e["problem"]) for e in self.json(*self.words(reply, board))["audit"]]

    def test_correct_searches_raise_nothing(self):
        styles = ["plain", "flags-cuts", "fail-hard", "scout", "scout fail-hard", "tries-walls"]
        styles += ["infinite", "tiny fail-hard", "huge", "unscored", "mean", "mean tiny"]
        for style in styles:
            for board in (OPEN, TIGHT):
                with self.subTest(style=style, board=board):
                    self.assertEqual(self.explain(board, style)["audit"], [])
        for style in ("", "fail-hard flags-cuts", "mean"):
            self.assertEqual(self.explain(THREE, style)["audit"], [])

    def test_turning_back_at_the_start_is_legal(self):
        self.assertEqual(self.explain("game: tron\nsize: 8x8\nseed: 3\n", "plain")["audit"], [])

    def test_bugs_are_named(self):
        bugs = {
            "sign-flipped": "wrong-backup",
            "sign-flipped tiny plain": "wrong-backup",
            "opponent-maximises plain huge": "wrong-backup",
            "mean divides-wrongly tiny": "wrong-backup",
            "cuts-early": "unsound-cut",
            "cuts-early flags-cuts fail-hard": "unsound-cut",
            "through-walls": "illegal-move",
            "picks-lowest plain": "not-best",
        }
        for bug, problem in bugs.items():
            with self.subTest(bug):
                self.assertEqual(self.problems(OPEN, bug), {problem})

    def test_a_tree_sent_in_the_wrong_way_gets_one_sentence(self):
        for words, advice in (("negamax", "negamax"), ("no-player", "“player”")):
            (entry,) = self.explain(OPEN, words)["audit"]
            self.assertIn(advice, entry["advice"])

    def test_flipped_signs_are_named_only_if_they_explain_every_wrong_score(self):
        def advice(reply):
            return self.json(*self.words(reply))["audit"][0].get("advice", "")

        self.assertIn("sign flipped", advice(fork(-3, -2, move="down")))
        self.assertEqual(advice(fork(-3, 4, move="down")), "")
        self.assertEqual(advice(fork(5, 2, ((-5, 5), (2, 4)))), "")

    def test_no_backup_no_audit(self):
        self.assertNotIn("audit", self.explain(OPEN, "sign-flipped undeclared"))
        result = self.json(*self.words(fork(9, 2, backup="negamax")))
        self.assertNotIn("audit", result)
        self.assertIn("minimax", result["warnings"][0])

    def test_a_fault_is_reported_where_it_begins(self):
        self.assertEqual(self.audit(fork(3, 2)), [])
        self.assertEqual(self.audit(fork(5, 2, root={"score": 5})), [(1, "wrong-backup")])
        self.assertEqual(self.audit(fork(3, 9, root={"score": 3})), [(4, "wrong-backup")])
        self.assertEqual(self.audit(fork(3, 2, root={"score": 2})), [(0, "wrong-backup")])

    def test_it_says_what_the_node_should_hold(self):
        text = self.cli(*self.words(fork(11, 2, ((-11, -11), (2, 4))))).stdout
        self.assertIn("The tree has 1 problem.", text)
        self.assertIn(
            "1 (↑): A MIN node takes the lowest score below it, which is −11, but it holds 11.",
            text,
        )

    def test_an_exported_tree_has_the_marks(self):
        _, *words = self.words(fork(5, 2))
        self.cli("render", *words, "--view", "tree", "-o", "tree.dot")
        self.assertIn('n1 [xlabel="! Wrong score"', self.read("tree.dot"))

    def test_cuts(self):
        for skipped in (PRUNED, None):
            self.assertEqual(self.audit(fork(3, 3, ((3, 5), (3, skipped)))), [])
            self.assertEqual(self.audit(fork(3, 3, ((3, 5), (1, skipped)))), [])
            late = fork(3, 4, ((3, 5), (4, skipped)), move="down")
            self.assertEqual(self.audit(late), [(4, "unsound-cut")])
            first = fork(1, 2, ((1, skipped), (2, 4)), move="down")
            self.assertEqual(self.audit(first), [(1, "unsound-cut")])

    def test_tied_options_do_not_excuse_each_other(self):
        reply = fork(3, 3, ((3, PRUNED), (3, PRUNED)))
        for node in reply["tree"][::3]:
            node["flags"] = ["upper"]
        self.assertEqual(self.audit(reply), [(1, "unsound-cut")])

    def test_an_excerpt_may_lack_moves(self):
        for more in ({"cut": True}, {"nodes": 500}):
            self.assertEqual(self.audit(fork(3, 2, ((4, None), (2, 4)), **more)), [])
            wrong = fork(5, 2, ((4, None), (2, 4)), **more)
            self.assertEqual(self.audit(wrong), [(1, "wrong-backup")])

    def test_a_bound_is_not_a_tie(self):
        reply = fork(3, 3, ((3, 5), (3, PRUNED)), move="down")
        reply["tree"][3]["flags"] = ["upper"]
        self.assertEqual(self.audit(reply), [(4, "not-best")])
        self.assertEqual(self.audit(fork(3, 3, ((3, 5), (3, 4)), move="down")), [])

    def test_a_fatal_move_is_flagged_or_lost(self):
        def with_wall(**content):
            reply = fork(3, 2)
            reply["tree"].append({"move": "right", **content})
            return self.audit(reply)

        self.assertEqual(with_wall(score=0, flags=["fatal"]), [])
        self.assertEqual(with_wall(score=-100), [])
        self.assertEqual(with_wall(score=1), [(7, "illegal-move")])

    def test_max_ignores_dead_ends(self):
        tree = [{"move": "up", "score": 2}, {"move": "down", "score": 7, "flags": ["dead-end"]}]
        tree += [{"parent": 1, "move": move, "score": i + 1} for i, move in enumerate(WAYS)]
        self.assertEqual(self.audit({"move": "up", "backup": "max", "tree": tree}), [])
        tree[0]["score"] = 1
        reply = {"move": "up", "backup": "max", "tree": tree}
        self.assertEqual(self.audit(reply), [(1, "wrong-backup")])

    def test_means_are_weighted_by_visits(self):
        def playouts(score, other=0.9, move="up"):
            reply = fork(score, other, ((0.5, 0.1), (0.9, None)), backup="mean", move=move)
            for node, visits in zip(reply["tree"], (101, 90, 10, 30, 29)):
                node["values"] = {"visits": visits}
            return self.audit(reply)

        self.assertEqual(playouts(46 / 101), [])
        self.assertEqual(playouts(47 / 101, move="down"), [])
        self.assertEqual(playouts(1 - 46 / 101, other=0.1), [])
        self.assertEqual(playouts(0.3), [(1, "wrong-backup")])


tap.main()
