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

    def test_the_arena_counts_food_only_for_a_snake_that_plays_alone(self):
        head = "game: battlesnake\nrules: food-chance=0 minimum-food=0\n"
        self.write("alone.scenario", head + "player 1: script moves=RRRRR\n"
                   "board:\n> 1 * * .\n. . . . .\n. . . . .\n")
        self.assertRegex(self.cli("arena", "alone.scenario", "--games", "1", "--json").stdout,
                         r'"mean_score": ?2\b')
        duel = self.cli("arena", "--game", "battlesnake", "--games", "1", "--json").stdout
        self.assertNotIn("mean_score", duel)

    def test_a_bots_log_is_a_game(self):
        requests = (DATA / "duel.jsonl").read_text().splitlines()[1:-1]
        end = json.dumps({**json.loads(requests[-1]), "turn": 63})
        self.write("log.jsonl", "\n".join([requests[0], *requests, requests[-1], end]))
        self.assertEqual(self.json("run", "log.jsonl")["ticks"], 62)
        # The loser is sent no last position, but the same /end.
        you = json.loads(requests[-1])["you"]
        self.write("log.jsonl", "\n".join([*requests[:-1], end]))
        result = self.cli("run", "log.jsonl", "--json")
        self.assertEqual((you["name"], result.stderr), ("Ada", ""))
        self.assertEqual(json.loads(result.stdout)["players"][0]["cause"], "head-collision")

    def test_a_losers_untidy_log_is_its_lost_game(self):
        turns = [json.loads(line) for line in (DATA / "four.jsonl").read_text().splitlines()[1:-1]]
        frames = json.loads((DATA / "four.frames.json").read_text())["Frames"]
        dead = frames[-1]["Snakes"][1]
        lines = ["Running Battlesnake at http://127.0.0.1:8000 [debug: off]"]
        for turn in turns[:dead["Death"]["Turn"]]:
            you = next(each for each in turn["board"]["snakes"] if each["id"] == dead["ID"])
            lines += [f"12:00:01 [INFO] {json.dumps({**turn, 'you': you})}", '{"move": "up"}',
                      json.dumps({**REQUEST, "game": {"id": "other"}}), f"MOVE {turn['turn']}: up"]
        lines.append(json.dumps({**turns[-1], "turn": turns[-1]["turn"] + 1, "you": dead}))
        self.write("bot.log", "\n".join(lines))
        played = self.json("run", "bot.log#1", "--ticks", "0")
        self.assertEqual((played["ticks"], played["players"][1]["cause"]),
                         (dead["Death"]["Turn"], dead["Death"]["Cause"]))
        self.assertEqual(self.json("run", "bot.log#2", "--ticks", "0")["ticks"], 7)

    def test_a_past_turn_is_exported_and_played_on(self):
        original = (DATA / "royale.jsonl").read_text()
        self.write("g.jsonl", original)
        past = ("run", "g.jsonl", "--tick", "14")
        request = json.loads(self.cli(*past, "--ticks", "0", "--seat", "ada", "--format",
                                      "battlesnake", "-o", "-").stdout)
        theirs = json.loads(original.splitlines()[15])["board"]["snakes"]
        self.assertIn(("Ada", request["you"]["body"]), [(s["name"], s["body"]) for s in theirs])
        self.assertEqual(self.json(*past, "--ticks", "1", "--player", "1=voronoi",
                                   "--player", "2=voronoi")["ticks"], 15)
        self.assertIn("Player 2 is out", self.cli("run", "g.jsonl", "--format", "battlesnake",
                                                  "-o", "x.json").stderr)
        self.refused("would lose what it holds", "run", "g.jsonl", "-o", "g.jsonl")
        self.assertEqual(self.read("g.jsonl"), original)

    def test_a_folder_is_reviewed_for_one_name(self):
        for name in "royale.jsonl", "duel-v1.0.25.jsonl", "duel-v1.1.20.jsonl":
            self.write(f"games/{name}", (DATA / name).read_text())
        review = ("mistakes", "games", "--budget", "1000")
        winners = [json.loads(path.read_text().splitlines()[-1])["winnerName"]
                   for path in (self.folder / "games").iterdir()]
        self.assertEqual(self.json(*review, "--seat", "Bo")["won"], winners.count("Bo"))
        self.assertIn("different names", self.cli(*review).stderr)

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

    def test_food_that_plays_no_part_is_no_bad_luck(self):
        # Up looks safe for 3 turns, but snake 2 is sure to close the tunnel's far end in time.
        walls = "\n".join("1 . 1 . . . ." if 0 < row < 7 else ". . . . . . ." for row in range(9))
        board = """board:
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . . 2 . .
            . . . . ^ . 3
            . . . . ^ . ^
            > 1 . . ^ . ^
            ^ . . . ^ . .
            """
        self.write("lost.scenario", f"game: battlesnake\nrules: hazard-damage=100\n{board}\n"
                   f"hazards:\n{walls}\nspawn: 1 food 6,8\nspawn: 99\n"
                   "moves 1: 7U\nmoves 2: 4U3L\nmoves 3: ULURULU\n")
        verdict = self.json("blame", "lost.scenario", "--budget", "3000000")
        self.assertEqual((verdict["result"], verdict["tick"]), ("mistake", 0))

    def test_hazards_that_close_in_are_bad_luck(self):
        self.write("lost.scenario", "game: battlesnake\nrules: hazard-damage=100\nboard:\n"
                   ". . . .\n> 1 . .\n. . . *\nspawn: 1 hazard 0,0-3,2\nmoves: RR\n")
        verdict = self.json("blame", "lost.scenario", "--budget", "3000000")
        self.assertEqual((verdict["result"], verdict["tick"]), ("unlucky", 0))

    def test_the_engines_own_games(self):
        for name, seat, kind in ("solo", 1, "starved"), ("duel", 1, "head-to-head"):
            verdict = self.json("blame", str(DATA / f"{name}.jsonl"), "--seat", str(seat),
                                "--budget", "3000000")
            self.assertEqual((verdict["proven"], verdict["kind"]), (True, kind))


if __name__ == "__main__":
    tap.main()
