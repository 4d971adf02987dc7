"""plyglass-cli grade: marks, files, bad submissions and resuming."""

import os
import signal
import subprocess
import time
from html.parser import HTMLParser

import tap
from grading import GradeTest
from harness import CLI, PATIENCE_SECONDS, ROOMS

CORRIDOR = """\
game: snake
board:
> > 1 . . .
. . . . . *
expect: survive 6
"""


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.links, self.ids, self.text = [], [], set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.links += [value for name, value in attrs if name in ("href", "src")]
        self.ids |= {value for name, value in attrs if name == "id"}

    def handle_data(self, data):
        self.text += data


class Grade(GradeTest):
    def test_a_bad_submission_costs_only_its_own_row(self):
        self.write("tests/more/not-up.scenario", ROOMS + "expect: avoid up\n")
        self.submit("good", "print('right')")
        self.submit("half", "print('left')")
        self.submit("crashes", "1 / 0")
        self.submit("hangs", "time.sleep(60)")
        self.submit("floods", "while True: print('x' * 9999); time.sleep(0.001)")
        self.write("class/missing/main.py", "")
        self.write("class/late.txt", "")
        os.mkfifo(self.folder / "class/good/pipe")
        (self.folder / "class/link").symlink_to("good")
        rows = self.grade("--timeout", "1", "--jobs", "6")
        self.assertEqual([(name, row["passed"], row["total"]) for name, row in rows.items()],
                         [("crashes", "0", "2"), ("floods", "0", "2"), ("good", "2", "2"),
                          ("half", "1", "2"), ("hangs", "0", "2"), ("link", "0", "2"),
                          ("missing", "0", "2")])
        columns = "test more/not-up", "test right", "problem"
        self.assertEqual([rows["half"][column] for column in columns], ["1", "0", ""])
        for name, problem in [("crashes", "crashed"), ("hangs", "timed out"), ("link", "is a link"),
                              ("floods", "timed out"), ("missing", "no file bot.py")]:
            self.assertIn(problem, rows[name]["problem"])
        self.assertIn("1 file in class belongs to no submission, and is not graded: late.txt.",
                      self.said)
        self.assertIn("ZeroDivisionError", self.read("out-results/crashes/right.scenario"))
        self.assertLess(len(self.read("out.html")), 50_000)

    def test_names_and_output_stay_text(self):
        self.write("tests/b.scenario", ROOMS + "title: <i>Up</i>\nexpect: move up\n")
        self.write("tests/c.scenario", ROOMS + "expect: avoid left\n")
        names = ["Zoé d'Arc \"2\"; $x {}", "<script>&amp;", "two\nlines", "=1+1", "-x", "@a", "+3"]
        for name in names:
            self.submit(name, "print('right')")
        self.submit("loud", "sys.exit('<img src=//host/x>\\0')")
        rows = self.grade("--csv-separator", ";", separator=";")
        for name in names:
            self.assertEqual(rows["'" + name if name[0] in "=-@+" else name]["percent"], "66,7")
        page = Page(self.read("out.html"))
        self.assertFalse({"script", "img", "i", "link"} & set(page.tags))
        for text in [*names, "<i>Up</i>", "<img src=//host/x>"]:
            self.assertIn(text, page.text)
        for link in page.links:
            self.assertTrue(link.startswith("data:image/png") or link[1:] in page.ids, link)
        self.assertRegex(page.text, r"(?s)most often failed.*Up</i> b8 / 8.*c 1 / 8")
        # Seven share a mistake, and the three crashes share a board.
        self.assertEqual([page.tags.count(tag) for tag in ("article", "image", "use")], [4, 2, 2])

    def test_a_failure_replays_without_its_program(self):
        self.write("tests/corridor.scenario", CORRIDOR)
        self.submit("ann", """
            print("call", calls, file=sys.stderr)
            move = "left" if request["game"] == "tron" else "right"
            print(json.dumps({"move": move, "scores": {move: 7}, "note": "On we go"}))
        """)
        self.assertEqual(self.passed(), {"ann": 0})
        decision = self.json("explain", "out-results/ann/right.scenario", "--tick", "0")
        self.assertEqual((decision["move"], decision["reason"]), ("left", "On we go"))
        last = self.json("explain", "out-results/ann/corridor.scenario")
        self.assertEqual((last["tick"], last["log"].strip()), (3, "call 4"))
        self.assertIn("\ncursor: 3\n", self.read("out-results/ann/corridor.scenario"))
        self.assertNotIn("bot.py", self.read("out-results/ann/corridor.scenario"))

    def test_each_gets_the_first_command_whose_files_it_has(self):
        self.submit("python", "print('right')")
        self.write("class/python/my bot.sh", "read line; echo left")
        self.write("class/shell/my bot.sh", "read line; cat move.txt")
        self.write("class/shell/move.txt", "right\n")
        self.write("class/none/x", "")
        rows = self.grade("--command", "sh '{}/my bot.sh'", "--command", "no-such-ruby {}/bot.rb")
        self.assertEqual([row["passed"] for row in rows.values()], ["0", "1", "1"])
        self.assertIn("bot.py, my bot.sh or bot.rb", rows["none"]["problem"])

    def test_games_are_seeded_and_the_same_at_any_number_of_jobs(self):
        self.write("duel.scenario", "game: tron\nsize: 9x9\nplayer 2: flood-fill\n")
        self.submit("safe", "print((request['safe'] or ['up'])[0])")
        self.submit("crashes", "1 / 0")
        options = ["--games", "4", "--play", "duel.scenario", "--against", "script moves=U"]
        rows = self.grade(*options, "--jobs", "1")
        self.assertEqual((rows["crashes"]["duel lost"], rows["safe"]["script moves=u won"]),
                         ("4", "4"))
        games = [self.read(f"out-results/crashes/games/duel/seed-{seed}.scenario")
                 for seed in range(1, 5)]
        self.assertEqual(len({game.split("board:")[1] for game in games}), 4)
        files = self.read("out.csv"), self.read("out.html")
        self.grade(*options, "--jobs", "4", "--regrade")
        self.assertNotIn("kept", self.said)
        self.assertEqual((self.read("out.csv"), self.read("out.html")), files)

    def test_one_folder_may_hold_tests_submissions_and_results(self):
        self.submit("a", "print('left')")
        self.write("class/a/own.scenario", ROOMS + "expect: move left\n")
        for _ in range(2):
            result = self.cli("grade", ".", *self.words("-o", "-")[2:], status=1)
            self.assertEqual(result.stdout.splitlines()[1:], ["a,0,1,0,,0,a,,0,1,0,,,"])
            self.assertNotIn("skipped", result.stderr)
        self.refused("a folder of their own", *self.words("--results", "class"))

    def test_only_what_changed_is_run_again(self):
        self.write("tests/left.scenario", ROOMS + "expect: move left\n")
        self.submit("a", "print('right')")
        self.submit("b", "print('up')")
        self.assertEqual(self.passed(), {"a": 1, "b": 0})
        self.assertEqual(self.passed(), {"a": 1, "b": 0})
        self.assertIn("changed: 4.", self.said)
        self.submit("b", "print('right')")
        self.assertEqual(self.passed(), {"a": 1, "b": 1})
        self.assertIn("changed: 2.", self.said)
        self.assertFalse((self.folder / "out-results/b/right.scenario").exists())
        (self.folder / "out-results/b/left.scenario").unlink()
        self.grade()
        self.assertIn("changed: 3.", self.said)
        self.write("tests/left.scenario", ROOMS + "expect: avoid left\n")
        self.assertEqual(self.passed(status=0), {"a": 2, "b": 2})
        self.assertIn("changed: 2.", self.said)
        self.grade("--timeout", "2000", status=0)
        self.assertNotIn("kept", self.said)

    def test_a_shorter_failure_leaves_nothing_of_the_last(self):
        for log in "'long ' * 99", "''":
            self.submit("a", f"print({log}, file=sys.stderr); print('left')")
            self.grade()
        self.assertNotIn("long", self.read("out-results/a/right.scenario"))

    def test_it_resumes_after_an_interruption_and_after_a_kill(self):
        journal = self.folder / "out-results/.journal"

        def has_lines(count):
            return journal.exists() and journal.read_text().count("\n") >= count

        words = self.words("--jobs", "1", "--timeout", "100000")
        self.submit("a", "print('right')")
        self.submit("b", "time.sleep(100)")
        self.submit("c", "time.sleep(100)")
        self.assertIn("1 of 3", self.interrupt(lambda: has_lines(1), *words).stderr)
        self.assertFalse((self.folder / "out.csv").exists())
        self.submit("b", "print('left')")
        with subprocess.Popen([CLI, *words], cwd=self.folder, stderr=subprocess.DEVNULL,
                              env={**os.environ, "TMPDIR": str(self.folder)}) as process:
            deadline = time.monotonic() + PATIENCE_SECONDS
            while not has_lines(2) and time.monotonic() < deadline:
                time.sleep(0.01)
            try:
                self.refused("another grading", *words)
            finally:
                process.send_signal(signal.SIGKILL)
        journal.write_bytes(journal.read_bytes() + b"0" * 24 + b" ('torn\xff")
        self.submit("c", "print('right')")
        for kept in (2, 3):
            self.assertEqual(self.passed("--timeout", "100000"), {"a": 1, "b": 0, "c": 1})
            self.assertIn(f"changed: {kept}.", self.said)

    def test_mistakes_are_refused_before_anything_runs(self):
        self.refused("--submissions PATH", "grade", "tests")
        self.refused("class", *self.words())
        self.write("class/loose.py", "")
        self.refused("holds no submission", *self.words())
        self.submit("a", "print('right')")
        self.refused("“pyhton” was not found", *self.words(command="pyhton {}/bot.py"))
        self.refused("inside quotes", *self.words(command="sh '{}"))
        self.refused("--timeout", *self.words("--timeout", "0"))
        self.refused("nobody", *self.words("--against", "nobody"))
        self.write("tests/z.scenario", ROOMS + "player 2: bot\nexpect: win\n")
        self.refused("z: player 2 is a bot", *self.words())
        self.write("tests/z.scenario", "game: tron\nexpect: fly\n")
        self.refused("z.scenario:2:", *self.words())
        self.assertFalse((self.folder / "out.csv").exists())


tap.main()
