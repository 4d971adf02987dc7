"""A game's address in place of a file. Every server here is on the loopback address."""

import socket

import engine
import tap
from harness import CliTest


class Addresses(CliTest):
    def setUp(self):
        super().setUp()
        self.engine = engine.start(self)
        self.games = self.engine.games

    def recording(self, source):
        return self.cli("run", source, "--ticks", "0", "-o", "-").stdout

    def test_a_game_is_the_same_as_from_its_file(self):
        saved = self.recording(str(engine.FOUR))
        self.assertIn("moves 4:", saved)
        host = self.games.removesuffix("/games/")
        for address in (self.games + "four", f"{host}/api/games/four", self.games + "live",
                        f"{host}/?engine={host}&game=four"):
            self.assertEqual(self.recording(address), saved, address)

    def test_pages_are_read_until_a_short_one(self):
        for frames in 99, 200:
            self.engine.paths.clear()
            self.assertIn(f"tick: {frames - 1}\n",
                          self.cli("run", f"{self.games}{frames}", "--ticks", "0").stdout)
            self.assertEqual(self.engine.paths[1:], [
                f"/games/{frames}/frames?offset={n}&limit=100" for n in range(0, frames + 1, 100)])

    def test_other_commands_take_one(self):
        address = self.games + "four"
        self.assertEqual(self.json("explain", address, "--tick", "3")["tick"], 3)
        self.cli("render", address, "-o", "board.svg")
        self.assertIn("<svg", self.read("board.svg"))
        self.assertIn("no such game", self.cli("mistakes", self.games + "missing", status=2).stderr)

    def test_a_bad_server_is_named(self):
        for name, cause in {
            "missing": "no such game",
            "broken": "status 500",
            "moved": "redirects to /games/four",
            "html": "not the JSON of a Battlesnake engine",
            "other": "has no “Game”",
            "0": "no turn yet",
            "endless": "past the limit, which is 10000 turns",
            "torrent": "past the limit of 64 MiB",
            "live-torrent": "past the limit of 64 MiB",
        }.items():
            with self.subTest(name):
                self.refused(cause, "run", self.games + name)
        self.assertNotIn("/games/four", self.engine.paths)

    def test_a_server_that_is_down_is_named(self):
        with socket.socket() as closed:
            closed.bind(("127.0.0.1", 0))
            address = f"http://127.0.0.1:{closed.getsockname()[1]}/games/a"
            self.refused(f"Could not download {address}.*refused", "run", address)

    def test_ctrl_c_stops_the_wait(self):
        for name, last in ("slow", "/games/slow"), ("live-slow", "/games/live-slow/events"):
            self.interrupt(lambda: last in self.engine.paths, "run", self.games + name)

    def test_nothing_else_makes_a_connection(self):
        address = self.games + "four"
        self.refused("not the address of a game.*/game/ID", "run", self.games)
        self.cli("run", self.write("a.scenario", address), status=2)
        self.cli("run", "-", stdin=address, status=2)
        self.assertEqual(self.engine.paths, [])


if __name__ == "__main__":
    tap.main()
