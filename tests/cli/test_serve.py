"""serve, for Battlesnake: as a web server, and in Plyglass's own protocol."""

import http.client
import json
import os
import shlex
import signal
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import tap
from harness import CLI, PATIENCE_SECONDS, CliTest

WEB = ("--protocol", "battlesnake")
ENDLESS = ("mcts", "iterations=100000")


def snake(name, *body):
    return {"id": name, "name": name, "health": 90, "body": [{"x": x, "y": y} for x, y in body]}


# Each is in a corner, with one way out.
LOW, HIGH = snake("low", (0, 0), (1, 0), (2, 0)), snake("high", (6, 6), (6, 5), (6, 4))
WAYS_OUT = [(LOW, "up"), (HIGH, "left")]


def request(you, snakes=(LOW, HIGH), side=7, **more):
    board = {"width": side, "height": side, "food": [], "hazards": [], "snakes": snakes}
    return json.dumps({"game": {"id": "g"}, "turn": 3, "board": board, "you": you, **more})


SLOW = request(snake("a", (9, 9)), [snake("a", (9, 9)), snake("b", (30, 30))], side=50)


class Web(CliTest):
    def serve(self, *words, env=None):
        self.process = subprocess.Popen(
            [CLI, "serve", *WEB, *words], stdout=subprocess.PIPE, stderr=subprocess.PIPE,
            encoding="utf-8", env={**os.environ, "PORT": "0", **(env or {})})
        self.addCleanup(self.stop, self.process)
        address = self.process.stdout.readline()
        self.assertRegex(address, r"^http://127\.0\.0\.1:[1-9]\d*\n$")
        self.port = int(address.split(":")[2])

    def stop(self, process):
        if process.returncode is not None:
            return ""
        process.send_signal(signal.SIGINT)
        stderr = process.communicate(timeout=PATIENCE_SECONDS)[1]
        self.assertEqual(process.returncode, 130, stderr)
        self.assertNotRegex(stderr, "Sanitizer|runtime error|CRITICAL|WARNING")
        return stderr

    def send(self, path, body=None, method="POST"):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE_SECONDS)
        self.addCleanup(connection.close)
        connection.request(method, path, body)
        return connection

    def ask(self, *what, **how):
        response = self.send(*what, **how).getresponse()
        return response.status, response.read().decode()

    def move(self, body, path="/move"):
        status, text = self.ask(path, body)
        self.assertEqual(status, 200, text)
        return json.loads(text)

    def test_it_plays_each_snake_that_asks_under_any_path(self):
        self.serve("mcts", "iterations=20")
        for prefix in "", "/a/b":
            self.assertEqual(json.loads(self.ask(prefix + "/", method="GET")[1])["apiversion"], "1")
            self.assertEqual(self.ask(prefix + "/start", request(LOW))[0], 200)
            with ThreadPoolExecutor(8) as pool:
                moves = pool.map(lambda way: self.move(request(way[0]), prefix + "/move?k=1"),
                                 WAYS_OUT * 8)
            self.assertEqual([reply["move"] for reply in moves], ["up", "left"] * 8)
            self.assertEqual(self.ask(prefix + "/end", request(LOW, []))[0], 200)

    def test_a_client_may_ask_again_and_no_socket_is_left_open(self):
        self.serve("flood-fill")
        self.move(request(LOW))
        files = Path(f"/proc/{self.process.pid}/fd")
        before = len(list(files.iterdir()))
        for _ in range(20):
            self.send("/move", request(LOW)).close()
            connection = self.send("/start", request(LOW))
            connection.getresponse().read()
            connection.request("POST", "/move", request(HIGH))
            self.assertEqual(json.load(connection.getresponse())["move"], "left")
            connection.close()
        self.wait_until(lambda: len(list(files.iterdir())) <= before)

    def test_it_gives_its_reason_only_to_plyglass(self):
        self.serve("mcts", "iterations=20")
        self.assertNotIn("note", self.move(request(LOW)))
        self.assertIn("note", self.move(request(LOW, plyglass={"draw": True})))

    def test_it_answers_once_the_game_is_decided(self):
        self.serve("mcts", "iterations=20")
        self.assertEqual(self.move(request(HIGH, [HIGH]))["move"], "left")
        for snakes in [HIGH], []:
            self.assertIn("move", self.move(request(LOW, snakes)))

    def test_bad_requests_are_refused_and_it_lives_on(self):
        self.serve("random")
        vast = b" " * (3 << 20)
        for path, body, method, status, cause in [
            ("/move", "", "POST", 400, "not valid JSON"),
            ("/move", b"\xff", "POST", 400, "UTF-8"),
            ("/start", "{}", "POST", 400, "needs a “board”"),
            ("/move", request(LOW, side=51), "POST", 400, "50"),
            ("/move", vast, "POST", 413, "2 MiB"),
            ("/move", iter([vast]), "POST", 413, "2 MiB"),  # in chunks, of no stated length
            ("/move", None, "GET", 405, "POST /start"),
            ("/mvoe", request(LOW), "POST", 404, "/move"),
        ]:
            answer = self.ask(path, body, method)
            self.assertEqual(answer[0], status, answer)
            self.assertIn(cause, answer[1])
        self.assertEqual(self.move(request(LOW))["move"], "up")
        self.assertIn("needs a “board”", self.stop(self.process))

    def test_a_long_decision_holds_up_neither_another_nor_ctrl_c(self):
        self.serve(*ENDLESS)
        waiting = self.send("/move", SLOW)
        self.send("/move", SLOW).close()
        self.assertIn("move", self.move(request(LOW, [HIGH])))
        waiting.sock.setblocking(False)
        self.assertRaises(BlockingIOError, waiting.sock.recv, 1)

    def test_the_port_is_the_options_or_else_the_environments(self):
        with socket.create_server(("127.0.0.1", 0)) as taken:
            port = str(taken.getsockname()[1])
            self.refused(f"Port {port} is in use", "serve", *WEB, "--port", port)
            self.assertIn(port, self.cli("serve", *WEB, env={"PORT": port}, status=2).stderr)
            self.serve("--port", "0", "--host", "localhost", env={"PORT": port})

    def test_bad_options_are_refused(self):
        self.refused("--port is for .* web server, and “json”", "serve", "--port", "0")
        self.refused("--host .* “tron2010”", "serve", "--protocol", "tron2010", "--host", "::1")
        self.refused("--port.*65535", "serve", *WEB, "--port", "65536")
        self.refused("not an IP address", "serve", *WEB, "--host", "my computer")
        self.refused("lookahead", "serve", "lookahead", *WEB)
        self.assertIn("$PORT", self.cli("serve", *WEB, env={"PORT": "x"}, status=2).stderr)


class Seated(CliTest):
    def test_over_json_it_plays_as_it_does_in_the_seat(self):
        agent = "flood-fill"
        for ruleset in "standard", "royale", "wrapped", "constrictor":
            words = ("run", "--game", "battlesnake", "--size", "7x7", "--ticks", "40",
                     "--rules", f"ruleset={ruleset} shrink-every=3")
            served = self.cli(*words, "--bot", f"1={shlex.quote(CLI)} serve {agent}",
                              "--timeout", "0")
            self.assertEqual(served.stdout, self.cli(*words, "--player", f"1={agent}").stdout)

    def test_as_a_web_server_that_plyglass_starts_it_does_too(self):
        words = ("run", "--game", "battlesnake", "--size", "7x7", "--ticks", "40")
        served = self.cli(*words, "--bot", f"2={shlex.quote(CLI)} serve voronoi {' '.join(WEB)}",
                          "--protocol", "2=battlesnake", "--timeout", "0", "--start-timeout", "0")
        self.assertEqual(served.stdout, self.cli(*words, "--player", "2=voronoi").stdout)


if __name__ == "__main__":
    tap.main()
