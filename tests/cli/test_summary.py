"""plyglass-cli mistakes, and what a hunt makes of estimates and stalls."""

import collections
import re

import tap
from harness import CliTest

PATIENT = ("--timeout", "0")

# Player 1 would win by going right, where it has 5 cells to player 2's 3. Left has 2.
POCKET = """\
game: tron
board:
. . 1 . . . . .
# # # # # # # #
2 . . . # # # #
moves 1: 3L
moves 2: 3R
"""
CRASH = POCKET.replace("3L", "RU").replace("3R", "2R")
WIN = POCKET.replace("3L", "4R").replace("3R", "4R")

# It goes round the edge of the board for ever, whatever the apple.
CIRCLER = 'print(next(m for m in ["up", "left", "down", "right"] if m in request["safe"]))'

TRON = ("--game", "tron", "--size", "6x6", "--player", "1=random", "--player", "2=voronoi")
SMALL = ("--budget", "300000")


class MistakesTest(CliTest):
    def test_worked_games_are_ranked_by_cost(self):
        for name, text in dict(a=POCKET, b=POCKET, c=CRASH, d=WIN, e="game: tron\n").items():
            self.write(f"games/{name}.scenario", text)
        result = self.json("mistakes", "games", "-o", "examples")
        self.assertEqual([result[key] for key in ("games", "won", "lost", "skipped")], [4, 1, 3, 1])
        self.assertEqual([(kind["kind"], kind["count"], kind["games"], kind["proven"],
                           round(kind["cost"]), round(kind["cost_per_game"] * 4))
                          for kind in result["kinds"]],
                         [("pocket", 2, 2, 2, 2, 2), ("crash", 1, 1, 1, 1, 1)])
        (example,) = result["kinds"][0]["examples"]
        self.assertEqual([example[key] for key in ("source", "tick", "played", "better")],
                         ["games/a.scenario", 0, "left", ["right"]])
        saved = self.read("examples/crashes-with-a-way-open-01.scenario")
        self.assertIn("bookmark: 1 Up crashes at once; right was open.", saved)
        self.assertRegex(saved, "(?m)^cursor: 1$")
        output = self.cli("mistakes", "games")
        self.assertRegex(output.stdout, r"Enters a pocket +2\.0 +0\.50 +2 +2 +2\n")
        self.assertIn("e.scenario: no move is recorded", output.stderr)
        other = self.json("mistakes", "-", "--seat", "2", stdin=POCKET)
        self.assertEqual((other["won"], other["kinds"]), (1, []))

    def test_it_adds_up_what_blame_finds_with_any_number_of_jobs(self):
        costs = collections.defaultdict(list)
        for seed in "1234":
            self.cli("run", *TRON, "--seed", seed, "-o", f"{seed}.scenario")
            for blunder in self.json("blame", f"{seed}.scenario", *SMALL)["blunders"]:
                costs[blunder["kind"]].append(blunder["before"] - blunder["after"])
        words = "mistakes", *TRON, *SMALL, "--games", "4"
        played = self.json(*words, "--jobs", "1")
        self.assertEqual(played, self.json(*words, "--jobs", "4"))
        self.assertTrue(costs)
        for result in played, self.json("mistakes", ".", *SMALL):
            self.assertEqual({kind["kind"] for kind in result["kinds"]}, set(costs))
            for kind in result["kinds"]:
                self.assertEqual(kind["count"], len(costs[kind["kind"]]))
                self.assertAlmostEqual(kind["cost"], sum(costs[kind["kind"]]), 2)
                self.assertAlmostEqual(kind["examples"][0]["cost"], max(costs[kind["kind"]]), 2)

    def test_stalls_and_failures_cost_the_whole_game(self):
        for body, name in (CIRCLER, "stall"), ("assert calls < 3\n" + CIRCLER, "no-move"):
            words = "--game", "snake", "--size", "6x6", "--bot", self.bot(body), *PATIENT
            played = self.json("mistakes", *words, "--games", "2", "-o", name)
            self.write("bot.py", "open('started', 'w')")
            for result in played, self.json("mistakes", name):
                (kind,) = result["kinds"]
                self.assertEqual((kind["kind"], kind["cost_per_game"]), (name, 1))
        self.assertFalse((self.folder / "started").exists())

    def test_a_failure_at_the_first_move_counts(self):
        body = 'import os\nif not os.path.exists("ran"):\n    open("ran", "w")\n    sys.exit(3)\n'
        words = "--game", "snake", "--size", "6x6", "--bot", self.bot(body + CIRCLER), *PATIENT
        result = self.json("mistakes", *words, "--games", "2", "--jobs", "1", "-o", "examples")
        self.assertEqual([result[key] for key in ("games", "unfinished", "stalled")], [2, 1, 1])
        self.assertEqual({kind["kind"]: kind["cost"] for kind in result["kinds"]},
                         {"no-move": 1, "stall": 1})
        verdict = self.json("blame", "examples/gives-no-move-01.scenario")
        self.assertEqual(verdict["result"], "unfinished")
        self.assertRegex(verdict["reason"], "stopped at tick 0.*status 3")

    def test_a_loop_begins_at_the_same_tick_with_any_budget(self):
        self.cli("run", "--game", "pong", "--rules", "points=1", "--player", "1=predict",
                 "--player", "2=predict", "-o", "rally.scenario")
        (kind,) = self.json("mistakes", "rally.scenario")["kinds"]
        whole = self.json("blame", "rally.scenario")
        self.assertLess(whole["tick"], whole["loop"])
        self.assertEqual(kind["examples"][0]["tick"], whole["tick"])

    def test_bad_input(self):
        self.write("empty/notes.txt", "")
        self.refused("no .scenario file", "mistakes", "empty")
        self.refused("missing", "mistakes", "missing.scenario")
        self.refused("one file", "mistakes", "empty", "--player", "random")
        self.refused("no player 3", "mistakes", self.write("a.scenario", POCKET), "--seat", "3")
        self.refused("is a file", "mistakes", "a.scenario", "-o", "a.scenario")
        self.refused("which moves lose", "mistakes", "--game", "maze")
        self.refused("estimates", "hunt", "--game", "snake", "--keep", "all", "-o", "found")
        self.cli("mistakes", "--game", "snake", "--bot", self.bot("sys.exit(3)"), "--games", "2",
                 status=1)


class UnprovenTest(CliTest):
    def test_an_estimate_shrinks_into_a_proof(self):
        game = "--game", "tron", "--size", "11x11", "--player", "1=flood-fill", "--player"
        game += ("2=voronoi",)
        budget = "--budget", "2000000"
        for seed in "345":
            self.cli("run", *game, "--seed", seed, "-o", "lost.scenario")
            verdict = self.json("blame", "lost.scenario", *budget)
            self.assertEqual((verdict["result"], verdict["proven"]), ("mistake", False))
        tests = self.json("hunt", *game, *budget, "--seed", "3", "--games", "3", "-o", "found")
        self.assertGreaterEqual(len(tests["tests"]), 2)
        for test in tests["tests"]:
            self.assertEqual(test["basis"], "proven")
            self.cli("check", "found/" + test["file"], status=1)
        self.cli("check", "found", "--player", "expert")

    def test_estimates_are_kept_only_when_asked_for_and_say_so(self):
        words = ("hunt", "--game", "tron", "--size", "15x15", "--player", "1=script moves=U",
                 "--player", "2=voronoi", "--games", "1", "--budget", "1000", "-o", "found")
        self.assertEqual(self.json(*words)["unproven"], 1)
        (test,) = self.json(*words, "--keep", "estimates")["tests"]
        self.assertEqual(test["basis"], "estimate")
        self.assertTrue(test["file"].endswith("-estimate-01.scenario"))
        text = self.read("found/" + test["file"])
        self.assertRegex(text, r"title: .*\(estimate\)")
        self.assertIn("note: An estimate, not a proof", text)
        self.cli("check", "found", status=1)

    def test_a_crash_in_a_lost_game_accepts_every_way_open(self):
        lost = "game: tron\nplayer 1: script moves=U\nboard:\n. 1 . #\n# # # #\n2 . . .\n"
        words = "hunt", self.write("lost.scenario", lost), "--games", "1", "-o", "found"
        self.assertEqual(self.json(*words)["blameless"], 1)
        self.cli(*words, "--keep", "estimates")
        self.assertIn("expect 1: move right or left",
                      self.read("found/crashes-with-a-way-open-estimate-01.scenario"))

    def test_a_stall_expects_the_games_own_goal(self):
        bot = "--bot", self.bot(CIRCLER), *PATIENT
        words = "hunt", "--game", "snake", "--size", "6x6", *bot, "--games", "1", "-o", "found"
        self.assertEqual(self.json(*words)["stalled"], 1)
        (test,) = self.json(*words, "--keep", "stalls")["tests"]
        self.assertEqual((test["basis"], test["file"]), ("stall", "stalls-01.scenario"))
        text = self.read("found/stalls-01.scenario")
        self.assertIn("expect 1: eat within 72", text)
        self.cli("check", "found", *bot, status=1)
        self.cli("check", "found", "--player", re.search("The agent “(.*)”", text)[1])

    def test_a_stall_that_nobody_could_leave_makes_no_test(self):
        walled = self.write("walled.scenario", "game: snake\nboard:\n> 1 # *\n. . # .\n")
        result = self.json("hunt", walled, "--bot", self.bot(CIRCLER), *PATIENT, "--games", "1",
                           "--keep", "stalls", "-o", "found")
        self.assertEqual((result["stalled"], result["tests"]), (1, []))


if __name__ == "__main__":
    tap.main()
