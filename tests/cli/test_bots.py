"""new-bot, diff and serve; the Python kit; and what becomes of a bot's processes."""

import json
import os
import shlex
import shutil
import signal
import subprocess
import sys
from collections import Counter

import tap
from harness import CLI, ROOMS, SOURCE, CliTest

PATIENT = ("--timeout", "60000")
PYTHON = shlex.quote(sys.executable)

# Whole short games, under each rule that changes what the classic agent sees.
GAMES = {
    "tron": [("--size", "9x7"), ("--size", "8x8", "--seed", "5", "--seat", "2")],
    "snake": [
        ("--size", "4x3"),
        ("--size", "4x4", "--rules", "tail=solid start=random", "--ticks", "60"),
        ("--size", "3x2", "--rules", "start=random", "--seed", "3"),
    ],
    "pong": [
        ("--size", "50x40", "--rules", "ball-size=3", "--ticks", "200", "--seat", "1"),
        ("--size", "61x33", "--rules", "spin=3", "--ticks", "200", "--seat", "2"),
    ],
}
CLASSICS = {"tron": "flood-fill", "snake": "lookahead", "pong": "dead-zone"}


class Starters(CliTest):
    def check_language(self, language, tool):
        if not shutil.which(tool):
            self.skipTest(f"{tool} is not installed")
        path = os.path.dirname(CLI) + os.pathsep + os.environ["PATH"]
        for game, setups in GAMES.items():
            folder = f"my {game}"
            told = self.cli("new-bot", game, "--language", language, folder).stdout
            commands = [line for line in told.splitlines() if line.startswith("  ")]
            result = subprocess.run(
                ["sh", "-ec", "\n".join(commands) + " " + " ".join(PATIENT)],
                cwd=self.folder,
                env={**os.environ, "PATH": path},
                capture_output=True,
                text=True,
            )
            self.assertIn("3 passed, 0 failed", result.stdout, result.stderr)

            *interpreter, program = shlex.split(shlex.split(commands[-1])[-1])
            bot = shlex.join([*interpreter, f"{folder}/{program}"])
            for setup in setups:
                seat = setup[-1] if "--seat" in setup else "1"
                found = self.json(
                    "diff", "--game", game, *setup, "--bot", f"{seat}={bot}",
                    "--with", CLASSICS[game], "--ties", *PATIENT,
                )
                self.assertGreater(found["compared"], 5)

    def test_python_agrees_with_the_classics(self):
        self.check_language("python", "python3")

    def test_c_agrees_with_the_classics(self):
        self.check_language("c", "cc")

    def test_javascript_agrees_with_the_classics(self):
        self.check_language("javascript", "node")

    def test_nothing_is_overwritten(self):
        self.write("mine/plyglass.py", "precious")
        self.refused("plyglass.py exists already", "new-bot", "tron", "mine")
        self.assertEqual(os.listdir(self.folder / "mine"), ["plyglass.py"])
        self.assertEqual(self.read("mine/plyglass.py"), "precious")

    def test_bad_choices(self):
        self.refused("python", "new-bot", "tron", "--language", "pyton", "mine")
        self.refused("snake", "new-bot", "snak", "mine")
        self.refused("cannot be made", "new-bot", "tron", self.write("file", "") + "/mine")


class Kit(CliTest):
    BUFFERED = {"PYTHONUNBUFFERED": ""}

    def write_bot(self, body):
        shutil.copy(SOURCE / "data/starters/python/plyglass.py", self.folder)
        lines = ["from plyglass import *", "print('left')", "def decide(board, trace):"]
        lines += ["    " + line for line in body] + ["play(Board, decide)"]
        self.write("bot.py", "\n".join(lines))
        return f"{PYTHON} bot.py"

    def explain(self, body, *words):
        words = ("--bot", self.write_bot(body), *PATIENT, *words)
        return self.json("explain", "-", *words, stdin=ROOMS, env=self.BUFFERED)

    def test_print_is_never_a_move(self):
        found = self.explain(["print('up')", "print(board.head, end='')", "return 'right'"])
        self.assertEqual((found["move"], found["log"]), ("right", "left\nup\n(2, 2)"))

    def test_every_call_is_accepted(self):
        body = [
            "trace.code('one\\ntwo')",
            "trace.step(2, 'hm', option='left', enqueue={(0, 0)}, focus=board.head)",
            "trace.values(depth=3, worst=float('-inf'), none=float('nan'))",
            "trace.heat({(0, 0): 1, (1, 0): float('inf')}, numbers=True)",
            "trace.cells(board.free_neighbours(board.head), role='safe')",
            "trace.path([board.head, board.opponents[0]], dashed=True)",
            "trace.label((0, 0), 1.5); trace.zone(0, 0, 2, 2, text='z')",
            "trace.rescore(trace.node('up', trace.node('left'), player=2), 5, 'best')",
            "trace.score('left', 6)",
            "return 'left'",
        ]
        step = self.explain(body, "--step", "1")["step"]
        self.assertEqual((step["code"], step["remark"]), ("two", "hm"))
        self.assertEqual(step["variables"], {"depth": 3, "worst": -1e9})

    def test_a_node_changes_from_step_to_step(self):
        body = [
            "node = trace.node('left', ROOT, values={'alpha': float('-inf')})",
            "for visits in 1, 2, 3:",
            "    trace.step(node=ROOT if visits == 2 else node)",
            "    trace.rescore(node, 1 / 2 ** visits)",
            "    trace.update(node, visits=visits); trace.update(ROOT, visits=10 * visits)",
            "trace.update(0, visits=0); trace.rescore(0, 9); trace.note('Nowhere.', node=0)",
            "trace.note('Halved.', node=node)",
            "return 'left'",
        ]
        for visits in 1, 2, 3:
            found = self.explain(body, "--step", str(visits))
            root, node = found["step"]["tree"]
            self.assertEqual(found["step"]["node"], 0 if visits == 2 else 1)
            self.assertEqual(root["values"], {"visits": 10 * visits})
            self.assertEqual(node["values"], {"alpha": -sys.float_info.max, "visits": visits})
            self.assertEqual((node["score"], node["note"]), (1 / 2 ** visits, "Halved."))
            self.assertEqual(found["warnings"], [])

    def sent(self, body):
        """The reply as the recording keeps it."""
        self.cli("run", "-", "--bot", self.write_bot(body), *PATIENT, "--ticks", "1", "-o", "game",
                 stdin=ROOMS, env=self.BUFFERED)
        return json.loads(self.read("game").split("output 1: 0 ")[1].splitlines()[0])["reply"]

    def test_a_shape_goes_with_its_node(self):
        reply = self.sent(["trace.cells({(0, 0)}, node=trace.node('left'), role='safe')",
                           "trace.label((1, 1), 'x', node=0)", "return 'left'"])
        self.assertEqual(reply["tree"][0]["draw"], [{"cells": [[0, 0]], "role": "safe"}])
        self.assertNotIn("draw", reply)

    def test_the_drawings_of_nodes_go_before_the_tree(self):
        reply = self.sent(["node = trace.node('left', values={'visits': 2})",
                           "trace.label((1, 1), 'x' * 2 ** 25, node=node)", "return 'left'"])
        self.assertEqual(reply["tree"][0]["values"], {"visits": 2})
        self.assertRegex(reply["cut"], "^“draw” was cut from every node")

    def test_a_wrong_call_does_not_cost_the_move(self):
        body = [
            "import enum",
            "trace.path(None)",
            "trace.rescore(trace.node(), 1)",
            "ring = []; ring.append(ring); trace.legend('Ring', ring)",
            "trace.score(enum.Enum('Move', {'LEFT': 'left'}, type=str).LEFT, 6)",
            "return 'left'",
        ]
        found = self.explain(body)
        self.assertIn({"move": "left", "score": 6, "fatal": False}, found["options"])
        self.assertRegex("".join(found["warnings"]),
                         r"^A call of trace.path\(\).*NoneType.*trace.node.*“layers” was left out")

    def test_too_much_is_cut_rather_than_refused(self):
        body = ["for _ in range(5000): trace.step(remark='x' * 1000)", "return 'left'"]
        found = self.explain(body)
        self.assertEqual(found["move"], "left")
        self.assertRegex(found["warnings"][0], "“steps” was cut to [0-9]+ of its 5000 items")

    def count_levels(self, depth):
        """The kept nodes at each depth of a full tree of three moves, which is made depth first."""
        reply = self.sent([
            "def search(parent, depth):",
            "    for move in ('left', 'up', 'right') * (depth > 0):",
            "        search(trace.node(move, parent, score=1), depth - 1)",
            f"search(0, {depth})",
            "return 'left'",
        ])
        depths = {0: 0}
        for place, node in enumerate(reply["tree"], 1):
            depths[node.get("id", place)] = depths[node["parent"]] + 1
        return list(Counter(depths.values()).values())[1:], reply.get("cut")

    def test_a_large_tree_keeps_its_top_levels_and_best_lines(self):
        levels = [3 ** depth for depth in range(1, 10)]
        self.assertEqual(self.count_levels(9), (levels, None))
        kept, cut = self.count_levels(10)
        self.assertEqual(kept, levels + [3])
        self.assertRegex(cut, "cut to 29526 of its 88572 nodes")


class Diff(CliTest):
    def test_a_planted_bug_becomes_a_test(self):
        self.cli("new-bot", "tron", ".")
        right = self.read("bot.py")
        self.write("bot.py", right.replace("room[move] = len(region)", "room[move] = 1"))
        bot = ("--bot", f"{PYTHON} bot.py", *PATIENT)
        found = self.json("diff", "-", *bot, "-o", "bug.scenario", stdin=ROOMS, status=1)
        self.assertEqual((found["tick"], found["differences"]), (0, ["scores"]))
        self.assertIn("expect 1: score left 6", self.read("bug.scenario"))
        self.cli("check", "bug.scenario", *bot, status=1)
        self.write("bot.py", right)
        self.cli("check", "bug.scenario", *bot)

    def test_two_bots(self):
        old = self.bot("print('right')", "old.py")
        new = self.bot("print('up' if request['tick'] == 2 else 'right')", "new.py")
        words = ("diff", "--game", "tron", "--bot", new, "--with-bot", old, *PATIENT)
        self.assertRegex(self.cli(*words, status=1).stdout, "tick 2.\nIt chooses up, .* right")
        self.assertIn("all 2 decisions", self.cli(*words, "--ticks", "2").stdout)

    def test_a_tie_is_not_a_bug(self):
        words = ("diff", "--game", "tron", "--player", "script moves=U", "--ticks", "1")
        self.assertIn("1 tie differently, which is not a bug", self.cli(*words).stdout)
        self.assertEqual(self.json(*words, "--ties", status=1)["differences"], ["tie"])

    def test_a_move_that_was_cut_at_the_best_score_may_tie(self):
        # The board is its own mirror image, so down is as good as up, which alpha-beta tries first.
        row = ". . . . . . .\n"
        board = f"game: tron\nboard:\n{2 * row}> 1 # . . 2 <\n{2 * row}"
        words = ("diff", "-", "--player", "script moves=D", "--with", "alpha-beta", "--ticks", "1")
        self.assertIn("1 tie differently, which is not a bug", self.cli(*words, stdin=board).stdout)

    def test_a_recording_needs_no_program(self):
        bot = self.bot("print('left' if request['tick'] == 0 else 'up')")
        self.cli("run", "-", "--bot", bot, *PATIENT, "--ticks", "2", "-o", "game", stdin=ROOMS)
        found = self.json("diff", "game", status=1)
        self.assertEqual((found["player"]["move"], found["reference"]["move"]), ("left", "right"))


class Serve(CliTest):
    def test_both_protocols_play_the_same_game(self):
        words = ("run", "--game", "tron", "--size", "12x10", "--player", "2=random", *PATIENT)
        seated = self.cli(*words).stdout
        serve = f"1={shlex.quote(CLI)} serve flood-fill"
        self.assertEqual(self.cli(*words, "--bot", serve).stdout, seated)
        frames = "4 2\n#  2\n1   \n4 2\r\n#  #\r\n#1 2"
        answers = self.cli("serve", "--protocol", "tron2010", stdin=frames).stdout
        self.assertEqual(answers, "2\n2\n")

    def test_refusals(self):
        self.refused("cannot be served", "serve", "human")
        self.refused("depth", "serve", "lookahead", "depth=0")
        self.refused("from 0 to 10", "serve", "a-star", "weight=99")
        self.refused("tron2010", "serve", "--protocol", "tron201")
        cut = self.cli("serve", "--protocol", "tron2010", stdin="4 2\n#  2\n", status=2)
        self.assertIn("ended inside a position", cut.stderr)


class Processes(CliTest):
    FAMILY = """\
        import subprocess
        if calls == 1:
            child = subprocess.Popen(["sleep", "600"], start_new_session=True)
            open("pids.new", "w").write(f"{os.getpid()} {child.pid}")
            os.rename("pids.new", "pids")
        """

    def living(self):
        return [pid for pid in self.read("pids").split() if os.path.exists(f"/proc/{pid}")]

    def test_none_is_left_when_we_exit(self):
        bot = self.bot(self.FAMILY + "print('left'); time.sleep(600)")
        self.cli("explain", "-", "--bot", bot, *PATIENT, stdin=ROOMS)
        self.assertEqual(self.living(), [])

    def test_none_is_left_when_our_group_is_killed(self):
        words = ["run", "--game", "tron", "--timeout", "0"]
        words += ["--bot", self.bot(self.FAMILY + "time.sleep(600)")]
        with subprocess.Popen([CLI, *words], cwd=self.folder, start_new_session=True) as process:
            self.wait_until((self.folder / "pids").exists)
            os.killpg(process.pid, signal.SIGKILL)
        self.wait_until(lambda: not self.living())

    def test_the_input_closes_at_the_end(self):
        bot = "sh -c 'while read x; do echo left; done; echo bye; : > closed'"
        self.cli("run", "-", "--bot", bot, *PATIENT, stdin=ROOMS)
        self.assertTrue((self.folder / "closed").exists())

    def test_a_crash_keeps_its_traceback_and_the_game(self):
        bot = self.bot("print(['left'][calls - 1])")
        result = self.cli("run", "-", "--bot", bot, *PATIENT, "-o", "game", stdin=ROOMS, status=1)
        self.assertRegex(result.stderr, r"(?s)status 1.*bot.py\", line \d.*IndexError")
        self.assertIn("moves 1: L", self.read("game"))


tap.main()
