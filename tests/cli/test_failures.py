"""Nothing is lost and no failure is hidden, and a bot's slips do not cost it its move."""

import json
import shlex
import signal
import subprocess
import sys

import tap
from grading import GradeTest
from harness import CLI, PATIENCE_SECONDS, ROOMS, CliTest

PATIENT = ("--timeout", "60000")
# Right, up and down are all open.
UP = "game: tron\nboard:\n.......\n>1...#2\n.......\nexpect 1: move up\n"
CRASHES_THIRD = "assert calls != 3, 'stateful bug'\nprint(request['safe'][0])"


class Slips(CliTest):
    def explain(self, reply, *words):
        bot = self.bot(f"print(json.dumps({reply}))")
        return self.json("explain", "-", "--bot", bot, *PATIENT, *words, stdin=UP)

    def test_a_wrong_decoration_is_a_warning(self):
        found = self.explain("{'move': 'up', 'values': {'mode': 'attack'}, 'note': 'Kept.'}")
        self.assertEqual((found["move"], found["reason"]), ("up", "Kept."))
        self.assertEqual(found["warnings"], ["“values.mode” was left out. It must be a number."])

    def test_infinity_is_a_score_and_the_output_is_still_json(self):
        found = self.explain("{'move': 'up', 'scores': {'up': 3, 'down': float('-inf')}}")
        scores = {option["move"]: option["score"] for option in found["options"]}
        self.assertEqual(scores, {"right": None, "up": 3, "down": -sys.float_info.max})
        self.assertEqual(found["warnings"], [])

    def test_a_warning_is_printed_once_however_many_ticks_earn_it(self):
        bot = self.bot("print(json.dumps({'move': 'stay', 'draw': [{'path': [[-900, calls]]}]}))")
        result = self.cli("run", "--game", "pong", "--ticks", "30", "--bot", bot, *PATIENT)
        self.assertEqual(result.stderr.count("far off the board"), 1)


class SecondAnswers(CliTest):
    def check(self, bot, status):
        return self.cli("check", self.write("up.scenario", UP), "--bot", bot, status=status).stdout

    def test_every_command_refuses_one(self):
        bot = self.bot("print('right'); print('up')")
        self.assertRegex(self.check(bot, 1), "answered one position twice.*“up”")
        for command in "run", "explain":
            result = self.cli(command, "up.scenario", "--bot", bot, status=1)
            self.assertRegex(result.stderr, "answered one position twice.*“up”")

    def test_one_that_comes_after_some_thought(self):
        bot = self.bot("print('up'); time.sleep(0.2); print('right')")
        self.assertRegex(self.check(bot, 1), "answered one position twice.*“right”")

    def test_a_bot_that_has_fallen_a_tick_behind(self):
        """From tick 1 on, each answer passes for that of the next position."""
        bot = self.bot("""\
            if request["tick"] == 1:
                print("right")
            time.sleep(0.1)
            print("right")
            """)
        start = ("--game", "snake", "--size", "6x3", "--bot", bot, *PATIENT)
        self.assertIn("answered one position twice", self.cli("run", *start, status=1).stderr)
        self.assertEqual(self.json("arena", *start, "--games", "1")["forfeits"], 1)

    def test_a_move_when_the_input_closes_is_none(self):
        self.check("sh -c 'read x; echo up; read x; echo right'", 0)


class Records(CliTest):
    def test_a_crash_is_kept_at_its_tick_when_the_game_goes_on(self):
        bot = ("--bot", self.bot(CRASHES_THIRD), *PATIENT, "-o", "game.scenario")
        self.cli("run", "--game", "snake", *bot, status=1)
        self.cli("run", "game.scenario", *bot, status=1)
        failures = [line for line in self.read("game.scenario").splitlines() if "failure" in line]
        self.assertEqual([line.split()[:3] for line in failures],
                         [["failure", "1:", "2"], ["failure", "1:", "4"]])
        told = self.cli("explain", "game.scenario", "--tick", "2").stderr
        self.assertRegex(told, "(?s)failure at tick 2.*AssertionError: stateful bug")

    def test_a_timeout_is_kept_with_the_place_where_the_bot_was_stuck(self):
        bot = self.bot("time.sleep(600 * (calls - 1))\nprint(request['safe'][0])")
        self.cli("run", "--game", "snake", "--bot", bot, "--timeout", "300", "-o", "game", status=1)
        self.assertRegex(self.read("game"), r"failure 1: 1 .*timed out.*time.sleep\(600")

    def test_a_game_without_one_stays_in_the_first_format(self):
        self.cli("run", "-", "--bot", self.bot("print('left')"), "-o", "game", stdin=ROOMS)
        self.assertRegex(self.read("game"), "^plyglass 1\n")

    def test_the_arena_keeps_a_forfeit(self):
        self.cli("arena", "--game", "snake", "--games", "1", "--bot", self.bot(CRASHES_THIRD),
                 *PATIENT, "--keep-lost", "lost")
        [game] = (self.folder / "lost").iterdir()
        self.assertRegex(game.read_text(), "failure 1: 2 .*stateful bug")

    def test_the_arena_replaces_no_lost_game_that_was_annotated(self):
        words = ("arena", "--game", "snake", "--games", "1", "--player", "script",
                 "--keep-lost", ".")
        self.cli(*words)
        self.cli(*words)
        [game] = self.folder.iterdir()
        studied = game.read_text() + "bookmark: 0 Here!\n"
        game.write_text(studied)
        self.assertIn("saved beside it", self.cli(*words).stderr)
        self.cli(*words)
        self.assertEqual(game.read_text(), studied)
        self.assertEqual({path.name for path in self.folder.iterdir()},
                         {game.name, game.stem + "-2.scenario"})

    def hunt(self, body):
        self.command = self.bot(body)
        return self.json("hunt", "--game", "snake", "--size", "5x5", "--games", "3", "--bot",
                         self.command, *PATIENT, "-o", "found")

    def test_a_hunt_takes_a_crash_in_a_trap_as_a_loss(self):
        found = self.hunt("""\
            (x, y), (ax, ay) = request["players"][0]["body"][0], request["apple"]
            gain = {"up": y - ay, "down": ay - y, "left": x - ax, "right": ax - x}
            print(max(request["safe"], key=gain.get))""")
        self.assertEqual((found["failures"], found["forfeited"]), (3, 0))
        self.assertIn("ValueError: max()", found["failure"])
        self.assertTrue(found["tests"])

    def test_a_hunt_makes_a_test_of_a_crash(self):
        found = self.hunt("assert request['tick'] < 2\nprint(request['safe'][0])")
        self.assertEqual({(test["kind"], test["basis"]) for test in found["tests"]},
                         {("no-move", "failure")})
        self.assertIn("note: A failure to answer", self.read("found/gives-no-move-01.scenario"))
        self.cli("check", "found", "--bot", self.command, *PATIENT, status=1)
        self.cli("check", "found", "--bot", self.bot("print(request['safe'][0])"), *PATIENT)


class Endings(CliTest):
    def saver(self, seconds):
        script = f"while read x; do echo left; done; sleep {seconds}; echo done > table"
        return ("run", "-", "--bot", shlex.join(["sh", "-c", script]), *PATIENT)

    def test_a_bot_has_time_to_save_at_the_end(self):
        self.assertEqual(self.cli(*self.saver(0.6), stdin=ROOMS).stderr, "")
        self.assertEqual(self.read("table"), "done\n")

    def test_one_that_overstays_is_ended_with_a_notice(self):
        self.assertRegex(self.cli(*self.saver(600), stdin=ROOMS).stderr, "still running")

    def hang_up(self, handling):
        """The bot hangs up on us at its third request, and answers the rest once it has."""
        bot = self.bot("""\
            while calls == 3 and not os.path.exists("sent"):
                open("ready", "w").close()
                time.sleep(0.01)
            print("stay")""")
        words = [CLI, "run", "--game", "pong", "--bot", bot, *PATIENT, "-o", "game", "--ticks", "9"]
        process = subprocess.Popen(words, cwd=self.folder, stdout=subprocess.DEVNULL,
                                   stderr=subprocess.DEVNULL,
                                   preexec_fn=lambda: signal.signal(signal.SIGHUP, handling))
        self.addCleanup(process.kill)
        self.wait_until((self.folder / "ready").exists)
        process.send_signal(signal.SIGHUP)
        return process

    def test_a_hangup_saves_the_game(self):
        self.assertEqual(self.hang_up(signal.SIG_DFL).wait(PATIENCE_SECONDS), 130)
        self.assertIn("moves 1: 2S", self.read("game"))

    def test_a_hangup_under_nohup_changes_nothing(self):
        process = self.hang_up(signal.SIG_IGN)
        self.write("sent", "")
        self.assertEqual(process.wait(PATIENCE_SECONDS), 0)
        self.assertIn("moves 1: 9S", self.read("game"))

    def test_a_file_that_changed_during_the_run_is_kept(self):
        bot = self.bot("open('game.scenario', 'w').write('Edited.')\nprint('left')")
        self.write("game.scenario", ROOMS)
        result = self.cli("run", "game.scenario", "--bot", bot, "-o", "./game.scenario", status=2)
        self.assertIn("saved in ./game-2.scenario", result.stderr)
        self.assertEqual(self.read("game.scenario"), "Edited.")
        self.assertIn("moves 1: 3L", self.read("game-2.scenario"))


class Sameness(GradeTest):
    def test_a_set_has_one_order_in_every_command(self):
        """Each test expects the move that Python itself, with its seed at 0, would give."""
        pick = "print(min(request['safe'], key=lambda move: hash(move + str(request['tick']))))"
        self.submit("sets", pick)
        (self.folder / "tests/right.scenario").unlink()
        for tick in range(1, 9):
            request = json.dumps({"safe": ["up", "right", "down"], "tick": tick})
            move = subprocess.run(["/usr/bin/python3", "class/sets/bot.py"], cwd=self.folder,
                                  env={"PYTHONHASHSEED": "0"}, input=request, text=True,
                                  capture_output=True).stdout
            self.write(f"tests/{tick}.scenario", UP.replace("up\n", f"{move}tick: {tick}\n"))
        self.cli("check", "tests", "--bot", "/usr/bin/python3 -Su class/sets/bot.py", *PATIENT)
        self.assertEqual(self.passed(status=0), {"sets": 8})


tap.main()
