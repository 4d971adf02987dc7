"""`diagnose` names each known mistake in the maze, Snake and Pong, and clears right bots."""

import shlex
import sys

import tap
from harness import SOURCE, CliTest

BOT = [sys.executable, "-S", str(SOURCE / "tests" / "cli" / "mistakes.py")]


class Mistakes(CliTest):
    def assert_causes(self, game, causes, params=""):
        for words, cause in causes.items():
            with self.subTest(words):
                result = self.json(
                    "diagnose", "--game", game, "--as", words.split()[0] + params,
                    "--bot", shlex.join(BOT + words.split()), status=1 if cause else 0)
                self.assertEqual(result["cause"], cause)

    def test_right_searches_are_cleared(self):
        self.assert_causes("maze", dict.fromkeys([
            "dfs early", "bfs early", "bfs counts-pops", "uniform-cost random-ties steps",
            "greedy random-ties", "a-star counts-pops", "a-star random-ties"]))

    def test_maze(self):
        self.assert_causes("maze", {
            "dfs other-end": "queue-for-stack",
            "dfs no-skip steps": "expands-twice",
            "bfs other-end": "stack-for-queue",
            "bfs no-skip": "expands-twice",
            "uniform-cost early": "goal-test-early",
            "uniform-cost unit-cost": "ignores-cost",
            "greedy no-h": "no-heuristic",
            "greedy negates-h": "takes-worst",
            "a-star early": "goal-test-early",
            "a-star no-h steps": "no-heuristic",
            "a-star doubles-h random-ties": "overestimates",
            "a-star no-skip": "expands-twice",
        })

    def test_snake(self):
        self.assert_causes("snake", {
            "lookahead": None,
            "lookahead keeps-tail": "tail-stays",
            "lookahead drops-tail": "never-grows",
            "lookahead forgives": "keeps-dead-ends",
            "lookahead shallower": "depth-short",
            "lookahead deeper": "depth-long",
        }, " depth=5")

    def test_a_rule_for_ties_is_not_taken_for_a_mistake(self):
        result = self.json("diagnose", "--game", "snake", "--as", "lookahead depth=3", "--bot",
                           shlex.join(BOT + "lookahead three shallower hungry".split()), status=1)
        self.assertIn("depth-short", [result["cause"], *result["suspects"]])

    def test_pong(self):
        self.assert_causes("pong", {
            "dead-zone": None,
            "dead-zone tops": "edge-for-centre",
            "dead-zone one-sided": "zone-mirrored",
            "dead-zone eager": "ignores-direction",
        })


tap.main()
