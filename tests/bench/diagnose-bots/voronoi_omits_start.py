"""Tron voronoi on a bitboard, with the bug omits-start."""
import json
import sys


def ones(bits):
    return bin(bits).count("1")


class Bits:
    def __init__(self, rows):
        self.pitch = len(rows[0]) + 1
        self.free = sum(self.bit(x, y) for y, row in enumerate(rows)
                        for x, ch in enumerate(row) if ch == ".")

    def bit(self, x, y):
        return 1 << (y * self.pitch + x)

    def grow(self, b):
        return b << 1 | b >> 1 | b << self.pitch | b >> self.pitch

    def split(self, a, heads):
        b = self.grow(heads) & self.free
        left = self.free & ~(a | b)
        mine, theirs = 0, ones(b & ~a)
        while a or b:
            a, b = self.grow(a) & left, self.grow(b) & left
            left &= ~(a | b)
            mine += ones(a & ~b)
            theirs += ones(b & ~a)
        return mine, theirs


for line in sys.stdin:
    q = json.loads(line)
    bits = Bits(q["board"])
    x, y = q["players"].pop(q["you"] - 1)["body"][0]
    heads = sum(bits.bit(*p["body"][0]) for p in q["players"] if p["alive"])
    to = {"up": (x, y - 1), "down": (x, y + 1), "left": (x - 1, y), "right": (x + 1, y)}
    scores, steps = {}, []
    for move in q["safe"]:
        mine, theirs = bits.split(bits.bit(*to[move]), heads)
        scores[move] = mine - theirs
        steps.append({"option": move, "values": {"mine": mine, "theirs": theirs}})
    move = max(reversed(q["safe"]), key=scores.get, default="down")
    print(json.dumps({"move": move, "scores": scores, "steps": steps}), flush=True)
