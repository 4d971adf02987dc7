"""Battlesnake's files on the command line, and the verdicts on its games."""

import json
from pathlib import Path

import tap
from harness import CliTest

DATA = Path(__file__).resolve().parents[1] / "unit/battlesnake/data"


def snake(name, *cells, health=90):
    return {"id": name, "name": name, "health": health,
            "body": [{"x": x, "y": y} for x, y in cells]}


# The second snake is in the top right corner, heading up: only left is open.
OTHER, CORNERED = snake("a", (1, 1), (1, 0), (0, 0)), snake("b", (4, 4), (4, 3), (4, 2))
BOARD = {"width": 5, "height": 5, "food": [], "snakes": [OTHER, CORNERED]}
REQUEST = {"game": {"ruleset": {"name": "standard"}}, "turn": 7, "board": BOARD, "you": CORNERED}


class Files(CliTest):
    def test_a_request_is_about_you(self):
        self.write("r.json", json.dumps(REQUEST, indent=2))
        decision = self.json("explain", "r.json")
        self.assertEqual((decision["tick"], decision["move"]), (7, "left"))
        played = self.json("run", "r.json", "--player", "script moves=U")
        self.assertEqual([(each["outcome"], each["cause"]) for each in played["players"]],
                         [("won", None), ("lost", "wall-collision")])

    def test_conditions_count_rows_upward(self):
        self.write("r.json", json.dumps(REQUEST))
        self.assertEqual(self.json("run", "r.json", "--until", "x = 4 and y = 4")["ticks"], 7)

    def test_wrapped_tests_run_as_they_are(self):
        self.write("t/one.json", json.dumps({"state": REQUEST, "expected": ["left"]}))
        self.write("t/list.json", json.dumps([
            {"payload": REQUEST, "allowed_moves": ["left", "down"], "comment": "Corner\nagain"},
            {"payload": REQUEST, "allowed_moves": ["up"]}]))
        self.write("t/tester.json", json.dumps({"version": "1", "tests": [{
            "description": "By frame", "game": {"width": 5, "height": 5},
            "frames": [{"turn": 6, "snakes": [OTHER]}, {"turn": 7, **BOARD}],
            "frameToTest": 7, "snakeToTest": 1, "expectedResult": ["Left"]}]}))
        self.write("t/plain.json", json.dumps(REQUEST))
        self.write("t/package.json", '{"name": "snakes", "scripts": {}}')
        lines = self.cli("check", "t", status=1).stdout.splitlines()
        self.assertEqual([" ".join(line.split()) for line in lines if line[:4] in ("PASS", "FAIL")],
                         ["PASS t/list.json#1 (Corner again)", "FAIL t/list.json#2",
                          "PASS t/one.json", "PASS t/tester.json (By frame)"])
        self.assertIn("1 passed, 1 failed", self.cli("check", "t/list.json", status=1).stdout)
        self.cli("check", "t/list.json#1")
        self.refused("holds 2 positions.*#1", "explain", "t/list.json")
        self.refused("the last one in this file is #2", "explain", "t/list.json#3")

    def test_a_bots_log_is_a_game(self):
        requests = (DATA / "duel.jsonl").read_text().splitlines()[1:-1]
        end = json.dumps({**json.loads(requests[-1]), "turn": 63})
        self.write("log.jsonl", "\n".join([requests[0], *requests, requests[-1], end]))
        self.assertEqual(self.json("run", "log.jsonl")["ticks"], 62)

    def test_an_inferred_or_repeated_move_says_so(self):
        game = str(DATA / "four.jsonl")
        guess = self.json("explain", game, "--seat", "4")
        self.assertRegex(guess["warnings"][0], "turn 43.*was inferred. It is a guess")
        late = self.json("explain", game, "--seat", "3", "--tick", "12")
        self.assertIn("late or invalid", late["warnings"][0])
        self.assertFalse(self.json("explain", game, "--seat", "3", "--tick", "11").get("warnings"))

    def test_a_position_exports_as_a_request(self):
        self.write("r.json", json.dumps(REQUEST))
        self.cli("run", "r.json", "--ticks", "1", "--format", "battlesnake", "-o", "next.json")
        request = json.loads(self.read("next.json"))
        self.assertEqual(request["turn"], 8)
        self.assertEqual({key: request["you"][key] for key in CORNERED},
                         snake("b", (3, 4), (4, 4), (4, 3), health=89))

    def test_seats_are_counted(self):
        played = self.json("run", "--game", "battlesnake", "--seats", "8", "--ticks", "1")
        self.assertEqual(len(played["players"]), 8)
        self.refused("--seats.*1 to 8", "run", "--game", "battlesnake", "--seats", "9")


class Verdicts(CliTest):
    def blame(self, text):
        self.write("lost.scenario", "game: battlesnake\nspawn: 99\n" + text)
        verdict = self.json("blame", "lost.scenario", "--budget", "3000000")
        return [verdict[key] for key in ("result", "proven", "tick", "kind", "saving")]

    def test_a_head_to_head(self):
        self.assertEqual(self.blame("""board:
            . . . . . . . . .
            . . . . . . . . .
            . . . . . . . . .
            . . . . . . . . .
            > > 1 . . . 2 < <
            . . . . . . . . ^
            . . . . . . . . .
            . . . . . . . . .
            . . . . . . . . *
            moves 1: RR
            moves 2: LL
            """)[:4], ["mistake", True, 1, "head-to-head"])

    def test_a_trap_is_lost_where_it_is_entered(self):
        self.assertEqual(self.blame("""board:
            . . . . . . .
            . . . . . . *
            v < < < < < .
            > > v . . . .
            . . v . . . .
            . . v . . . .
            . . 1 . . . .
            stacked: 2
            moves: LLUURDL
            """), ["mistake", True, 0, "trapped", ["right"]])

    def test_starving_begins_when_the_food_is_out_of_reach(self):
        # The food is 3 moves away, and a step away from it makes that 4 and then more.
        self.assertEqual(self.blame("""board:
            . . . . . . .
            . . . . . . .
            > > 1 . . * .
            . . . . . . .
            . . . . . . .
            health: 4
            moves: RUUL
            """), ["mistake", True, 1, "starved", ["right"]])

    def test_the_engines_own_games(self):
        for name, seat, kind in ("solo", 1, "starved"), ("duel", 1, "head-to-head"):
            verdict = self.json("blame", str(DATA / f"{name}.jsonl"), "--seat", str(seat),
                                "--budget", "3000000")
            self.assertEqual((verdict["proven"], verdict["kind"]), (True, kind))


if __name__ == "__main__":
    tap.main()
