"""What the tests of `grade` share."""

import csv
import io
import subprocess
import textwrap

from harness import ROOMS, CliTest

PYTHON = "/usr/bin/python3 -Su {}/bot.py"


def why_no_sandbox():
    """Asks bubblewrap itself, so that a fault of ours cannot pass for a reason to skip."""
    try:
        result = subprocess.run(
            ["bwrap", "--unshare-all", "--unshare-user", "--disable-userns", "--ro-bind", "/", "/",
             "--proc", "/proc", "true"], capture_output=True, text=True)
    except FileNotFoundError:
        return "bubblewrap is not installed"
    return f"bubblewrap cannot run here: {result.stderr.strip()}" if result.returncode else None


NO_SANDBOX = why_no_sandbox()


class GradeTest(CliTest):
    def setUp(self):
        super().setUp()
        self.write("tests/right.scenario", ROOMS + "expect: move right\n")

    def submit(self, name, body):
        self.bot(body, f"class/{name}/bot.py")

    def words(self, *more, command=PYTHON):
        return ["grade", "tests", "--submissions", "class", "--command", command, "-o", "out.csv",
                *(["--no-sandbox"] if NO_SANDBOX else []), *more]

    def grade(self, *more, status=1, command=PYTHON, separator=",", env=None):
        """The rows by name. What it said is left in `self.said`."""
        self.said = self.cli(*self.words(*more, command=command), status=status, env=env).stderr
        text = self.read("out.csv")
        self.assertEqual(text[0], "\ufeff")
        rows = csv.DictReader(io.StringIO(text[1:]), delimiter=separator)
        return {row["submission"]: row for row in rows}

    def passed(self, *more, **options):
        return {name: int(row["passed"]) for name, row in self.grade(*more, **options).items()}

    def attempt(self, name, action):
        """A submission that passes if it can do `action`, and fails if the system refuses."""
        self.submit(name, "try:\n" + textwrap.indent(textwrap.dedent(action), "    ")
                    + "\n    print('right')\nexcept OSError:\n    print('left')")
