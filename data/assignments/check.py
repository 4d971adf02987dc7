#!/usr/bin/env python3
"""Runs the public tests on your bot. It needs Python 3.8 or later, and nothing else.

    python3 check.py                  tests bot.py
    python3 check.py java Bot.java    tests any other program
    python3 check.py --only 03        runs the tests whose names contain 03

Plyglass wrote each test's request, and the answers that pass, in tests.json.
"""

from __future__ import annotations

import argparse
import json
import os
import queue
import re
import shutil
import subprocess
import sys
import textwrap
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, Dict

Json = Dict[str, Any]

FOLDER = Path(__file__).resolve().parent
SUITE: Json = json.loads((FOLDER / "tests.json").read_text(encoding="utf-8"))
EXIT_SECONDS = 3
MAX_LINE_BYTES = 64 << 20


def _(text: str) -> str:
    return str(SUITE["translations"].get(text, text))


class Failure(Exception):
    """The bot gave no move."""


# Reading what a bot writes, as Plyglass does.


def read_object(text: str) -> Json | None:
    """An object that is not all valid JSON is read a member at a time, as far as its fault."""
    members: Json = {}
    rest = re.sub(r"(?<=:)\s*(-?)inf\b", r"\1Infinity", text[1:])
    rest = re.sub(r"(?<=:)\s*-?nan\b", "NaN", rest)
    with suppress(ValueError, RecursionError):
        while name := re.match(r'\s*,?\s*"([^"]*)"\s*:\s*', rest):
            members[name[1]], end = json.JSONDecoder().raw_decode(rest, name.end())
            rest = rest[end:]
    return members if "move" in members else None


def find_reply(line: str, moves: list[str]) -> tuple[Json | None, bool]:
    """The reply in a line, if there is one, and whether it has the line to itself."""
    if line.lower() in moves:
        return {"move": line}, True
    for start, _try in zip(re.finditer(r'\{ ?"', line if '"move"' in line else ""), range(8)):
        if reply := read_object(line[start.start():]):
            return reply, start.start() == 0
    return None, False


class Process:
    """One run of the bot. A thread serves each pipe, which works on every system."""

    def __init__(self, command: list[str], test: Json) -> None:
        self.test = test
        self.log: list[str] = []
        self.replies: queue.Queue[tuple[Json | None, bool]] = queue.Queue()
        variables = {"PYTHONHASHSEED": "0", "PYTHONIOENCODING": "utf-8", **os.environ}
        self.child = subprocess.Popen(command, env=variables, stdin=subprocess.PIPE,
                                      stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        self.threads = [
            threading.Thread(target=self.send, args=[self.child.stdin], daemon=True),
            threading.Thread(target=self.listen, args=[self.child.stdout, True], daemon=True),
            threading.Thread(target=self.listen, args=[self.child.stderr, False], daemon=True),
        ]
        for thread in self.threads:
            thread.start()

    def send(self, pipe: IO[bytes]) -> None:
        with suppress(OSError, ValueError):
            pipe.write(self.test["request"].encode())
            pipe.flush()

    def listen(self, pipe: IO[bytes], has_replies: bool) -> None:
        for data in iter(lambda: pipe.readline(MAX_LINE_BYTES), b""):
            line = data.decode("utf-8-sig", "replace").rstrip()
            reply, is_alone = find_reply(line.strip() if has_replies else "", self.test["moves"])
            if reply and self.replies.qsize() < 100:
                self.replies.put((reply, is_alone))
            if line and not is_alone:
                self.log.append(line[:200])
            if len(self.log) > 16:  # Java names an error first, and Python last.
                self.log[4:6] = ["..."]
        if has_replies:
            self.replies.put((None, True))

    def next_reply(self, seconds: float) -> Json | None:
        """None if the output ends, and queue.Empty if the time does."""
        deadline, fallback = time.monotonic() + seconds, None
        while True:
            try:
                reply, is_alone = self.replies.get(timeout=max(deadline - time.monotonic(), 0))
            except queue.Empty:
                if fallback:
                    return fallback
                raise
            if is_alone:
                return reply
            fallback = reply  # It follows other text, so one on a line of its own is preferred.
            deadline = min(deadline, time.monotonic() + SUITE["move_seconds"])

    def answer(self) -> Json:
        seconds = SUITE["start_seconds"] + SUITE["move_seconds"]
        try:
            reply = self.next_reply(seconds)
        except queue.Empty:
            self.child.kill()
            advice = _("End each reply with a newline, and flush the output.")
            raise Failure(_("The bot gave no move within {} s.").format(seconds), advice) from None
        if reply is None:
            self.close()
            status = self.child.returncode
            raise Failure(_("The bot ended with status {} before it answered.").format(status))
        return reply

    def answers_again(self, seconds: float) -> bool:
        with suppress(queue.Empty):
            return self.next_reply(seconds) is not None
        return False

    def close(self) -> None:
        self.threads[0].join(0.2)  # A pipe that is still being written cannot be closed.
        if self.child.stdin and not self.threads[0].is_alive():
            with suppress(OSError):
                self.child.stdin.close()
            with suppress(subprocess.TimeoutExpired):
                self.child.wait(EXIT_SECONDS)
        self.child.kill()
        self.child.wait()
        for thread in self.threads:
            thread.join(0.2)


def ask(command: list[str], test: Json, log: list[str], listen_seconds: float = 0) -> Json:
    """A second answer is a fault, unless it is only what a script prints as its input closes."""
    process = Process(command, test)
    try:
        reply = process.answer()
        answered = time.monotonic()
        if listen_seconds and process.answers_again(listen_seconds):
            advice = _("Print anything else to standard error.")
            raise Failure(_("The bot answered one position twice."), advice)
    finally:
        process.close()
        log[:] = process.log
    if not listen_seconds and process.answers_again(0):
        return ask(command, test, log, time.monotonic() - answered + 0.2)
    return reply


# Judging a reply.


def as_move(word: object) -> str:
    return str(word).strip().lower()


def as_number(value: object) -> float | None:
    return value if isinstance(value, (int, float)) and value == value else None


def scores_of(reply: Json, request: Json) -> dict[str, float]:
    """If it scores any option, those that are fatal score 0."""
    given = reply["scores"] if isinstance(reply.get("scores"), dict) else {}
    numbers = {as_move(move): as_number(score) for move, score in given.items()}
    scores = {move: n for move in request["options"] if (n := numbers.get(move)) is not None}
    fatal = [move for move in request["options"] if scores and move not in request["safe"]]
    return {**scores, **dict.fromkeys(fatal, 0)}


def judge(expected: Json, reply: Json, request: Json) -> tuple[bool, str]:
    """Whether the expectation is met, and what the bot did."""
    if expected["kind"] == "nodes":
        nodes = as_number(reply.get("nodes")) or 0
        if nodes < 1:
            return False, _("It reported no nodes.")
        return nodes < expected["nodes"] + 1, _("Nodes reported: {}.").format(nodes)
    if expected["kind"] == "score":
        move = expected["moves"][0]
        score = scores_of(reply, request).get(move)
        if score is None:
            return False, _("It gave {} no score.").format(move)
        is_near = abs(score - expected["score"]) <= SUITE["tolerance"]
        return is_near, _("It gave {} a score of {}.").format(move, round(score, 2))
    move = as_move(reply["move"])
    is_listed = move in expected["moves"]
    return is_listed == (expected["kind"] == "move"), _("It played {}.").format(move)


def find_faults(command: list[str], test: Json, log: list[str]) -> list[str]:
    try:
        reply = ask(command, test, log)
    except Failure as failure:
        return [" ".join(failure.args)]
    if as_move(reply["move"]) not in test["moves"]:
        moves = ", ".join(test["moves"])
        return [_("“{}” is not one of the moves {}.").format(reply["move"], moves)]
    faults = []
    for expected in test["expectations"]:
        is_met, happened = judge(expected, reply, json.loads(test["request"]))
        if not is_met:
            faults.append(_("Expected “{}”.").format(expected["text"]) + " " + happened)
    return faults


# The report.


def run_test(command: list[str], test: Json) -> bool:
    log: list[str] = []
    faults = find_faults(command, test, log)
    verdict = _("FAIL") if faults else _("PASS")
    print(f"{verdict:8}{test['name']}  {test['title']}", flush=True)
    if faults:
        you = _("You are player {}.").format(json.loads(test["request"])["you"])
        parts = [test["board"] + you, "\n".join(faults), textwrap.fill(test["note"], 76)]
        if log:
            parts.append("\n".join([_("It printed:"), *log]))
        print("", *(textwrap.indent(part, "    ") + "\n" for part in parts if part), sep="\n")
    return not faults


def list_the_rest(tests: list[Json]) -> None:
    if tests:
        print("\n" + _("These public tests count too, but only Plyglass can run them:"))
    for test in tests:
        print(" " * 8 + f"{test['name']}  {test['title']}")
        print(" " * 12 + _("It expects “{}”.").format(test["needs"]))
    if SUITE["n_hidden"]:
        print("\n" + _("Hidden tests that also count: {}.").format(SUITE["n_hidden"]))


def read_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=_("Runs the public tests on your bot."))
    parser.add_argument("--only", default="", help=_("run the tests whose names contain this"))
    parser.add_argument("command", nargs=argparse.REMAINDER,
                        help=_("the command that starts your bot, if it is not bot.py"))
    arguments = parser.parse_args()
    command = arguments.command = arguments.command or [sys.executable, str(FOLDER / "bot.py")]
    if not any(arguments.only in test["name"] for test in SUITE["tests"]):
        parser.error(_("No public test has “{}” in its name.").format(arguments.only))
    command[0] = shutil.which(command[0]) or command[0]
    return arguments


def main() -> int:
    for stream in sys.stdout, sys.stderr:  # A console may lack some of our characters.
        getattr(stream, "reconfigure")(errors="replace")
    arguments = read_arguments()
    tests = [test for test in SUITE["tests"] if arguments.only in test["name"]]
    try:
        passes = [run_test(arguments.command, test) for test in tests if "request" in test]
    except BrokenPipeError:  # What reads our output, such as `head`, has had enough.
        return 1
    except OSError as error:
        problem = _("“{}” cannot be started: {}.").format(arguments.command[0], error.strerror)
        print(problem, _("Write the command with no quotes around it."), file=sys.stderr)
        return 2
    list_the_rest([test for test in tests if "request" not in test])
    print("\n" + _("Tests passed here: {} of {}.").format(sum(passes), len(passes)))
    return 0 if all(passes) else 1


if __name__ == "__main__":
    sys.exit(main())
