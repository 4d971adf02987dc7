"""plyglass-cli run."""

import tap
from harness import ROOMS, CliTest

# Player 1 has two ticks to live, and player 2 has four.
CORRIDORS = """\
game: tron
board:
> 1 . . # #
# # # # # #
> 2 . . . .
"""
SNAKE = ("--game", "snake", "--size", "5x5")


class Run(CliTest):
    def setUp(self):
        super().setUp()
        self.corridors = self.write("corridors.scenario", CORRIDORS)

    def ending(self, *words, **options):
        answer = self.json("run", *words, **options)
        return answer["ticks"], answer["outcome"]

    def test_to_the_end(self):
        self.assertEqual(self.ending(self.corridors), (3, "lost"))
        self.assertEqual(self.ending(self.corridors, "--seat", "2"), (3, "lost"))
        self.assertIn("Player 2 won", self.cli("run", self.corridors).stdout)

    def test_ticks_are_counted_from_the_start_and_played_from_the_end(self):
        self.assertEqual(self.ending(self.corridors, "--ticks", "1", "-o", "a"), (1, "running"))
        self.assertEqual(self.ending("a", "--ticks", "1"), (2, "running"))
        self.assertEqual(self.ending("a", "--ticks", "0"), (1, "running"))
        self.assertEqual(self.ending("a", "--ticks", "99", "-o", "a"), (3, "lost"))
        self.assertEqual(self.ending("a"), (3, "lost"))

    def test_a_game_in_two_parts_is_the_same_game(self):
        whole = self.cli("run", *SNAKE, "--seed", "7", "-o", "-").stdout
        part = self.cli("run", *SNAKE, "--seed", "7", "--ticks", "20", "-o", "-").stdout
        self.assertEqual(self.cli("run", "-", "-o", "-", stdin=part).stdout, whole)
        self.assertNotEqual(self.cli("run", *SNAKE, "--seed", "8", "-o", "-").stdout, whole)

    def test_the_seed_overrides_the_file_s(self):
        path = self.write("a.scenario", "game: tron\nsize: 9x9\nseed: 3\n")
        self.assertEqual(
            self.cli("run", path, "--seed", "5").stdout,
            self.cli("run", "--game", "tron", "--size", "9x9", "--seed", "5").stdout,
        )

    def test_until(self):
        for condition, ticks, met in [
            ("tick >= 2", 2, True),
            ("options < 1", 2, True),
            ("death", 3, True),
            ("nodes = 1", 1, True),
            ("forced", 0, True),
            ("tick > 9", 3, False),
        ]:
            with self.subTest(condition):
                answer = self.json("run", self.corridors, "--until", condition)
                self.assertEqual((answer["ticks"], answer["condition_met"]), (ticks, met))
        self.refused("--until: .*length", "run", *SNAKE, "--until", "lenght > 4")

    def test_until_moves_on_from_where_it_last_stopped(self):
        self.assertEqual(self.ending(*SNAKE, "--until", "apple", "-o", "a")[0], 1)
        self.assertEqual(self.json("run", "a", "--until", "apple")["players"][0]["score"], 2)

    def test_until_asks_a_bot_once_a_tick(self):
        bot = self.bot("assert calls == request['tick'] + 1\nprint('right')")
        self.assertEqual(self.ending(self.corridors, "--bot", bot, "--until", "nodes > 5")[0], 3)

    def test_outdated_expectations_become_comments(self):
        path = self.write("a.scenario", ROOMS + "expect: move right\n")
        self.assertEqual(self.cli("run", path, "--ticks", "0", "-o", "same").stderr, "")
        self.cli("check", "same")
        self.assertIn("comments", self.cli("run", path, "--ticks", "1", "-o", path).stderr)
        self.assertRegex(self.read(path), r"(?m)^//.*move right")
        self.assertNotRegex(self.read(path), r"(?m)^expect")

    def test_the_game_is_saved_when_a_bot_fails(self):
        bot = self.bot("assert calls < 3, 'oops'\nprint('right')")
        result = self.cli("run", self.corridors, "--bot", bot, "-o", "a", status=1)
        self.assertIn("oops", result.stderr)
        self.refused("--bot 1=", "run", "a")
        self.assertEqual(self.ending("a", "--ticks", "0"), (2, "running"))

    def test_the_game_is_saved_on_ctrl_c(self):
        bot = self.bot("calls < 2 or (open('stuck', 'w'), time.sleep(999))\nprint('right')")
        words = ("run", self.corridors, "--bot", bot, "--timeout", "0", "-o", "a")
        self.interrupt((self.folder / "stuck").exists, *words)
        self.assertEqual(self.ending("a", "--ticks", "0"), (1, "running"))

    def test_a_position_goes_out_as_a_2010_map_and_comes_back(self):
        self.cli("run", self.corridors, "--ticks", "1", "--format", "tron2010", "-o", "map.txt")
        self.assertEqual(self.read("map.txt"), "6 3\n##1 ##\n######\n##2   \n")
        self.assertEqual(self.ending("map.txt"), (2, "lost"))

    def test_a_bad_output_is_refused_before_playing(self):
        self.refused("no folder", "run", self.corridors, "-o", "nowhere/a")
        self.refused("is a folder", "run", self.corridors, "-o", ".")
        self.refused("--format", "run", self.corridors, "-o", "a", "--format", "xml")


tap.main()
