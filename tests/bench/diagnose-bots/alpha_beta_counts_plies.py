"""Tron alpha-beta at depth 2, written as negamax, with the bug counts-plies."""
import json
import sys

LOOK_AHEAD = 2
UNIT = {"up": (0, -1), "right": (1, 0), "down": (0, 1), "left": (-1, 0)}
LEFT_OF = {"up": "left", "left": "down", "down": "right", "right": "up"}
RIGHT_OF = {b: a for a, b in LEFT_OF.items()}


class Game:
    def __init__(self, req):
        order = req["players"] if req["you"] == 1 else req["players"][::-1]
        self.trails = [[tuple(p["body"][0])] for p in order]
        self.facing = [p["heading"] for p in order]
        self.floor = {(x, y) for y, row in enumerate(req["board"])
                      for x, ch in enumerate(row) if ch == "."}
        self.area = req["width"] * req["height"]
        self.nodes = 0

    def crashed(self, side):
        *before, head = self.trails[side]
        return head not in self.floor or head in before or head in self.trails[1 - side]

    def voronoi(self):
        spare = self.floor.difference(*self.trails)
        waves = [{t[-1]} for t in self.trails]
        counts = [0, 0]
        while waves[0] or waves[1]:
            for k in (0, 1):
                waves[k] = spare & {(x + i, y + j) for x, y in waves[k] for i, j in UNIT.values()}
                counts[k] += len(waves[k])
            spare -= waves[0] | waves[1]
        return counts[0] - counts[1]

    def attempt(self, side, move, ply, alpha, beta):
        self.nodes += 1
        (x, y), old = self.trails[side][-1], self.facing[side]
        self.trails[side].append((x + UNIT[move][0], y + UNIT[move][1]))
        self.facing[side] = move
        value = -self.negamax(1 - side, ply + 1, -beta, -alpha)
        self.facing[side] = old
        self.trails[side].pop()
        return value

    def negamax(self, side, ply, alpha, beta):
        if side == 0:
            if self.crashed(0) or self.crashed(1):
                return (self.crashed(1) - self.crashed(0)) * (self.area + LOOK_AHEAD - ply // 2)
            if ply >= LOOK_AHEAD:
                return self.voronoi()
        f = self.facing[side]
        best = -1e9
        for move in (f, LEFT_OF[f], RIGHT_OF[f]) if f else UNIT:
            best = max(best, self.attempt(side, move, ply, max(alpha, best), beta))
            if best >= beta:
                break
        return best


for line in sys.stdin:
    req = json.loads(line)
    game, scores = Game(req), {}
    for move in req["safe"]:
        scores[move] = game.attempt(0, move, 0, max(scores.values(), default=-1e9), 1e9)
    chosen = max(scores, key=scores.get, default="up")
    print(json.dumps({"move": chosen, "scores": scores, "nodes": game.nodes}), flush=True)
