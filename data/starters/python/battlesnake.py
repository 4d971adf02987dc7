"""A Battlesnake by flood-fill. It plays as the built-in agent `flood-fill` does.

It is a web server that needs only Python, and it plays on Battlesnake's site as it is. It listens
on $PORT, for this computer alone. To deploy it, set HOST=0.0.0.0.
"""

from __future__ import annotations

import json
import os
from collections import Counter
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, Dict, Tuple

Json = Dict[str, Any]
Cell = Tuple[int, int]  # (0, 0) is at the bottom left

INFO = {"apiversion": "1", "author": "", "color": "#3584e4", "head": "default", "tail": "default"}
MOVES = {"up": (0, 1), "right": (1, 0), "down": (0, -1), "left": (-1, 0)}


def cells(points: list[Json]) -> list[Cell]:
    return [(point["x"], point["y"]) for point in points]


class Board:
    def __init__(self, request: Json) -> None:
        board, you, ruleset = request["board"], request["you"], request["game"]["ruleset"]
        self.width: int = board["width"]
        self.height: int = board["height"]
        self.wraps = "wrapped" in ruleset["name"]
        self.constricts = "constrictor" in ruleset["name"]
        self.damage: int = ruleset.get("settings", {}).get("hazardDamagePerTurn", 14)
        self.food = set(cells(board["food"]))
        self.hazards = Counter(cells(board["hazards"]))
        self.body = cells(you["body"])
        self.health: int = you["health"]
        self.contested: set[Cell] = set()  # where a head that is not shorter could go
        self.free_at: dict[Cell, float] = {}  # the turn on which a body leaves the cell
        for snake in board["snakes"]:
            body = cells(snake["body"])
            if snake["id"] != you["id"] and len(body) >= len(self.body):
                self.contested.update(self.neighbours(body[0]).values())
            for turn, cell in enumerate(reversed(body), 1):
                self.free_at[cell] = float("inf") if self.constricts and turn > 1 else turn

    def neighbours(self, cell: Cell) -> dict[str, Cell]:
        """Where each move leads, if that is on the board."""
        found = {}
        for move, (dx, dy) in MOVES.items():
            x, y = cell[0] + dx, cell[1] + dy
            if self.wraps or (0 <= x < self.width and 0 <= y < self.height):
                found[move] = (x % self.width, y % self.height)
        return found

    def options(self) -> dict[str, Cell]:
        """Where the head can go, in the order that breaks ties: straight on, left, right, back."""
        moves, head, neck = list(MOVES), self.body[0], self.body[:2][-1]
        ahead = next((move for move, cell in self.neighbours(neck).items() if cell == head), "up")
        order = [moves[(moves.index(ahead) + turn) % 4] for turn in (0, 3, 1, 2)]
        starts = self.neighbours(head)
        return {move: starts[move] for move in order if move in starts}

    def health_in(self, cell: Cell, health: int) -> int:
        """What is left after a turn that ends in the cell."""
        left = 100 if cell in self.food else min(100, health - 1 - self.damage * self.hazards[cell])
        return 100 if self.constricts and left > 0 else left


def flood(board: Board, start: Cell) -> dict[Cell, int]:
    """The cells that are free by the time we get there, nearest first, with our health before."""
    reached: dict[Cell, int] = {}
    ring, turn = {start: board.health}, 1
    while ring:
        ring = {cell: health for cell, health in ring.items()
                if board.free_at.get(cell, 0) <= turn and board.health_in(cell, health) > 0}
        reached.update(ring)
        onward: dict[Cell, int] = {}
        for cell, health in ring.items():
            for neighbour in board.neighbours(cell).values():
                if neighbour not in reached:
                    onward[neighbour] = max(onward.get(neighbour, 0), board.health_in(cell, health))
        ring, turn = onward, turn + 1
    return reached


def score(board: Board, start: Cell, region: dict[Cell, int]) -> int:
    """First have room enough, and then get to food in good health."""
    room = len(region) if board.constricts else min(len(region), 2 * len(board.body))
    if start in board.contested:
        room //= 2
    for cell, health in region.items():
        if cell in board.food and not board.constricts:
            return 100 * room + health - 1
    return 100 * room - (0 if start in board.food else max(0, board.damage * board.hazards[start]))


def decide(request: Json) -> Json:
    board = Board(request)
    starts = board.options()
    regions = {move: flood(board, start) for move, start in starts.items()}
    scores = {move: score(board, starts[move], regions[move]) for move in starts if regions[move]}
    if not scores:
        return {"move": "up"}
    best = max(scores, key=lambda move: scores[move])

    reply: Json = {"move": best}
    if request.get("plyglass", {}).get("draw"):  # only Plyglass asks for the reasons
        reply["scores"] = scores
        reply["note"] = f"Going {best}, it can reach {len(regions[best])} cells in time."
        reply["draw"] = [
            {"layer": "Room", "region": list(regions[best]), "option": best},
            {"layer": "Contested", "role": "danger", "hatched": True,
             "cells": [starts[move] for move in scores if starts[move] in board.contested]},
        ]
    return reply


class Handler(BaseHTTPRequestHandler):
    """Battlesnake's API. /start and /end need no answer."""

    def do_GET(self) -> None:
        self.answer(INFO)

    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.answer(decide(request) if self.path.split("?")[0].endswith("/move") else {})

    def answer(self, reply: Json) -> None:
        body = json.dumps(reply).encode()
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_request(self, code: int | str = "-", size: int | str = "-") -> None:
        """Leaves the log to what you print."""


if __name__ == "__main__":
    address = os.environ.get("HOST", "127.0.0.1"), int(os.environ.get("PORT", 8000))
    ThreadingHTTPServer.request_queue_size = 64  # all of a game's snakes may be this one
    ThreadingHTTPServer(address, Handler).serve_forever()
