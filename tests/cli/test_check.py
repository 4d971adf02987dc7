"""plyglass-cli check."""

import re
import subprocess
import xml.etree.ElementTree as ElementTree

import tap
from harness import ROOMS, CliTest

PASSES = ROOMS + "expect: move right\nexpect: score left 6\nexpect: score right 10\n"
FAILS = ROOMS + "expect: move left\n"
TIED = """\
game: tron
board:
. . . . . . .
. > 1 . . 2 <
. . . . . . .
expect: move right
"""
AWKWARD = "<a> & \"b\" ]]> # TODO é \x1b[31m"


class Text(CliTest):
    def test_a_pass(self):
        result = self.cli("check", self.write("a.scenario", "title: Rooms\n" + PASSES))
        self.assertEqual(result.stdout, "PASS  a.scenario (Rooms)\n1 passed, 0 failed\n")
        self.assertEqual(result.stderr, "")

    def test_a_failure_shows_board_expected_actual_and_scores(self):
        out = self.cli("check", self.write("a.scenario", FAILS), status=1).stdout
        self.assertIn(". . 1 . . . .", out)
        self.assertRegex(out, r"a.scenario:6: Expected: .*left")
        self.assertRegex(out, r"What happened: .*right")
        self.assertRegex(out, r"> +Right +10 +chosen")
        self.assertRegex(out, r"Left +6\n")
        self.assertRegex(out, r"Down +0 +fatal")

    def test_a_limit_on_nodes(self):
        """Flood-fill counts the 6 cells of one room and the 10 of the other."""
        enough = self.write("a.scenario", ROOMS + "expect: nodes at most 16\n")
        self.cli("check", enough)
        out = self.cli("check", enough, "--bot", self.bot("print('right')"), status=1).stdout
        self.assertIn("reported no nodes", out)
        short = self.write("b.scenario", ROOMS + "expect: nodes at most 15\n")
        self.assertIn("searched 16 nodes", self.cli("check", short, status=1).stdout)
        wrong = self.write("c.scenario", ROOMS + "expect: nodes 9\n")
        self.refused("nodes at most 30", "run", wrong)

    def test_a_failure_in_play_shows_where_it_ended(self):
        path = self.write("a.scenario", ROOMS + "player 1: script moves=L\nexpect: survive 9\n")
        out = self.cli("check", path, status=1).stdout
        self.assertRegex(out, r"(?s)The position by then.*tick: 3.*1 < <")

    def test_a_pass_on_a_tie_says_so(self):
        self.assertIn("rests on a tie", self.cli("check", self.write("a.scenario", TIED)).stdout)
        wide = self.write("b.scenario", TIED.replace("move right", "move right or up or down"))
        self.assertNotIn("tie", self.cli("check", wide).stdout)

    def test_standard_input(self):
        self.assertIn("<stdin>:6:", self.cli("check", "-", stdin=FAILS, status=1).stdout)

    def test_another_player_can_fail_it(self):
        path = self.write("a.scenario", PASSES)
        self.cli("check", path, "--player", "script moves=L", status=1)
        self.cli("check", path, "--player", "2=script moves=L")

    def test_an_unnumbered_player_replaces_the_one_tested(self):
        path = self.write("a.scenario", ROOMS + "expect 2: move left\n")
        self.cli("check", path, status=1)
        self.cli("check", path, "--player", "script moves=L")


class Folders(CliTest):
    def test_a_bad_file_does_not_stop_the_rest(self):
        self.write("t/1.scenario", PASSES)
        self.write("t/2.scenario", "game: chess\n")
        self.write("t/deep/3.scenario", FAILS)
        result = self.cli("check", "t", "missing.scenario", status=2)
        self.assertRegex(result.stderr, r"(?m)^t/2.scenario:1: .*chess")
        self.assertIn("missing.scenario", result.stderr)
        self.assertIn("1 passed, 1 failed, 2 could not be run", result.stdout)

    def test_a_bad_option_is_reported_once(self):
        self.write("t/1.scenario", PASSES)
        self.write("t/2.scenario", PASSES)
        self.assertEqual(self.cli("check", "t", "--seed", "x", status=2).stderr.count("--seed"), 1)

    def test_a_board_among_tests_is_skipped(self):
        self.write("t/1.scenario", PASSES)
        self.write("t/2.scenario", ROOMS)
        self.assertIn("t/2.scenario: skipped", self.cli("check", "t").stderr)

    def test_nothing_to_check_is_bad_input(self):
        self.write("boards/1.scenario", ROOMS)
        (self.folder / "empty").mkdir()
        self.refused("nothing to check", "check", "boards")
        self.refused("expect", "check", "boards/1.scenario")
        self.refused("no .scenario file", "check", "empty")


class Formats(CliTest):
    def setUp(self):
        super().setUp()
        self.write("t/1.scenario", f"title: {AWKWARD}\n{FAILS}")
        self.write("t/2\nok 9 <&.scenario", TIED)
        self.write("t/3.scenario", ROOMS)
        self.write("t/4.scenario", "game: <chess>\n")

    def report(self, name):
        out = self.cli("check", "t", "--format", name, status=2).stdout
        self.assertNotIn("\x1b", out)
        return out

    def test_junit(self):
        suite = ElementTree.fromstring(self.report("junit")).find("testsuite")
        counts = [suite.get(key) for key in ("tests", "failures", "skipped", "errors")]
        self.assertEqual(counts, ["4", "1", "1", "1"])
        failed, tied, skipped, broken = suite
        self.assertTrue(failed.get("name").startswith(AWKWARD[:21]))
        self.assertIn(". . 1 . . . .", failed.find("failure").text)
        self.assertIn("tie", tied.find("system-out").text)
        self.assertIsNotNone(skipped.find("skipped"))
        self.assertIn("<chess>", broken.find("error").get("message"))
        for case in suite:  # all that both Ant's schema and Jenkins's allow
            self.assertEqual(set(case.keys()), {"name", "classname", "time"})

    def test_tap(self):
        lines = [line for line in self.report("tap").splitlines() if not line.startswith("#")]
        heads = [re.match(r"(not )?ok \d|1\.\.4$", line).group() for line in lines]
        self.assertEqual(heads, ["not ok 1", "ok 2", "ok 3", "not ok 4", "1..4"])
        directives = [re.findall(r"(?<!\\)# (\w+)", line) for line in lines]
        self.assertEqual(directives, [[], [], ["SKIP"], [], []])

    def test_tap_as_meson_reads_it(self):
        for name, text in ("a", FAILS), ("b", PASSES), ("c", ROOMS):
            for word in "# TODO", "#skip", "\\# todo":
                self.write(f"m/{name} {word}.scenario", f"title: Room {word} later\n{text}")
        out = self.cli("check", "m", "--format", "tap", status=1).stdout
        script = self.write("parse.py", """
            import sys
            from mesonbuild.mtest import TAPParser
            for event in TAPParser().parse(sys.stdin):
                if not isinstance(event, TAPParser.Plan):
                    print(event.result.name)
            """)
        results = subprocess.check_output(["meson", "runpython", script], cwd=self.folder,
                                          input=out, encoding="utf-8")
        self.assertEqual(results.split(), ["FAIL"] * 3 + ["OK"] * 3 + ["SKIP"] * 3)

    def test_json(self):
        tests = self.json("check", "t", status=2)["tests"]
        self.assertEqual([t["status"] for t in tests], ["failed", "passed", "skipped", "broken"])
        self.assertEqual([t["rests_on_tie"] for t in tests], [False, True, False, False])

    def test_text(self):
        self.assertIn(AWKWARD[:21], self.report("text"))


class Bots(CliTest):
    def setUp(self):
        super().setUp()
        self.test = self.write("t/1.scenario", ROOMS + "expect: move right\n")

    def test_each_test_and_each_repeat_has_a_new_process(self):
        self.write("t/2.scenario", ROOMS + "expect: move right\n")
        bot = self.bot("print('right' if calls == 1 else 'left')")
        self.cli("check", "t", "--bot", bot, "--repeat", "2")

    def test_repeats_expose_a_flaky_bot(self):
        bot = self.bot(
            """
            with open("runs", "a") as runs:
                runs.write("x")
            print("left" if os.path.getsize("runs") == 2 else "right")
            """
        )
        out = self.cli("check", self.test, "--bot", bot, "--repeat", "3", status=1).stdout
        self.assertIn("failed in 1 of 3 runs", out)

    def test_a_crash_fails_the_test_with_its_traceback(self):
        result = self.cli("check", self.test, "--bot", self.bot("1 / 0"), status=1)
        self.assertIn("ZeroDivisionError", result.stdout)

    def test_a_failure_shows_what_the_bot_printed(self):
        bot = self.bot("print('thinking')\nprint('left')")
        self.assertIn("thinking", self.cli("check", self.test, "--bot", bot, status=1).stdout)

    def test_a_missing_program_is_bad_input(self):
        self.refused("no-such-bot", "check", self.test, "--bot", "./no-such-bot")

    def test_a_recorded_bot_needs_its_program_only_if_it_is_asked(self):
        self.cli("check", self.write("a.scenario", PASSES + "player 2: bot\n"))
        asked = self.write("b.scenario", ROOMS + "player 2: bot\nexpect: survive 2\n")
        self.refused("--bot 2=", "check", asked)


tap.main()
