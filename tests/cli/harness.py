"""What the command line's tests share: a scratch folder, and a way to run plyglass-cli in it."""

import json
import os
import shlex
import signal
import subprocess
import sys
import tempfile
import textwrap
import time
import unittest
from collections.abc import Callable
from pathlib import Path
from typing import Any

BUILD = Path(os.environ["PLYGLASS_BUILD_DIR"])
SOURCE = Path(os.environ["PLYGLASS_SOURCE_DIR"])
CLI = str(BUILD / "src" / "cli" / "plyglass-cli")
PATIENCE_SECONDS = 120

Result = subprocess.CompletedProcess[str]

# Player 1 has 6 free cells to its left and 10 to its right, and the edge below.
ROOMS = """\
game: tron
board:
. . v . . . .
. . v . . # 2
. . 1 . . . .
"""


def _refuse_constant(name: str) -> None:
    raise ValueError(f"{name} is not JSON")


class CliTest(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def write(self, name: str, text: str) -> str:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text), encoding="utf-8")
        return name

    def read(self, name: str) -> str:
        return (self.folder / name).read_text(encoding="utf-8")

    def bot(self, body: str, name: str = "bot.py") -> str:
        """The command of a bot that runs `body` for each `request`; `calls` counts from 1."""
        loop = "import json, os, sys, time\nfor calls, line in enumerate(sys.stdin, 1):\n"
        body = "request = json.loads(line)\n" + textwrap.dedent(body)
        self.write(name, loop + textwrap.indent(body, "    ") + "\n")
        return shlex.join([sys.executable, "-Su", name])

    def cli(
        self, *words: str, status: int = 0, stdin: str = "", env: dict[str, str] | None = None
    ) -> Result:
        """Runs it, and asserts the exit status. Output that is not UTF-8 fails the test."""
        result = subprocess.run(
            [CLI, *words],
            cwd=self.folder,
            env={**os.environ, **(env or {})},
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            timeout=PATIENCE_SECONDS,
        )
        self.assertEqual(result.returncode, status, f"{words}\n{result.stdout}\n{result.stderr}")
        self.assertNotRegex(result.stderr, "Sanitizer|runtime error")
        return result

    def json(self, *words: str, **options: Any) -> Any:
        text = self.cli(*words, "--json", **options).stdout
        return json.loads(text, parse_constant=_refuse_constant)

    def refused(self, pattern: str, *words: str) -> None:
        """Asserts exit status 2, no results, and an error that matches `pattern`."""
        result = self.cli(*words, status=2)
        self.assertEqual(result.stdout, "")
        self.assertRegex(result.stderr, pattern)

    def wait_until(self, condition: Callable[[], bool]) -> None:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not condition():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.01)

    def interrupt(self, ready: Callable[[], bool], *words: str) -> Result:
        """Runs it until `ready()`, then presses Ctrl-C, which signals its whole process group."""
        with subprocess.Popen(
            [CLI, *words],
            cwd=self.folder,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            start_new_session=True,
        ) as process:
            deadline = time.monotonic() + PATIENCE_SECONDS
            while not ready() and process.poll() is None and time.monotonic() < deadline:
                time.sleep(0.01)
            os.killpg(process.pid, signal.SIGINT)
            stdout, stderr = process.communicate(timeout=PATIENCE_SECONDS)
        self.assertEqual(process.returncode, 130, stderr)
        return subprocess.CompletedProcess(words, process.returncode, stdout, stderr)
