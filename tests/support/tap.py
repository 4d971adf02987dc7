"""Runs a file's unittest cases and prints TAP, for Meson. End the file with `tap.main()`.

Arguments narrow the run: `test_check.py junit` runs the tests whose name holds "junit".
"""

import sys
import unittest
from collections.abc import Iterator


def _flatten(suite: unittest.TestSuite) -> Iterator[unittest.TestCase]:
    for test in suite:
        if isinstance(test, unittest.TestSuite):
            yield from _flatten(test)
        else:
            yield test


class _TapResult(unittest.TestResult):
    """One line a test, however many subtests it has."""

    def __init__(self) -> None:
        super().__init__()
        self.count = 0
        self.has_failed = False

    def _line(self, passed: bool, name: str, directive: str = "") -> None:
        self.count += 1
        name = name.removeprefix("__main__.").replace("#", "\\#")
        print(f"{'ok' if passed else 'not ok'} {self.count} {name}{directive}", flush=True)

    def _report(self, name: str) -> None:
        problems = self.errors + self.failures
        for test, traceback in problems:
            # Of a failed TAP program, Meson shows the standard error alone.
            print(test, traceback, sep="\n", file=sys.stderr, flush=True)
        directive = f" # SKIP {self.skipped[0][1]}" if self.skipped and not problems else ""
        self._line(not problems, name, directive)
        self.has_failed = self.has_failed or bool(problems)
        for seen in (self.errors, self.failures, self.skipped):
            seen.clear()

    def report_fixtures(self) -> None:
        """What setUpClass and its kin raise comes between tests."""
        outside = self.errors + self.failures + self.skipped
        if outside:
            self._report(outside[0][0].id())

    def startTest(self, test: unittest.TestCase) -> None:
        self.report_fixtures()
        super().startTest(test)

    def stopTest(self, test: unittest.TestCase) -> None:
        super().stopTest(test)
        self._report(test.id())


def main() -> None:
    words = sys.argv[1:]
    found = _flatten(unittest.defaultTestLoader.loadTestsFromModule(sys.modules["__main__"]))
    chosen = [test for test in found if not words or any(word in test.id() for word in words)]
    result = _TapResult()
    unittest.TestSuite(chosen).run(result)
    result.report_fixtures()
    print(f"1..{result.count}")
    sys.exit(1 if result.has_failed or not chosen else 0)
