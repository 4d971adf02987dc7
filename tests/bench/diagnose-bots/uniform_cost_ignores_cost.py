"""Maze uniform-cost search, with the bug ignores-cost."""
import json
import sys
from queue import PriorityQueue

ACTIONS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
ROUGH = {n: n for n in range(2, 10)}


class Problem:
    def __init__(self, data):
        self.data = data
        self.start = tuple(data["players"][0]["body"][0])

    def tile(self, x, y):
        if 0 <= x < self.data["width"] and 0 <= y < self.data["height"]:
            return self.data["board"][y][x]
        return "#"

    def solve(self):
        fringe = PriorityQueue()
        fringe.put((0, self.start, ()))
        closed = set()
        while not fringe.empty():
            paid, (x, y), plan = fringe.get()
            if self.tile(x, y) == "*":
                return plan
            if (x, y) not in closed:
                closed.add((x, y))
                for action, (dx, dy) in ACTIONS.items():
                    tile = self.tile(x + dx, y + dy)
                    if tile not in ("#", "!"):
                        fringe.put((paid + ROUGH.get(tile, 1), (x + dx, y + dy), plan + (action,)))
        return self.data["safe"] or self.data["options"]


for line in sys.stdin:
    print(Problem(json.loads(line)).solve()[0].upper(), flush=True)
