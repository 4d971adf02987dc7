"""Tron alpha-beta at depth 2, with the bug depth-long."""
import json
import math
import sys

DEPTH = 2


class Player:
    def load(self, req):
        self.n = req["width"] + 1
        self.area = req["width"] * req["height"]
        self.shift = {"up": -self.n, "right": 1, "down": self.n, "left": -1}
        self.mask = 0
        for y, row in enumerate(req["board"], 1):
            for x, ch in enumerate(row):
                self.mask |= (ch == ".") << (y * self.n + x)
        return [(p["body"][0][1] + 1) * self.n + p["body"][0][0] for p in req["players"]]

    def static(self, mask, me, op):
        p, q, n, diff = 1 << me, 1 << op, self.n, 0
        while p or q:
            p = mask & (p << 1 | p >> 1 | p << n | p >> n)
            q = mask & (q << 1 | q >> 1 | q << n | q >> n)
            mask ^= p | q
            diff += bin(p).count("1") - bin(q).count("1")
        return diff

    def maximise(self, mask, me, op, depth, alpha, beta):
        if depth < 0:
            return self.static(mask, me, op)
        for s in self.shift.values():
            alpha = max(alpha, self.minimise(mask, me + s, op, depth, alpha, beta))
            if alpha >= beta:
                break
        return alpha

    def minimise(self, mask, me, op, depth, alpha, beta):
        for s in self.shift.values():
            i_live, he_lives = mask >> me & 1, mask >> (op + s) & 1
            if me == op + s:
                v = 0
            elif i_live and he_lives:
                rest = mask ^ (1 << me) ^ (1 << (op + s))
                v = self.maximise(rest, me, op + s, depth - 1, alpha, beta)
            else:
                v = (i_live - he_lives) * (self.area + depth)
            beta = min(beta, v)
            if alpha >= beta:
                break
        return beta

    def move(self, req):
        heads = self.load(req)
        me, op = heads[req["you"] - 1], heads[2 - req["you"]]
        choice, alpha = req["options"][0], -math.inf
        for m in req["safe"]:
            v = self.minimise(self.mask, me + self.shift[m], op, DEPTH, alpha, math.inf)
            if v > alpha:
                choice, alpha = m, v
        return choice


for line in sys.stdin:
    print(Player().move(json.loads(line)), flush=True)
