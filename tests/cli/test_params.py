"""A bot's parameters, its own times and folder, and the line that ends its game."""

import json
from collections import defaultdict

import tap
from harness import ROOMS, SOURCE, CliTest

PATIENT = ("--timeout", "60000")
TRON = ("--game", "tron", "--size", "5x5", *PATIENT)
WAY = [{"name": "way", "default": "left", "choices": ["left", "right"]},
       {"name": "depth", "default": 2, "min": 1, "max": 6}]


class Spied(CliTest):
    def spy(self, name="bot.py", after_end="continue", **members):
        """A bot that logs every line, and goes its `way` whenever that is safe."""
        return self.bot(f"""\
            with open(f"{{os.getpid()}}.{name}.log", "a") as log:
                log.write(line)
            if "end" in request:
                {after_end}
            way = request.get("params", {{}}).get("way", "left")
            move = way if way in request["safe"] else (request["safe"] + ["up"])[0]
            print(json.dumps({{"move": move, **{members!r}}}))
            """, name)

    def heard(self, name="bot.py"):
        """The lines that each process got since the last call, the longest list first."""
        processes = []
        for path in self.folder.glob(f"*.{name}.log"):
            processes.append([json.loads(line) for line in path.read_text().splitlines()])
            path.unlink()
        return sorted(processes, key=lambda lines: (len(lines), "params" in lines[0]), reverse=True)


class Parameters(Spied):
    def setUp(self):
        super().setUp()
        self.rooms = self.write("rooms.scenario", ROOMS)

    def sent(self, params, *settings):
        self.cli("run", *TRON, "--ticks", "2", "--bot", self.spy(params=params), *settings)
        return self.heard()[0][-1].get("params")

    def test_a_bot_that_declares_nothing_gains_only_the_timeout(self):
        self.cli("run", *TRON, "--ticks", "2", "--bot", self.spy())
        (requests,) = self.heard()
        self.assertEqual([list(request)[-4:] for request in requests],
                         [["options", "safe", "timeout", "draw"]] * 2)

    def test_a_value_holds_from_the_first_move(self):
        words = ("explain", self.rooms, *PATIENT, "--bot", self.spy(params=WAY))
        self.assertEqual(self.json(*words)["move"], "left")
        self.heard()
        self.assertEqual(self.json(*words, "--set", "1=way=right")["move"], "right")
        (played,), (rehearsed,) = self.heard()
        self.assertEqual(played["params"], {"way": "right", "depth": 2})
        self.assertNotIn("params", rehearsed)

    def test_each_form_of_declaration(self):
        keyed = {"maxDepth": {"default": 2, "range": [1, 6]}, "w": 2 ** 0.5, "prune": True, "n": 7,
                 "order": ["as given", 'Best, "first" é'], "beam": {"choices": [4, 8.5]},
                 "rate": {"default": 1, "min": 0, "max": 1, "type": "decimal"}}
        self.assertEqual(self.sent(keyed), {"maxDepth": 2, "w": 2 ** 0.5, "prune": True, "n": 7,
                                            "order": "as given", "beam": 4, "rate": 1})
        typed = "MAXDEPTH=6 w=-5000 prune=false n=-3 order=best---first--é beam=8.5 rate=0.0000025"
        sent = self.sent(keyed, "--set", typed)
        self.assertEqual(sent, {"maxDepth": 6, "w": -5000, "prune": False, "n": -3, "beam": 8.5,
                                "order": 'Best, "first" é', "rate": 0.0000025})
        self.assertEqual([type(sent[name]) for name in ("w", "n", "prune")], [float, int, bool])

    def test_a_bad_declaration_is_dropped_with_a_warning(self):
        wrong = [({"default": 1}, "needs a “name”"), (3, "must be an object"),
                 ({"name": "DEPTH", "default": 1}, "same name"),
                 ({"name": "a", "default": 9, "range": [1, 6]}, "which is 1 to 6"),
                 ({"name": "b", "default": 1, "min": 3, "max": 1}, "lower one first"),
                 ({"name": "c", "default": "x"}, "list of “choices”"),
                 ({"name": "d", "default": "x", "choices": ["y"]}, "among its choices"),
                 ({"name": "e", "choices": ["y", "Y"]}, "“y” twice"),
                 ({"name": "f", "choices": [[]]}, "Each choice")]
        params = WAY + [entry for entry, _ in wrong]
        told = self.json("explain", self.rooms, *PATIENT, "--bot", self.spy(params=params))
        self.assertEqual(len(told["warnings"]), len(wrong))
        for index, (warning, (_, cause)) in enumerate(zip(told["warnings"], wrong), len(WAY)):
            self.assertRegex(warning, rf"“params\[{index}\]” was left out\..*{cause}")
        self.assertEqual(self.sent(params), {"way": "left", "depth": 2})
        self.assertEqual(len(self.sent({f"p{i}": i for i in range(9)})), 8)

    def test_an_echo_of_the_values_declares_nothing(self):
        bot = self.bot(f"""\
            params = request.get("params", {WAY})
            print(json.dumps({{"move": request["safe"][0], "params": params}}))
            assert calls == 1 or request["params"] == {{"way": "left", "depth": 2}}
            """)
        self.cli("run", *TRON, "--ticks", "4", "--bot", bot)

    def test_a_wrong_value_is_refused_by_every_command(self):
        bot = ("--bot", self.spy(params=WAY))
        for command in ("run", "explain", "arena", "diff", "hunt -o x", "diagnose --as voronoi"):
            self.refused("depth cannot be “9”; it takes 1 to 6",
                         *command.split(), *TRON, *bot, "--set", "depth=9")
        test = self.write("test.scenario", ROOMS + "expect: move right\n")
        self.cli("check", test, *PATIENT, *bot, "--set", "way=right")
        self.cli("check", test, *PATIENT, *bot, "--set", "way=up", status=2)
        self.refused("did you mean depth", "run", *TRON, *bot, "--set", "1=dept=3")
        self.refused("depth cannot be “7”", "arena", *TRON, *bot, "--sweep", "depth=5..7")
        self.refused("reaches no bot", "arena", *TRON, "--entrant", "random",
                     "--entrant-bot", bot[1], "--set", "2=depth=3")
        self.refused("declares no parameters", "run", *TRON, "--bot", self.spy(), "--set", "a=1")

    def test_set_is_for_agents_too(self):
        small = ("run", "--game", "tron", "--size", "5x5")
        wanted = self.cli(*small, "--player", "2=minimax depth=1").stdout
        self.assertIn("player 2: minimax depth=1", self.read(self.save(
            *small, "--player", "2=minimax", "--set", "depth=1")))
        played = self.cli(*small, "--player", "2=minimax", "--set", "2=depth=1").stdout
        self.assertEqual(played, wanted)
        self.refused("flood-fill: there is no setting “depth”", *small, "--set", "depth=1")

    def save(self, *words):
        self.cli(*words, "-o", "game.scenario")
        return "game.scenario"

    def test_one_bot_in_two_seats_and_in_a_sweep(self):
        bot = self.spy(params=WAY)
        arena = ("arena", *TRON, "--games", "2", "--bot", f"1={bot}", "--bot", f"2={bot}")
        told = self.cli(*arena, "--set", "2=way=right", "--sweep", "1=depth=3,4", "--json").stdout
        for name in ("depth=3", "depth=4", "way=right"):
            self.assertIn(f"bot.py {name}", told)
        games = defaultdict(int)
        for requests in self.heard():
            (values,) = {json.dumps(request.get("params")) for request in requests}
            games[requests[0]["you"], values] += len(requests) > 1
        self.assertEqual({key: count for key, count in games.items() if count},
                         {(1, '{"way": "left", "depth": 3}'): 2,
                          (1, '{"way": "left", "depth": 4}'): 2,
                          (2, '{"way": "right", "depth": 2}'): 4})

    def test_a_crash_in_one_game_leaves_the_others_their_values(self):
        bot = self.bot(f"""\
            if "params" not in request:
                print(json.dumps({{"move": "up", "params": {WAY}}}))
                continue
            assert request["params"]["depth"] == 5 and calls == request["tick"] + 1, "lost"
            assert request["tick"] < 2 or request["you"] == 1, "planned"
            print((request["safe"] + ["up"])[0])
            """)
        self.cli("arena", *TRON, "--games", "4", "--swap", "--opening", "0", "-j", "4", "--bot",
                 bot, "--set", "depth=5", "--keep-lost", "lost")
        games = [path.read_text() for path in self.folder.glob("lost/*.scenario")]
        self.assertEqual(sum("AssertionError: planned" in game for game in games), 4)
        self.assertFalse([game for game in games if "Error: lost" in game])

    def test_a_recording_keeps_the_values_in_the_lowest_format(self):
        run = ("run", self.rooms, *PATIENT, "--bot", self.spy(params=WAY))
        self.assertRegex(self.read(self.save(*run)), r"(?s)^plyglass 1\n.*player 1: bot\n")
        game = self.save(*run, "--set", "way=right")
        self.assertRegex(self.read(game), r"(?s)^plyglass 3\n.*player 1: bot way=right\n")
        (self.folder / "bot.py").unlink()
        self.assertEqual(self.json("explain", game, "--tick", "0")["move"], "right")
        sample = str(SOURCE / "tests/scenarios/format-3-bot-settings.scenario")
        for tick, player in (("1", "bot depth=1"), ("2", "bot depth=3 order=best-first")):
            self.assertIn(f"({player})", self.cli("explain", sample, "--tick", tick).stdout)


class TimesAndFolders(Spied):
    def test_each_bot_has_its_own(self):
        (self.folder / "two").mkdir()
        one, two = self.spy(), self.spy("other.py")
        (self.folder / "other.py").rename(self.folder / "two/other.py")
        self.cli("run", *TRON, "--ticks", "1", "--bot", f"1={one}", "--bot", f"2={two}",
                 "--timeout", "2=0", "--bot-dir", "2=two")
        self.assertEqual(self.heard()[0][0]["timeout"], 60000)
        (log,) = self.folder.glob("two/*.log")
        self.assertIsNone(json.loads(log.read_text())["timeout"])

    def test_a_timeout_names_the_option_that_helps(self):
        told = self.cli("run", *TRON, "--bot", "sleep 60", "--timeout", "20", "--start-timeout",
                        "30", status=1).stderr
        self.assertRegex(told, "within 50 ms.*--start-timeout")
        slow = self.bot("time.sleep(60 * (calls - 1))\nprint(request['safe'][0])")
        told = self.cli("run", *TRON, "--bot", slow, "--timeout", "1=20", "--start-timeout", "0",
                        status=1).stderr
        self.assertRegex(told, "within 20 ms.* --timeout")

    def test_an_option_that_reaches_no_bot_is_refused(self):
        for option in ("--timeout", "--start-timeout", "--bot-dir"):
            self.refused(f"{option} is for a bot, and player 2", "run", *TRON, option, "2=5")
        self.refused("“none” does not exist", "run", *TRON, "--bot", "x", "--bot-dir", "none")


class TheEnd(Spied):
    def ends(self):
        """The last line of each process, which must be the only one that is no request."""
        processes = self.heard()
        self.assertFalse([line for lines in processes for line in lines[:-1] if "end" in line])
        return [lines[-1] for lines in processes if "end" in lines[-1]]

    def test_only_a_bot_that_asked_is_told_and_its_answer_is_ignored(self):
        asks = self.spy(after_end="print('up\\nup'); continue", tell_end=True)
        bots = ("--bot", f"1={asks}", "--bot", f"2={self.spy('other.py')}")
        game = self.write("short.scenario", "game: tron\nboard:\n1 . . .\n# # # #\n2 . # #\n")
        self.cli("run", game, *PATIENT, *bots)
        (end,) = self.ends()
        self.assertEqual([end[key] for key in ("end", "outcome", "tick", "you")],
                         [True, "won", 2, 1])
        self.assertFalse([line for line in self.heard("other.py")[0] if "end" in line])
        self.cli("run", game, *PATIENT, *bots, "--ticks", "1")
        self.assertEqual(self.ends(), [])
        self.cli("arena", game, *PATIENT, *bots, "--games", "2", "--swap")
        self.assertEqual(sorted(end["outcome"] for end in self.ends()), ["lost"] * 2 + ["won"] * 2)
        test = self.write("test.scenario", self.read(game) + "expect: win\n")
        self.cli("check", test, *PATIENT, *bots)
        self.assertEqual(len(self.ends()), 1)
        self.cli("hunt", game, *PATIENT, *bots, "--games", "3", "-o", "found")
        self.assertEqual(len(self.ends()), 3)

    def test_a_win_by_forfeit_is_told(self):
        bots = ("--bot", self.spy(tell_end=True), "--bot", "2=false")
        self.cli("arena", *TRON, "--games", "1", *bots)
        self.assertEqual([end["outcome"] for end in self.ends()], ["won"])


tap.main()
