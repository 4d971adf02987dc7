"""Snake lookahead at depth 4, with the bug never-grows."""
import json
import sys
from collections import deque

VECTOR = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}


class Simulator:
    def __init__(self, req):
        self.req = req
        self.snake = deque(map(tuple, req["players"][0]["body"]))
        self.capacity = sum(len(row) - row.count("#") for row in req["board"])
        self.ends = []

    def ahead(self, move):
        return self.snake[0][0] + VECTOR[move][0], self.snake[0][1] + VECTOR[move][1]

    def can(self, move):
        x, y = self.ahead(move)
        if not (0 <= x < self.req["width"] and 0 <= y < self.req["height"]):
            return False
        if (x, y) == self.snake[-1] and len(self.snake) > 2:
            return self.req["rules"]["tail"] == "follow"
        return self.req["board"][y][x] != "#" and (x, y) not in self.snake

    def visit(self, first, move, tick, score, apple):
        head = self.ahead(move)
        self.snake.appendleft(head)
        tail = self.snake.pop()
        full = len(self.snake) == self.capacity
        onward = [m for m in VECTOR if self.can(m)]
        if head != apple:
            score = max(score, 1)
        else:
            apple = None
            if onward or full:
                score = 100 / tick
        if full or tick == 4 or not onward:
            self.ends.append((4 if full else tick, first, score))
        else:
            for m in onward:
                self.visit(first, m, tick + 1, score, apple)
        self.snake.popleft()
        if tail:
            self.snake.append(tail)


for line in sys.stdin:
    req = json.loads(line)
    sim = Simulator(req)
    scores = dict.fromkeys(req["safe"], 0)
    for move in req["safe"]:
        sim.visit(move, move, 1, 0, tuple(req["apple"]))
    for lived, first, score in sim.ends:
        if lived == max(sim.ends)[0]:
            scores[first] = max(scores[first], score)
    print(json.dumps({"move": max(scores, key=scores.get, default="up"), "scores": scores}))
    sys.stdout.flush()
