"""Tron flood-fill, with the bug shared-visited."""
import json
import sys

sys.setrecursionlimit(100000)


class Filler:
    DX = {"up": 0, "down": 0, "left": -1, "right": 1}
    DY = {"up": -1, "down": 1, "left": 0, "right": 0}

    def __init__(self, request):
        self.rows = request["board"]
        self.w = request["width"]
        self.h = request["height"]
        self.x, self.y = request["players"][request["you"] - 1]["body"][0]
        self.visited = set()

    def fill(self, x, y):
        if x < 0 or y < 0 or x >= self.w or y >= self.h:
            return 0
        if self.rows[y][x] != "." or (x, y) in self.visited:
            return 0
        self.visited.add((x, y))
        total = 1
        for d in self.DX:
            total += self.fill(x + self.DX[d], y + self.DY[d])
        return total

    def rate(self, move):
        return self.fill(self.x + self.DX[move], self.y + self.DY[move])


for line in sys.stdin:
    request = json.loads(line)
    filler = Filler(request)
    area = request["width"] * request["height"]
    shares = {move: 100 * filler.rate(move) / area for move in request["options"]}
    answer = max(request["options"], key=lambda move: shares[move])
    print(json.dumps({"move": answer, "scores": shares, "note": "Percent of the board."}))
    sys.stdout.flush()
