"""plyglass-cli explain."""

import sys

import tap
from harness import ROOMS, SOURCE, CliTest

# Player 1 goes left three times, and leaves the board.
LOST = ROOMS + "moves 1: LLL\nmoves 2: ULL\n"


class Explain(CliTest):
    def setUp(self):
        super().setUp()
        self.rooms = self.write("rooms.scenario", ROOMS)
        self.lost = self.write("lost.scenario", LOST)

    def test_an_option_that_was_cut_is_a_bound(self):
        slide = SOURCE / "data/examples/tron/21-alpha-beta-on-one-slide.scenario"
        answer = self.json("explain", slide)
        self.assertEqual([(option["score"], option.get("bound")) for option in answer["options"]],
                         [(0, None), (-22, "upper"), (-6, "upper")])
        deeper = self.json("explain", slide, "--player", "1=alpha-beta depth=3")
        self.assertEqual({option["score"] for option in deeper["options"]}, {0})
        self.assertFalse(deeper["tie"])

    def test_json(self):
        answer = self.json("explain", self.rooms)
        self.assertEqual((answer["move"], answer["nodes"]), ("right", 16))
        self.assertEqual(
            answer["options"],
            [
                {"move": "down", "score": 0, "fatal": True},
                {"move": "right", "score": 10, "fatal": False},
                {"move": "left", "score": 6, "fatal": False},
            ],
        )
        self.assertRegex(answer["reason"], r"10.*6")

    def test_text_has_board_table_and_sentence(self):
        out = self.cli("explain", "-", stdin=ROOMS).stdout
        self.assertRegex(out, r"(?s)\. \. 1 \. \. \. \..*> +Right +10")
        self.assertIn(self.json("explain", self.rooms)["reason"], out)

    def test_a_step_lists_the_frontier(self):
        maze = self.write("maze.scenario", "game: maze\nboard:\n. . .\n1 5 *\n")
        self.assertEqual(self.json("explain", maze, "--step", "4")["step"]["frontier"],
                         [{"x": 0, "y": 0, "key": 1 + 3}, {"x": 1, "y": 1, "key": 5 + 1}])
        self.assertIn("Frontier (2), by f: 0,0 (4) 1,1 (6)",
                      self.cli("explain", maze, "--step", "4").stdout)

    def test_no_score_is_null(self):
        options = self.json("explain", "--game", "pong", "--seat", "2")["options"]
        self.assertEqual([option["score"] for option in options], [None] * 3)

    def test_a_finished_game_gives_its_last_decision(self):
        answer = self.json("explain", self.lost)
        self.assertEqual((answer["tick"], answer["played"]), (2, "left"))

    def test_a_recording_that_went_another_way(self):
        answer = self.json("explain", self.lost, "--tick", "0")
        self.assertEqual((answer["move"], answer["played"]), ("right", "left"))

    def test_the_seat_is_the_one_tested(self):
        path = self.write("a.scenario", ROOMS + "expect 2: move up\n")
        self.assertEqual(self.json("explain", path)["seat"], 2)
        self.assertEqual(self.json("explain", path, "--seat", "1")["seat"], 1)

    def test_steps_run_from_nothing_known_to_the_final_scores(self):
        whole = self.json("explain", self.rooms)
        first = self.json("explain", self.rooms, "--step", "1")["step"]
        last = self.json("explain", self.rooms, "--step", str(whole["steps"]))["step"]
        self.assertIsNone(first["options"][1]["score"])
        self.assertEqual(last["options"], whole["options"])
        text = self.cli("explain", self.rooms, "--step", "1").stdout
        self.assertRegex(text, f"> +{first['line']} ")
        self.refused("--step", "explain", self.rooms, "--step", str(whole["steps"] + 1))

    def test_the_tree_and_its_values_at_each_step(self):
        bot = self.bot("""
            print(json.dumps({"move": "left", "steps": [{"node": 1}, {}], "tree": [
                {"move": "left", "score": 0.566, "values": {"α": -1e999}, "flags": ["upper"],
                 "updates": [{"step": 2, "values": {"α": 0.1, "visits": 16777216}}]},
                {"move": "up", "parent": 1, "player": 2, "score": 0.566, "note": "a sum"}]}))
            """)
        answer = self.json("explain", self.rooms, "--bot", bot, "--step", "1")
        root = {"id": 0, "parent": None, "move": None, "player": None}
        option = {"id": 1, "parent": 0, "move": "left", "player": 1}
        self.assertEqual(answer["tree"], [
            {**root, "score": 0.566},
            {**option, "score": 0.566, "flags": ["upper"],
             "values": {"alpha": 0.1, "visits": 16777216}},
            {"id": 2, "parent": 1, "move": "up", "player": 2, "score": 0.566, "note": "a sum"}])
        self.assertEqual((answer["step"]["node"], answer["step"]["tree_size"]), (1, 2))
        self.assertEqual(answer["step"]["tree"], [
            {**root, "score": None},
            {**option, "score": None, "values": {"alpha": -sys.float_info.max}}])
        self.assertNotIn("tree", self.json("explain", self.rooms, "--bot", self.bot("print('up')")))

    def test_a_large_tree_is_listed_by_whole_levels(self):
        bot = self.bot("""
            tree = [{"move": "up", "parent": (node - 1) // 3} for node in range(1, 29524)]
            print(json.dumps({"move": "left", "tree": tree}))
            """)
        answer = self.json("explain", self.rooms, "--bot", bot, "--timeout", "60000")
        self.assertEqual(answer["tree_size"], sum(3 ** depth for depth in range(10)))
        self.assertEqual(len(answer["tree"]), sum(3 ** depth for depth in range(9)))

    def test_places_that_are_not_there(self):
        self.refused("tick 0 to tick 3", "explain", self.lost, "--tick", "4")
        self.refused("no decision", "explain", self.lost, "--tick", "3")
        self.refused("--seat", "explain", self.rooms, "--seat", "3")
        self.refused("no player 3", "explain", self.rooms, "--player", "3=random")

    def test_a_human_is_replaced_with_a_notice(self):
        result = self.cli("explain", self.write("a.scenario", ROOMS + "player 1: human\n"))
        self.assertRegex(result.stderr, "human.*flood-fill")
        self.assertRegex(result.stdout, r"Right +10")

    def test_a_recorded_bot_is_replayed_and_a_given_one_is_asked(self):
        bot = self.bot("""print('hm\\n{"move": "left", "scores": {"left": 1.5}}')""")
        self.cli("run", self.rooms, "--bot", bot, "--ticks", "1", "-o", "game.scenario")
        (self.folder / "bot.py").unlink()
        answer = self.json("explain", "game.scenario")
        self.assertEqual((answer["tick"], answer["options"][2]["score"]), (0, 1.5))
        self.assertEqual(answer["log"].strip(), "hm")
        other = self.bot("print('right')")
        answer = self.json("explain", "game.scenario", "--tick", "0", "--bot", other)
        self.assertEqual((answer["move"], answer["played"]), ("right", "left"))
        self.refused("--bot 1=", "explain", "game.scenario", "--tick", "1")


tap.main()
