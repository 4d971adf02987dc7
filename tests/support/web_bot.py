"""A Battlesnake bot on loopback, for tests. It keeps every request in requests.jsonl.

Run as `web_bot.py [CODE]`. CODE runs for each /move, with the `request`, its `turn` and the
`handler`. It may change `reply`, which is an object or bytes, and `status`, or set `reply` to None
once it has answered by itself. FRAMING is keep, close, chunked or drop: the last says that it keeps
the connection, and closes it when the next request comes."""

import json
import os
import socket
import sys
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

STEPS = {"up": (0, 1), "right": (1, 0), "down": (0, -1), "left": (-1, 0)}
FRAMING = os.environ.get("FRAMING", "keep")


def safe_move(request):
    board, head = request["board"], request["you"]["head"]
    taken = {(cell["x"], cell["y"]) for snake in board["snakes"] for cell in snake["body"]}
    for move, (dx, dy) in STEPS.items():
        x, y = head["x"] + dx, head["y"] + dy
        if 0 <= x < board["width"] and 0 <= y < board["height"] and (x, y) not in taken:
            return move
    return "up"


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.0" if FRAMING == "close" else "HTTP/1.1"
    disable_nagle_algorithm = True
    drops = False

    def log_message(self, *_):
        pass

    def keep(self, request):
        with open("requests.jsonl", "a") as file:
            file.write(json.dumps({"path": self.path, "body": request, "pid": os.getpid(),
                                   "peer": self.client_address[1]}) + "\n")

    def send(self, reply, status=200):
        body = reply if isinstance(reply, bytes) else json.dumps(reply).encode()
        self.send_response(status)
        self.send_header("Location", "/elsewhere")
        if FRAMING == "chunked":
            self.send_header("Transfer-Encoding", "chunked")
            body = b"".join(b"1\r\n%c\r\n" % byte for byte in body) + b"0\r\n\r\n"
        elif FRAMING != "close":
            self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)
        self.drops = FRAMING == "drop"

    def do_GET(self):
        self.keep(None)
        self.send({"apiversion": "1"}, int(os.environ.get("INDEX_STATUS", 200)))

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.drops:
            self.close_connection = True
            return
        self.keep(request)
        if not self.path.partition("?")[0].endswith("/move"):
            return self.send(b"ok")
        names = {"request": request, "turn": request["turn"], "handler": self, "status": 200,
                 "reply": {"move": safe_move(request)}, "os": os, "sys": sys, "time": time,
                 "json": json, "socket": socket}
        exec(sys.argv[1] if sys.argv[1:] else "", names)
        if names["reply"] is not None:
            self.send(names["reply"], names["status"])


class Server(ThreadingHTTPServer):
    def handle_error(self, request, address):
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, address)


if __name__ == "__main__":
    server = Server(("127.0.0.1", int(os.environ["PORT"])), Handler)
    print("listening on", server.server_port)
    server.serve_forever()
