"""The checker in a student's zip gives the verdicts of `check`, with Python alone."""

import ast
import json
import os
import re
import shlex
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor

import tap
from harness import PATIENCE_SECONDS, ROOMS, SOURCE, CliTest

RIGHT = """'{"move":"right","scores":{"right":10,"left":6},"nodes":16}'"""

# What a bot does for each request, and how many of the four tests it then passes.
BOTS = {
    f"print({RIGHT})": 4,
    "print(' RIGHT ')": 2,
    "print('left')": 0,
    "print('up')": 1,
    "print('stay'); sys.exit()": 0,
    """print('{"move":"sideways"}')""": 0,
    """print('{"move":"Right","scores":{"LEFT":6.05,"right":"10"},"nodes":20.9}')""": 4,
    """print('{"move":"right","scores":{"left":6.06},"nodes":21}')""": 2,
    """print('{"move":"right","scores":{"left":6,"right":-inf},"nodes":3,}')""": 4,
    """print('{"move":"right","nodes":3,"note":"unclosed}')""": 3,
    "raise ValueError('é')": 0,
    "sys.exit()": 0,
    f"print({RIGHT}); os.abort()": 4,
    f"print(line, 'thinking\\n' * 9999, {RIGHT}, sep=''); print('up', file=sys.stderr)": 4,
    f"sys.stdout.buffer.write(b'\\xff\\n\\xef\\xbb\\xbf' + {RIGHT}.encode() + b'\\r\\n')": 4,
    f"print('best:', '{{\"move\":\"left\"}}'); print({RIGHT})": 4,
    "sys.stdout.write('right\\nleft\\n')": 0,
}

# Each of these makes both wait, so it takes one test alone.
SLOW_BOTS = {
    "pass": 0,
    "sys.stdin.read(); print('right')": 0,
    "print('right', end='')": 0,
    f"print('so', {RIGHT})": 1,
    "print('right'); sys.stdin.read(); print('left')": 1,
}


class Checker(CliTest):
    def hand_out(self, *words):
        self.cli("new-assignment", *words, "set")
        with zipfile.ZipFile(self.folder / "set" / "student.zip") as archive:
            archive.extractall(self.folder / "home")

    def hand_out_tests(self, *texts):
        for number, text in enumerate(texts):
            self.write(f"mine/{number}.scenario", text + "\n")
        self.hand_out("--from", "mine")

    def checker(self, *words, status=0, encoding="utf-8"):
        result = subprocess.run(
            [sys.executable, "-S", "home/set/check.py", *words], cwd=self.folder,
            env={**os.environ, "PYTHONIOENCODING": encoding}, capture_output=True,
            encoding=encoding, timeout=PATIENCE_SECONDS)
        self.assertEqual(result.returncode, status, result.stdout + result.stderr)
        return result.stdout + result.stderr

    def assert_same_verdicts(self, command, status):
        """Returns how many tests it passes."""
        output = self.checker(*shlex.split(command), status=status)
        ours = re.findall(r"^(PASS|FAIL) +(\S+)", output, re.M)
        paths = [f"home/set/tests/{name}.scenario" for _, name in ours]
        theirs = self.json("check", *paths, "--bot", command, status=status)["tests"]
        self.assertEqual([verdict == "PASS" for verdict, _ in ours],
                         [test["status"] == "passed" for test in theirs], output)
        return output.count("PASS")

    def assert_bots(self, bots, n_tests, n_at_once):
        def count(number, body):
            command = self.bot(body, f"bot{number}.py")
            return self.assert_same_verdicts(command, int(bots[body] < n_tests))

        with ThreadPoolExecutor(n_at_once) as pool:
            self.assertEqual(dict(zip(bots, pool.map(count, range(len(bots)), bots))), bots)

    def test_right_wrong_crashing_and_chatty_bots(self):
        self.hand_out_tests(*(f"{ROOMS}expect: {text}" for text in (
            "move right", "avoid left or down", "score left 6\nexpect: score down 0",
            "nodes at most 20")))
        self.assert_bots(BOTS, 4, 2)

    def test_silent_bots(self):
        self.hand_out_tests(f"{ROOMS}expect: move right")
        self.assert_bots(SLOW_BOTS, 1, len(SLOW_BOTS))

    def test_the_request_is_the_same_to_the_byte(self):
        self.hand_out_tests("game: tron\nsize: 9x9\nseed: 7\nexpect 2: move up",
                            "game: snake\nsize: 6x4\nmoves: 3R\nexpect: move down",
                            "game: pong\nexpect 2: move stay", "game: maze\nexpect: move up")
        bot = self.bot("open('heard', 'a').write(line); print('up')")
        self.assert_same_verdicts(bot, 1)
        lines = self.read("heard").splitlines()
        self.assertEqual((len(lines), lines[:4]), (8, lines[4:]))

    def test_a_ready_assignment(self):
        self.hand_out("maze-search")
        student = [sys.executable, "-S", str(SOURCE / "tests/cli/students.py"), "maze-search"]
        self.assertIn("NotImplementedError", self.checker("--only", "01", status=1))
        self.assertIn("Tests passed here: 8 of 8.", self.checker(*student))
        output = self.checker(*student, "breadth-first", status=1)
        self.assertIn("    1 9 5 *\n    . # # .\n", output)
        self.assertIn("Expected “move down”. It played right.", output)
        self.assertRegex(output, "only Plyglass can run them:\n +09-.*\n.*“behaves as a-star”")
        self.assertIn("cannot be started", self.checker("no-such-program", status=2))
        unread = subprocess.run(["sh", "-c", '"$0" -u home/*/check.py | true', sys.executable],
                                cwd=self.folder, capture_output=True, text=True)
        self.assertEqual(unread.stderr, "")

    def test_the_handouts_bot_in_c(self):
        self.hand_out_tests(f"{ROOMS}expect: avoid down\nexpect: nodes at most 1")
        source = re.search("(?s)```c\n(.*?)```", self.read("set/handout.md"))[1]
        self.write("home/set/bot.c", source)
        subprocess.run(["cc", "-o", "bot", "home/set/bot.c", "-lm"], cwd=self.folder, check=True)
        self.assertEqual(self.assert_same_verdicts("./bot", 0), 1)

    def test_it_names_the_tests_that_it_cannot_run(self):
        self.hand_out_tests(f"{ROOMS}expect: move right\nexpect: survive 3",
                            f"{ROOMS}expect: move right\nexpect 2: move up")
        self.assertRegex(self.checker(), "(?s)“survive 3”.*“move up”.*0 of 0")

    def test_french_on_an_old_console(self):
        self.hand_out("alpha-beta", "--language", "fr")
        bot = shlex.split(self.bot("print('α ≥ β'); print('up')"))
        self.assertIn("alpha ? bêta", self.checker(*bot, status=1, encoding="cp1252"))
        self.assertIn("Tests r?ussis ici", self.checker(*bot, status=1, encoding="ascii"))
        messages = json.loads(self.read("home/set/tests.json"))["translations"]
        self.assertEqual(len(messages), self.read("home/set/check.py").count('_("'))

    def test_it_uses_only_what_every_python_has(self):
        data = SOURCE / "data" / "assignments"
        for path in data.rglob("*.py"):
            ast.parse(path.read_text(encoding="utf-8"), feature_version=(3, 8))
        self.assertNotRegex((data / "check.py").read_text(encoding="utf-8"),
                            r"\b(select|selectors|signal|fcntl|resource|preexec_fn|killpg)\b")


tap.main()
