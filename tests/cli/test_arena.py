"""plyglass-cli arena."""

import csv
import xml.etree.ElementTree as ElementTree

import tap
from harness import CliTest

# Whoever sits in seat 1 loses at tick 3.
CORRIDORS = """\
game: tron
board:
> 1 . . # #
# # # # # #
> 2 . . . .
"""
TRON = ("--game", "tron", "--size", "7x7", "--player", "2=random")
COUNTS = ("games", "won", "lost", "drawn", "stalled", "mean_ticks", "distinct")


def counts(answer):
    return tuple(answer[key] for key in COUNTS)


def untimed(answer):
    if isinstance(answer, dict):
        return {key: untimed(value) for key, value in answer.items() if key != "ms_per_move"}
    return [untimed(value) for value in answer] if isinstance(answer, list) else answer


class Arena(CliTest):
    def setUp(self):
        super().setUp()
        self.corridors = self.write("corridors.scenario", CORRIDORS)

    def table(self, name, separator=","):
        self.assertTrue(self.read(name).startswith("\ufeff"))
        with open(self.folder / name, encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file, delimiter=separator))

    def test_walks_that_slip_are_never_repeats(self):
        # One move ends each game: in the goal 8 times in 10, and otherwise in a pit.
        maze = self.write("slip.scenario", "game: maze\nrules: slip=0.2\nboard:\n! .\n1 *\n! .\n")
        result = self.json("arena", maze, "--games", "2000")
        self.assertEqual(result["distinct"], 2000)
        self.assertAlmostEqual(result["win_rate"], 0.8, delta=0.035)

    def test_the_games_are_those_that_run_plays(self):
        games = [self.json("run", *TRON, "--seed", str(seed)) for seed in range(5, 13)]
        answer = self.json("arena", *TRON, "--seed", "5", "--games", "8")
        for outcome in ("won", "lost", "drawn", "stalled"):
            self.assertEqual(answer[outcome], sum(game["outcome"] == outcome for game in games))
        self.assertEqual(answer["mean_ticks"], sum(game["ticks"] for game in games) / 8)

    def test_swaps_and_repeats(self):
        answer = self.json("arena", self.corridors, "--games", "10", "--swap")
        self.assertEqual(counts(answer), (20, 10, 10, 0, 0, 3, 2))
        self.assertAlmostEqual(answer["win_rate_low"], 0.0945, places=4)
        result = self.cli("arena", self.corridors, "--games", "10")
        self.assertRegex(result.stdout, r"1 flood-fill +10 +1 +0 +10 +0 +0 +0.0% \(0.0 to 79.3\)")
        self.assertRegex(result.stderr, r"(?s)9 of the 10.*--opening")

    def test_many_boards(self):
        self.write("boards/a.scenario", CORRIDORS)
        self.write("boards/b.scenario", CORRIDORS.translate(str.maketrans("12", "21")))
        boards = self.json("arena", "boards", "--games", "3")["rows"][0]["boards"]
        self.assertEqual([(each["won"], each["lost"]) for each in boards], [(0, 3), (3, 0)])
        self.refused("differ in game", "arena", "boards", self.write("c", "game: pong"))

    def test_jobs_and_shards_change_nothing(self):
        plan = ("arena", *TRON, "--games", "25", "--swap", "--opening", "2")
        whole = untimed(self.json(*plan, "--jobs", "1"))
        self.assertEqual(untimed(self.json(*plan, "--jobs", "5")), whole)
        self.write("1.json", self.cli(*plan, "--shard", "1/2").stdout)
        self.cli(*plan, "--shard", "2/2", "-o", "2.json")
        self.assertEqual(untimed(self.json("arena", "--merge", "2.json", "1.json")), whole)
        self.assertIn("missing: 2", self.cli("arena", "--merge", "1.json").stderr)
        self.refused("twice", "arena", "--merge", "1.json", "2.json", "1.json")
        self.cli(*plan, "--seed", "2", "--shard", "2/2", "-o", "other.json")
        self.refused("another arena", "arena", "--merge", "1.json", "other.json")
        self.refused("not a whole shard", "arena", "--merge", self.write("empty", ""))

    def test_a_sweep_as_csv_and_chart(self):
        plan = ("arena", "--game", "pong", "--games", "4", "--sweep", "zone=1/2,5/6")
        rows = self.json(*plan, "-o", "a.csv", "-o", "a.svg")["rows"]
        self.cli(*plan, "-o", "b.csv", "--csv-separator", ";")
        for row, point, comma in zip(rows, self.table("a.csv"), self.table("b.csv", ";")):
            swept = row["players"][1]
            rate = swept["misses"] / (swept["misses"] + swept["returns"])
            self.assertEqual(swept["misses"], 4 * 5)
            self.assertAlmostEqual(float(point["miss_rate_2"]), rate, places=5)
            self.assertEqual(comma["miss_rate_2"], point["miss_rate_2"].replace(".", ","))
        self.assertEqual([line["zone"] for line in self.table("a.csv")], ["0.5", "0.833333"])
        self.assertTrue(ElementTree.fromstring(self.read("a.svg")).tag.endswith("svg"))

    def test_a_file_s_name_is_never_a_formula(self):
        self.cli("arena", self.write("=1+1", CORRIDORS), "--games", "2", "--games-csv", "a.csv")
        lines = [(line["board"], line["seed"], line["repeat"]) for line in self.table("a.csv")]
        self.assertEqual(lines, [("'=1+1", "1", "0"), ("'=1+1", "2", "1")])

    def test_a_round_robin_with_a_bot(self):
        bot = self.bot("print('right' if calls == 1 else 'up')")
        entrants = ("--entrant", "script moves=D", "--entrant", "flood-fill", "--entrant-bot", bot)
        answer = self.json("arena", self.corridors, "--games", "1", "--swap", *entrants)
        ranks = [(each["name"], each["won"]) for each in answer["standings"]]
        self.assertEqual(ranks, [("flood-fill", 4), (bot, 2), ("script moves=D", 0)])

    def test_a_crash_or_a_hang_costs_only_its_game(self):
        for fault in ("1 / 0", "time.sleep(999)"):
            with self.subTest(fault):
                (self.folder / "failed").unlink(missing_ok=True)
                bot = self.bot(
                    f"""
                    if calls == 2 and not os.path.exists("failed"):
                        open("failed", "w")
                        {fault}
                    print("right")
                    """
                )
                plan = (self.corridors, "--games", "3", "--jobs", "1", "--bot", f"2={bot}")
                answer = self.json("arena", *plan)
                self.assertEqual((answer["won"], answer["lost"]), (1, 2))
                self.assertEqual(answer["rows"][0]["players"][1]["forfeits"], 1)

    def test_ctrl_c_keeps_what_is_done(self):
        bot = self.bot(
            """
            with open("calls", "a") as file:
                file.write("x")
            if os.path.getsize("calls") > 2 * 3:
                open("stuck", "w")
                time.sleep(999)
            print("right")
            """
        )
        plan = (self.corridors, "--jobs", "1", "--bot", bot, "--timeout", "0", "-o", "a.csv")
        result = self.interrupt((self.folder / "stuck").exists, "arena", *plan)
        self.assertIn("2 of its 100 games", result.stderr)
        self.assertEqual(self.table("a.csv")[0]["games"], "2")

    def test_ctrl_c_before_any_result_leaves_the_old_file(self):
        bot = self.bot("open('stuck', 'w')\ntime.sleep(999)")
        plan = (self.corridors, "--bot", bot, "--timeout", "0", "-o", self.write("a.csv", "old"))
        self.interrupt((self.folder / "stuck").exists, "arena", *plan)
        self.assertEqual(self.read("a.csv"), "old")

    def test_lost_games_are_kept_with_the_bot_s_output(self):
        bot = self.bot("print('pid', os.getpid(), '\\nright')")
        plan = (self.corridors, "--games", "2", "--swap", "--bot", bot)
        self.cli("arena", *plan, "--keep-lost", "a")
        (kept,) = (self.folder / "a").iterdir()
        ending = self.json("run", str(kept))
        self.assertEqual((ending["ticks"], ending["outcome"]), (3, "lost"))
        self.assertIn("pid", self.json("explain", str(kept))["log"])

    def keep_lost(self, drawn_move):
        """What the bot was asked, by tick, in three games that are alike; and the kept game."""
        bot = self.bot(f"""
            with open('asked', 'a') as asked:
                asked.write('d' if request['draw'] else '-')
            drawn = {{'move': '{drawn_move}', 'draw': [{{'cells': [[0, 0]]}}]}}
            print(json.dumps(drawn if request['draw'] else {{'move': 'right'}}))
            """)
        self.cli("arena", self.corridors, "--games", "3", "--bot", bot, "--keep-lost", "a")
        (kept,) = (self.folder / "a").iterdir()
        self.assertIn("moves 1: 3R\n", kept.read_text())
        return self.read("asked"), kept.read_text()

    def test_drawings_are_asked_for_only_after_the_timed_games(self):
        asked, kept = self.keep_lost("right")
        self.assertEqual((asked, kept.count("cells")), ("-" * 9 + "ddd", 3))

    def test_drawings_of_another_game_are_not_kept(self):
        asked, kept = self.keep_lost("up")
        self.assertEqual((asked, kept.count("cells")), ("-" * 9 + "d", 0))

    def test_a_folder_stands_for_its_scenarios_or_else_its_maps(self):
        for name in "b.MAP", "a.txt", ".hidden.txt", "README.md":
            self.write(f"maps/{name}", "5 3\n#####\n#1 2#\n#####\n")
        plan = ("arena", "maps", "--games", "1")
        self.assertEqual(self.json(*plan)["drawn"], 2)
        self.write("maps/c.scenario", CORRIDORS)
        self.assertEqual(counts(self.json(*plan))[:3], (1, 0, 1))
        self.write("notes/README.md", "")
        self.refused("no scenario and no map", "arena", "notes")

    def test_a_lost_game_of_a_swap_names_the_loser_s_seat(self):
        board = self.write("b", CORRIDORS.translate(str.maketrans("12", "21")))
        self.cli("arena", board, "--games", "1", "--swap", "--keep-lost", "a")
        (kept,) = (self.folder / "a").iterdir()
        self.assertIn("--seat 2", self.cli("explain", str(kept)).stderr)

    def test_mistakes_are_refused_before_any_game(self):
        for pattern, *words in [
            (r"\.csv", "-o", "a.xlsx"),
            ("no folder", "-o", "nowhere/a.csv"),
            ("--csv-separator", "--csv-separator", "|"),
            ("--games", "--games", "0"),
            ("K/N", "--shard", "0/2"),
            ("depth=1..8", "--sweep", "depth"),
            ("from 2", "--entrant", "random"),
            ("twice", "--entrant", "random", "--entrant", "random"),
            ("plays nothing", "--merge", "--games", "2"),
        ]:
            with self.subTest(words):
                self.refused(pattern, "arena", self.corridors, *words)


if __name__ == "__main__":
    tap.main()
