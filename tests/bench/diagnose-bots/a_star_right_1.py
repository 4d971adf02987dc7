"""Maze A* search, with no bug."""
import heapq
import json
import sys


class Pathfinder:
    STEPS = [("right", 1, 0), ("down", 0, 1), ("left", -1, 0), ("up", 0, -1)]

    def __init__(self, board):
        self.board = board
        self.goals = [(x, y) for y in range(len(board)) for x in range(len(board[y]))
                      if board[y][x] == "*"]
        self.order = []

    def guess(self, x, y):
        return min([abs(x - gx) + abs(y - gy) for gx, gy in self.goals] or [0])

    def toll(self, x, y):
        if y < 0 or x < 0 or y >= len(self.board) or x >= len(self.board[0]):
            return None
        ch = self.board[y][x]
        return None if ch in "#!" else 1 if ch in ".*" else int(ch)

    def run(self, x, y):
        known = {(x, y): 0}
        heap = [(self.guess(x, y), 0, x, y, "")]
        while heap:
            f, minus_g, x, y, opening = heapq.heappop(heap)
            if -minus_g != known[x, y]:
                continue
            self.order.append({"focus": [x, y], "values": {"f": f}})
            if (x, y) in self.goals:
                return opening
            for name, dx, dy in self.STEPS:
                cell = (x + dx, y + dy)
                toll = self.toll(*cell)
                if toll and toll - minus_g < known.get(cell, 10 ** 9):
                    g = known[cell] = toll - minus_g
                    heapq.heappush(heap, (g + self.guess(*cell), -g, *cell, opening or name))
        return ""


for line in sys.stdin:
    job = json.loads(line)
    finder = Pathfinder(job["board"])
    move = finder.run(*job["players"][0]["body"][0]) or next(iter(job["safe"]), "up")
    steps = finder.order if job["draw"] else None
    print(json.dumps({"move": move, "nodes": len(finder.order), "steps": steps}), flush=True)
