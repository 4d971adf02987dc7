"""What plyglass-cli arena concludes: its sentence, Elo, verdict, test and ratings."""

import csv
import json
import math

import tap
from harness import CliTest
from test_arena import untimed

TRON = ("arena", "--game", "tron", "--size", "7x7", "--opening", "2")
GOOD = ("--player", "1=flood-fill", "--player", "2=random", "--swap")
BAD = ("--player", "1=random", "--player", "2=flood-fill", "--swap")
SNAKE = ("arena", "--game", "snake", "--size", "4x4", "--games", "20")
REPLY = {"move": "up", "params": [{"name": "depth", "default": 2, "min": 1, "max": 6}]}
# Whoever sits in seat 1 loses, so neither player is the stronger.
CORRIDORS = "game: tron\nboard:\n> 1 . . # #\n# # # # # #\n> 2 . . . .\n"


class Verdicts(CliTest):
    def test_elo_comes_from_the_pairs_of_games(self):
        answer = self.json(*TRON, *GOOD, "--games", "30", "--games-csv", "games.csv")
        games = list(csv.DictReader(self.read("games.csv").lstrip("\ufeff").splitlines()))
        halves = [{"lost": 0, "drawn": 1, "won": 2}[game["outcome"]] for game in games]
        pairs = [first + second for first, second in zip(halves[::2], halves[1::2])]
        self.assertEqual(answer["trials"], [pairs.count(quarters) for quarters in range(5)])
        share = sum(halves) / 120
        self.assertAlmostEqual(answer["elo"], 400 * math.log10(share / (1 - share)))
        self.assertTrue(0 < answer["elo_low"] < answer["elo"] < answer["elo_high"])
        self.assertEqual(answer["verdict"], "stronger")
        lines = self.cli(*TRON, *GOOD, "--games", "30").stdout.splitlines()
        self.assertEqual(lines[0], f"flood-fill is stronger than random: {share:.0%} of the "
                                   f"points, {answer['elo']:+.0f} Elo "
                                   f"({answer['elo_low']:+.0f} to {answer['elo_high']:+.0f}).")

    def test_the_exit_status(self):
        for players, games, requirement, status in (
                (GOOD, "20", "stronger", 0), (GOOD, "2", "stronger", 1), (BAD, "20", "stronger", 1),
                (GOOD, "2", "not-weaker", 0), (BAD, "20", "not-weaker", 1)):
            self.cli(*TRON, *players, "--games", games, "--require", requirement, status=status)

    def test_a_test_stops_at_the_same_game_on_any_number_of_cores(self):
        one, many = (self.json(*TRON, *GOOD, "--sprt", "0,50", "--jobs", jobs) for jobs in "17")
        self.assertEqual(untimed(one), untimed(many))
        self.assertEqual((one["verdict"], one["sprt"]["accepted"]), ("stronger", "elo1"))
        short = self.json(*TRON, *GOOD, "--sprt", "0,50", "--games", str(one["games"] // 2 - 1))
        self.assertEqual((short["verdict"], short["sprt"]["accepted"]), ("undecided", None))
        self.assertTrue(short["sprt"]["llr"] < math.log(19) <= one["sprt"]["llr"])
        self.assertEqual(self.json(*TRON, *BAD, "--sprt", "-50,0")["verdict"], "weaker")

    def test_repeats_and_seats_prove_nothing(self):
        board = self.write("corridors.scenario", CORRIDORS)
        self.assertIn("use --swap --opening 4", self.cli("arena", board).stdout)
        text = self.cli("arena", board, "--swap", "--sprt", "0,200", "--games", "50").stdout
        self.assertRegex(text, r"(?s)too few distinct games.*\(player 2\).*use --opening")
        answer = self.json("arena", board, "--swap")
        self.assertEqual([answer[key] for key in ("elo", "elo_low", "elo_high", "verdict")],
                         [0, -9999, 9999, "undecided"])

    def test_names_tell_the_players_apart(self):
        answer = self.json("arena", "--game", "snake", "--size", "4x4", "--games", "2",
                           "--entrant", "lookahead", "--entrant", "lookahead depth=1")
        self.assertRegex(answer["answer"], r"lookahead depth=\w+ is .* lookahead depth=1")

    def test_one_bot_is_named_by_its_values_or_its_folder(self):
        (self.folder / "old").mkdir()
        for name in ("bot.sh", "old/bot.sh"):
            self.write(name, f"while read -r line; do echo '{json.dumps(REPLY)}'; done\n")
        twice = (*TRON, "--games", "1", "--entrant-bot", "sh bot.sh", "--entrant-bot", "sh bot.sh")
        self.assertIn("sh bot.sh depth=3 is stronger than sh bot.sh depth=2.",
                      self.json(*twice, "--set", "1=depth=3")["answer"])
        self.assertIn("sh bot.sh is stronger than sh bot.sh (old).",
                      self.json(*twice, "--bot-dir", "2=old")["answer"])

    def test_mazes_are_compared_by_cost_on_the_same_seeds(self):
        # The mud on the short way costs more than going round it.
        muddy = self.write("mud.scenario", "game: maze\nboard:\n1 9 *\n. . .\n")
        answer = self.json("arena", muddy, "--entrant", "a-star", "--entrant", "bfs")
        self.assertEqual([row["mean_score"] for row in answer["rows"]], [4, 10])
        self.assertEqual(answer["trials"], [0, 0, 0, 0, 1])
        self.assertRegex(self.cli("arena", muddy).stdout, r"Cost\n.* 4\.0\n")

    def test_shards_give_the_same_verdict_even_without_scores(self):
        plan = (*SNAKE, "--entrant", "lookahead", "--entrant", "random")
        shards = [self.json(*plan, "--shard", f"{k}/2") for k in (1, 2)]
        names = [self.write(f"{k}.json", json.dumps(shard)) for k, shard in enumerate(shards)]
        merged = self.json("arena", "--merge", *names, "--require", "stronger")
        self.assertEqual(untimed(merged), untimed(self.json(*plan)))
        for k, shard in enumerate(shards):
            del shard["shard"]["scores"], shard["shard"]["rivals"]
            self.write(f"{k}.json", json.dumps(shard))
        self.assertRegex(self.cli("arena", "--merge", *names).stdout, r"(?s)is stronger.*no scores")

    def test_a_shard_is_signed_as_the_first_release_signed_it(self):
        shard = self.json(*TRON, "--swap", "--games", "10", "--shard", "1/2")["shard"]
        if self.cli("--version").stdout.split()[-1] == "0.1.0":
            self.assertIn("7072d57e2a1719bc059c69bef93edc458", shard["plan"])

    def test_ratings_expect_the_points_that_were_won(self):
        plan = (*TRON, "--swap", "--games", "12",
                *(word for name in ("random", "flood-fill", "voronoi")
                  for word in ("--entrant", name)))
        answer = self.json(*plan)
        ratings = {entrant["name"]: entrant["rating"] for entrant in answer["standings"]}
        against = {entrant["name"]: entrant["against"] for entrant in answer["standings"]}
        surplus = dict.fromkeys(ratings, 0)
        for row in answer["rows"]:
            names = [player["name"] for player in row["players"]]
            for one, other in (names, names[::-1]):
                expected = 1 / (1 + 10 ** ((ratings[other] - ratings[one]) / 400))
                surplus[one] += sum(row["trials"]) * (against[one][other] - expected)
        for zero in (sum(ratings.values()), *surplus.values()):
            self.assertAlmostEqual(zero, 0)
        self.assertRegex(self.cli(*plan).stdout, r"(?s)rated highest.*\n3 random .*% +–\n")

    def test_bad_requests_are_refused(self):
        for words, message in (
                ((*TRON, "--sprt", "5"), "two Elo"), ((*TRON, "--sprt", "5,0"), "the lower first"),
                ((*TRON, "--sprt", "0,0"), "two Elo"), ((*TRON, "--sprt", "0,nan"), "two Elo"),
                ((*TRON, "--sprt", "0,5", "--shard", "1/2"), "shards"),
                ((*TRON, "--require", "best"), "not-weaker"),
                ((*TRON, "--require", "stronger", "--shard", "1/2"), "--merge"),
                ((*SNAKE, "--require", "stronger"), "two players"),
                ((*SNAKE, "--sprt", "0,5"), "two players"),
                ((*SNAKE, "--player", "1=bfs", "--player", "2=random"), "--entrant")):
            self.refused(message, *words)


if __name__ == "__main__":
    tap.main()
