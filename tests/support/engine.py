"""A Battlesnake engine on the loopback address, as its viewer sees it. Some games go wrong."""

import base64
import contextlib
import hashlib
import itertools
import json
import struct
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

FOUR = Path(__file__).resolve().parents[1] / "unit/battlesnake/data/four.frames.json"
RECORDED = json.loads(FOUR.read_text("utf-8"))
RING = [{"X": x, "Y": y} for x, y in ((0, 0), (0, 1), (1, 1), (1, 0))]


def circling(turn):
    """A lone snake that goes round and round, in hazards that heal it."""
    body = [RING[(turn - back) % 4] for back in range(3)]
    return {"Turn": turn, "Food": [], "Hazards": RING,
            "Snakes": [{"ID": "a", "Name": "Circler", "Body": body, "Health": 100}]}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.paths.append(self.path)
        url = urlsplit(self.path)
        name, _, part = url.path.partition("/games/")[2].partition("/")
        with contextlib.suppress(ConnectionError):
            if name in ("missing", "broken", "moved"):
                self.send({"missing": 404, "broken": 500, "moved": 302}[name], b"")
            elif name == "html":
                self.send(200, b"<!DOCTYPE html><style>p { color: red }</style>")
            elif name == "slow":
                self.server.closing.wait()
            elif name == "torrent":
                self.send(200, b"")
                while True:
                    self.wfile.write(b" " * (1 << 20))
            elif not part:
                self.send_json({"Other" if name == "other" else "Game": self.game(name)})
            elif name.startswith("live"):
                self.send_events(name) if part == "events" else self.send(404, b"")
            else:
                self.send_page(name, *(int(parse_qs(url.query)[k][0]) for k in ("offset", "limit")))

    def game(self, name):
        solo = {"Width": 7, "Height": 7, "Ruleset": {"name": "solo", "damagePerTurn": "-1"}}
        return RECORDED["Game"] if name in ("four", "live") else solo

    def send(self, status, body):
        self.send_response(status)
        self.send_header("Location", "/games/four")
        self.end_headers()
        self.wfile.write(body)

    def send_json(self, value):
        self.send(200, json.dumps(value).encode())

    def send_page(self, name, offset, limit):
        """A game that is named by a number has that many frames."""
        if name == "four":
            frames = RECORDED["Frames"][offset:offset + limit]
        else:
            end = min(offset + limit, int(name)) if name.isdigit() else offset + limit
            frames = [circling(turn) for turn in range(offset, end)]
        self.send_json({"count": len(frames), "frames": frames or None})

    def send_events(self, name):
        key = self.headers["Sec-WebSocket-Key"] + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"
        self.wfile.write(b"HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\n"
                         b"Connection: Upgrade\r\nSec-WebSocket-Accept: %s\r\n\r\n"
                         % base64.b64encode(hashlib.sha1(key.encode()).digest()))
        if name == "live-slow":
            self.server.closing.wait()
        frames = RECORDED["Frames"] if name == "live" else itertools.repeat("x" * 60000)
        events = ({"Type": "frame", "Data": frame} for frame in frames)
        for event in itertools.chain(events, [{"Type": "game_end", "Data": self.game(name)}]):
            text = json.dumps(event).ljust(126).encode()
            self.wfile.write(struct.pack("!BBH", 0x81, 126, len(text)) + text)
        self.wfile.write(b"\x88\x00")

    def log_message(self, *arguments):
        pass


def start(test):
    """It stops with the test. `games` leads up to a game's name. `paths` were asked for."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.paths, server.closing = [], threading.Event()
    server.games = f"http://127.0.0.1:{server.server_port}/games/"
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    for step in server.server_close, server.shutdown, server.closing.set:
        test.addCleanup(step)
    return server
