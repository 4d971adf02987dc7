"""Battlesnake bots, which are web servers: here, small ones on loopback."""

import csv
import json
import os
import shlex
import socket
import subprocess
import unittest
from collections import defaultdict
from pathlib import Path

import tap
from grading import NO_SANDBOX
from harness import SOURCE, CliTest

SERVER = SOURCE / "tests/support/web_bot.py"
PYTHON = ["/usr/bin/python3", "-S"]
# Player 1 is going right, which is its default move. Player 2 leaves the board at tick 21.
OPEN = "game: battlesnake\nplayer 2: script moves=" + "R" * 30 + "\nboard:\n" + "\n".join(
    row + " ." * (23 - len(row.split())) for row in ["> > 2", ".", ".", ".", "> > 1", "."]) + "\n"
PATIENT = ["--timeout", "60000"]


def is_running(pid):
    return Path(f"/proc/{pid}").exists()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class WebBotTest(CliTest):
    def setUp(self):
        super().setUp()
        self.write("open.scenario", OPEN)

    def command(self, code=""):
        return shlex.join([*PYTHON, str(SERVER), code])

    def started(self, code="", timeout=PATIENT):
        return ["--bot", self.command(code), "--protocol", "battlesnake", *timeout]

    def serve(self, code="", **variables):
        """The address of a server that runs until the test ends."""
        server = subprocess.Popen([*PYTHON, "-u", SERVER, code], cwd=self.folder, text=True,
                                  env={**os.environ, "PORT": "0", **variables},
                                  stdout=subprocess.PIPE)
        self.enterContext(server)
        self.addCleanup(server.kill)
        return "http://127.0.0.1:" + server.stdout.readline().split()[-1]

    def requests(self, path=None):
        """Those since the last call."""
        kept = [json.loads(line) for line in self.read("requests.jsonl").splitlines()]
        (self.folder / "requests.jsonl").unlink()
        return [request for request in kept if path in (None, request["path"])]

    def games(self):
        """For each id, its endpoints with their turns."""
        games = defaultdict(list)
        for request in self.requests():
            if body := request["body"]:
                games[body["game"]["id"]].append((request["path"], body["turn"]))
        return list(games.values())

    def assert_whole(self, game):
        first, count = game[0][1], len(game) - 2
        self.assertEqual(game[:-1], [("/start", first),
                                     *[("/move", first + turn) for turn in range(count)]])
        self.assertEqual(game[-1][0], "/end")


class Conversation(WebBotTest):
    def test_a_game_is_told_as_the_engine_tells_it(self):
        address = self.serve("reply = {'move': 'down', 'shout': f'turn {turn}'}")
        proxied = {"http_proxy": f"http://127.0.0.1:{free_port()}", "no_proxy": ""}
        self.cli("run", "open.scenario", "--bot", address + "/snake?key=a%20b", *PATIENT,
                 env=proxied)
        requests = self.requests()
        ends = ["", "/start", "/move", "/move", "/end"]
        self.assertEqual([request["path"] for request in requests],
                         [f"/snake{end}?key=a%20b" for end in ends])
        start, first, second, end = [request["body"] for request in requests[1:]]
        self.assertEqual([start["turn"], first["turn"], second["turn"], end["turn"]], [0, 0, 1, 2])
        self.assertEqual(first, {**start, "plyglass": first["plyglass"]})
        self.assertEqual(first["you"]["head"], {"x": 2, "y": 1})
        self.assertEqual([first["you"]["shout"], second["you"]["shout"]], ["", "turn 0"])
        self.assertEqual(end["you"]["head"], {"x": 2, "y": -1})
        self.assertNotIn(end["you"]["id"], [snake["id"] for snake in end["board"]["snakes"]])

    def test_bots_hear_each_other(self):
        code = "time.sleep(0.02); reply['shout'] = request['you']['id'] + str(turn) + 'é' * 300"
        address = self.serve(code)
        self.cli("run", "open.scenario", "--bot", f"1={address}", "--bot", f"2={address}",
                 "--ticks", "2", *PATIENT)
        moves = [request["body"] for request in self.requests("/move")]
        self.assertEqual(len({move["game"]["id"] for move in moves}), 2)
        for move in moves[2:]:
            for snake in move["board"]["snakes"]:
                self.assertEqual(snake["shout"], (snake["id"] + "0" + "é" * 300)[:256])
                self.assertGreaterEqual(int(snake["latency"]), 20)

    def test_the_timeout_is_told(self):
        address = self.serve()
        for options, told in [([], 500), (["--timeout", "750"], 750), (["--timeout", "0"], 500)]:
            self.cli("explain", "open.scenario", "--bot", address, *options)
            self.assertEqual(self.requests("/move")[0]["body"]["game"]["timeout"], told)

    def test_every_framing_works(self):
        for framing, connections in {"keep": 1, "chunked": 1, "close": 6, "drop": 6}.items():
            with self.subTest(framing):
                address = self.serve(FRAMING=framing)
                said = self.cli("run", "open.scenario", "--bot", address, "--ticks", "3", *PATIENT)
                self.assertEqual(said.stderr, "")
                requests = self.requests()
                self.assertEqual(len(requests), 6)
                self.assertEqual(len({request["peer"] for request in requests}), connections)

    def test_games_that_share_an_address_are_kept_apart(self):
        self.cli("arena", "--game", "battlesnake", "--size", "7x7", "--bot", self.serve(),
                 "--player", "2=random", "--games", "6", "--jobs", "3", *PATIENT)
        games = self.games()
        self.assertEqual(len(games), 6)
        for game in games:
            self.assert_whole(game)

    def test_asking_again_starts_another_game(self):
        """A bot that is given values is first asked with none, to learn what it takes."""
        address = self.serve("reply['params'] = {'depth': {'default': 1, 'min': 1, 'max': 3}}")
        self.cli("run", "open.scenario", "--bot", address, "--set", "depth=2", "--ticks", "2",
                 *PATIENT)
        games = sorted(self.games(), key=len)
        self.assertEqual([len(game) for game in games], [3, 4])
        for game in games:
            self.assert_whole(game)

    def test_a_position_out_of_order_starts_another_game(self):
        """Hunt plays games, and then asks about many positions that it has made smaller."""
        self.cli("hunt", "--game", "battlesnake", "--size", "7x7", "--bot", self.serve(),
                 "--games", "2", "--keep", "estimates", "-o", "found", *PATIENT)
        games = self.games()
        self.assertGreater(len(games), 2)
        for game in games:
            self.assert_whole(game)

    def test_an_interrupted_game_is_ended(self):
        address = self.serve("if turn == 1: open('stuck', 'w'); time.sleep(600)")
        self.interrupt((self.folder / "stuck").exists, "run", "open.scenario", "--bot", address,
                       "--timeout", "0")
        self.wait_until(lambda: '"/end"' in self.read("requests.jsonl"))
        self.assertEqual(self.games(), [[("/start", 0), ("/move", 0), ("/move", 1), ("/end", 1)]])


class Starting(WebBotTest):
    def test_each_tick_keeps_its_log(self):
        code = "print('out', turn); print('err', turn, file=sys.stderr); print('x' * 99999 * turn)"
        self.cli("run", "open.scenario", *self.started(code), "--ticks", "2", "-o", "game.scenario")
        first, second = [self.json("explain", "game.scenario", "--tick", tick)["log"]
                         for tick in "01"]
        self.assertLessEqual({"out 0", "err 0"}, set(first.splitlines()))
        self.assertIn("out 1", second)
        self.assertNotIn("out 0", second)

    def test_it_ends_with_all_that_it_started(self):
        code = ("import subprocess; reply['note'] = "
                "str(subprocess.Popen(['sleep', '600'], start_new_session=True).pid)")
        helper = self.json("explain", "open.scenario", *self.started(code))["reason"]
        last = self.requests()[-1]
        self.assertEqual(last["path"], "/end")
        self.assertFalse(is_running(last["pid"]) or is_running(int(helper)))

    def test_one_that_exits_is_started_again(self):
        code = "if turn == 1: print('last words'); os._exit(3)"
        said = self.cli("run", "open.scenario", *self.started(code), "--ticks", "3", "-o", "g")
        self.assertIn("default move. The bot exited with status 3", said.stderr)
        self.assertEqual(self.json("explain", "g", "--tick", "1")["log"], "last words")
        self.assertEqual(self.games()[1], [("/start", 2), ("/move", 2), ("/end", 2)])

    def fails(self, pattern, *options):
        result = self.cli("explain", "open.scenario", *options, status=1)
        self.assertRegex(result.stderr, pattern)

    def test_one_that_does_not_serve_is_quoted(self):
        web = ["--protocol", "battlesnake"]
        self.fails(r"exited with status 4.*PORT(.|\n)*no flask", *web, *PATIENT,
                   "--bot", "sh -c 'echo no flask; exit 4'")
        self.fails(r"did not listen on port \d+ within 400 ms.*PORT", *web,
                   "--bot", "sleep 600", "--timeout", "200", "--start-timeout", "200")

    def test_a_forgotten_protocol_is_suggested(self):
        self.fails("--protocol battlesnake", "--bot", "false")

    def test_a_wrong_address_is_a_failure(self):
        self.fails("connection.*failed.*is running", "--bot", f"http://127.0.0.1:{free_port()}")
        self.fails("status 404.*GET /", "--bot", self.serve(INDEX_STATUS="404"))
        self.fails("redirection.*never followed", "--bot", self.serve(INDEX_STATUS="302"))
        address = ["--bot", self.serve()]
        self.refused("not a valid address", "run", "open.scenario", "--bot", "http://")
        self.refused("and not json", "run", "open.scenario", *address, "--protocol", "json")
        self.refused("Tron are not web servers", "run", "--game", "tron", *address)
        with socket.create_server(("127.0.0.1", 0)) as mute:
            self.fails("no answer within 100 ms", "--timeout", "50", "--start-timeout", "50",
                       "--bot", f"http://127.0.0.1:{mute.getsockname()[1]}")


ENDLESS = """
handler.send_response(%d); handler.end_headers(); reply = None
while True: handler.wfile.write(b' ' * %d); time.sleep(%f)
"""
INVALID = {
    "status = 201": "status 201",
    "status = 307": "redirection",
    "reply = {'move': 'UP'}": "“UP”, is not",
    "reply = {'move': 1}": "“1”, is not",
    "reply = {}": "no “move”",
    "reply = b'up'": "“up”, is not one JSON object",
    "reply = b''": "not one JSON object",
    "reply = b'{\"move\":\"up\"} ok'": "not one JSON object",
    "reply = b'{\"move\":\"up\",\"note\":oops}'": "not one JSON object",
    "reply = {'move': 'up', 'shout': 5}": "“shout” is not a string",
    "reply = None; handler.connection.shutdown(socket.SHUT_RDWR)": "connection to the bot failed",
    ENDLESS % (200, 1 << 20, 0): "limit of 64 MiB",
    ENDLESS % (500, 1, 0.01): "status 500",
}
VALID = ["reply = {'Move': 'up'}", "reply = {'move': 'up', 'shout': None, 'mood': [1]}",
         "reply = b'\\n {\"move\":\\r\\n\\t\"up\", \"shout\": \"\\xff\"}\\n'",
         "reply = {'move': 'up', 'deep': json.loads('[' * 99 + ']' * 99)}"]


class Answers(WebBotTest):
    def play(self, codes, *options):
        """The decisions, as saved, of a game in which the bot runs one code on each turn."""
        self.said = self.cli("run", "open.scenario", "--ticks", str(len(codes)), "-o", "game",
                             "--bot", self.serve(f"exec({codes!r}[turn])"), *options).stderr
        return [self.json("explain", "game", "--tick", str(tick)) for tick in range(len(codes))]

    def test_invalid_answers_get_the_default_move(self):
        *lapses, last = self.play([*INVALID, "reply = {'move': 'up'}"], *PATIENT)
        for decision, cause in zip(lapses, INVALID.values()):
            with self.subTest(cause):
                self.assertEqual(decision["move"], "right")
                self.assertIn("default move", decision["reason"])
                self.assertIn(cause, decision["warnings"][0])
                self.assertIn(cause, self.said)
        self.assertEqual((last["move"], last["warnings"]), ("up", []))
        [game] = self.games()
        self.assertNotIn("/elsewhere", dict(game))

    def test_late_answers_get_the_default_move(self):
        codes = ["time.sleep(600)", ENDLESS % (200, 1, 0.01)]
        for decision in self.play(codes, "--timeout", "150"):
            self.assertEqual(decision["move"], "right")
            self.assertIn("within 150 ms", decision["warnings"][0])

    def test_a_server_that_goes_down_loses_only_its_moves(self):
        moves = [decision["move"] for decision in self.play(["", "os._exit(0)", ""], *PATIENT)]
        self.assertEqual(moves, ["up"] * 3)

    def test_what_the_engine_accepts_is_played(self):
        self.assertEqual([decision["move"] for decision in self.play(VALID, *PATIENT)], ["up"] * 4)
        self.assertNotIn("default move", self.said)

    def test_a_test_does_not_pass_on_a_default_move(self):
        self.write("tests/move.scenario", OPEN + "expect: move right\n")
        self.write("tests/later.scenario", OPEN + "expect: survive 3\n")
        self.cli("check", "tests", *self.started("reply = {'move': 'right'}"))
        for name, turn in [("move", 0), ("later", 2)]:
            code = f"reply = {{'move': 'right'}}\nif turn == {turn}: print('why'); status = 500"
            said = self.cli("check", f"tests/{name}.scenario", *self.started(code), status=1).stdout
            self.assertRegex(said, rf"(?s)tick {turn}.*status 500.*why")

    def test_an_arena_counts_default_moves(self):
        words = ["arena", "open.scenario", "--games", "2",
                 "--bot", self.serve("if turn < 3: status = 500"), *PATIENT]
        self.assertIn("no valid answer 6 times", self.cli(*words).stderr)
        for shard in "12":
            self.write(shard, self.cli(*words, "--shard", f"{shard}/2", "--json").stdout)
        merged = self.cli("arena", "--merge", "1", "2", "--json").stdout
        self.assertIn('"default_moves": 6', merged)

    def test_a_hunt_does_not_take_a_default_move_for_a_choice(self):
        words = ["--game", "battlesnake", "--size", "7x7", "--games", "1", *PATIENT,
                 "--bot", self.serve("if turn > 1: status = 500")]
        self.cli("hunt", *words, "-o", "found")
        [found] = (self.folder / "found").iterdir()
        self.assertRegex(found.read_text(), "(?s)Gives no move.*status 500")
        ranking = self.cli("mistakes", *words).stdout
        self.assertRegex(ranking, "(?s)Gives no move.*status 500")
        self.assertNotIn("Crashes", ranking)

    def test_optional_members_are_shown_and_replayed(self):
        code = """
reply = json.dumps({
    'move': 'up', 'scores': {'up': 2, 'down': 1}, 'note': 'Draw: %s' % request['plyglass']['draw'],
    'draw': [{'cells': request['you']['body']}], 'backup': 'max',
    'tree': [{'move': 'up', 'score': 2}, {'move': 'down', 'score': 1}]}, indent=2).encode()"""
        [decision] = self.play([code], *PATIENT)
        self.assertEqual({option["move"]: option["score"] for option in decision["options"]},
                         {"up": 2, "down": 1, "right": None})
        self.assertEqual((decision["reason"], decision["tree_size"], decision["warnings"]),
                         ("Draw: True", 3, []))

    def test_parameters_are_sent(self):
        code = """
way = request['plyglass'].get('params', {}).get('way', 'up')
reply = {'move': way, 'params': {'way': {'default': 'up', 'choices': ['up', 'down']}}}"""
        decision = self.json("explain", "open.scenario", *self.started(code), "--set", "way=down")
        self.assertEqual(decision["move"], "down")

    def test_two_bots_are_compared(self):
        other = self.serve("reply = {'move': 'down' if turn == 2 else 'right'}")
        said = self.cli("diff", "open.scenario", "--bot", self.serve("reply = {'move': 'right'}"),
                        "--with-bot", other, *PATIENT, status=1).stdout
        self.assertIn("tick 2", said)


class Grading(WebBotTest):
    def grade(self, *options):
        self.cli("grade", "tests", "--submissions", "class", "--protocol", "battlesnake",
                 "--command", "/usr/bin/python3 -S {}/main.py", "--timeout", "10000", "-o", "out",
                 *options, status=1)
        rows = csv.DictReader(self.read("out")[1:].splitlines())
        return {row["submission"]: (row["passed"], row["problem"]) for row in rows}

    @unittest.skipIf(NO_SANDBOX, NO_SANDBOX)
    def test_a_server_is_reached_in_its_sandbox_and_reaches_nothing(self):
        listener = self.enterContext(socket.create_server(("127.0.0.1", 0)))
        self.write("tests/up.scenario", OPEN + "expect: move up\n")
        for name, code in {
            "right": "",
            "broken": "reply = {}['oops']",
            "caller": f"socket.create_connection({listener.getsockname()})",
        }.items():
            self.write(f"class/{name}/main.py",
                       f"import sys; sys.argv[1:] = [{code!r}]\n" + SERVER.read_text())
        self.assertEqual(self.grade("--no-sandbox")["caller"], ("1", ""))
        rows = self.grade()
        self.assertEqual(rows["right"], ("1", ""))
        self.assertEqual([rows["broken"][0], rows["caller"][0]], ["0", "0"])
        self.assertIn("KeyError: 'oops'", rows["broken"][1])


tap.main()
