"""Tron alpha-beta at depth 2, with no bug."""
import json
import sys
from math import inf

ARROWS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}


def play(req):
    space = set()
    for y, row in enumerate(req["board"]):
        space.update((x, y) for x, ch in enumerate(row) if ch == ".")
    area = req["width"] * req["height"]
    tried = []

    def beside(c):
        return [(c[0] + dx, c[1] + dy) for dx, dy in ARROWS.values()]

    def estimate(a, b):
        owner = {a: 1, b: -1}
        edge = dict(owner)
        while edge:
            fresh = {}
            for cell, who in edge.items():
                for n in beside(cell):
                    if n in space and n not in owner:
                        fresh[n] = who if fresh.get(n, who) == who else 0
            owner.update(fresh)
            edge = fresh
        return sum(owner.values())

    def reply(a, b, left, alpha, beta):
        tried.append(a)
        low = inf
        for c in beside(b):
            tried.append(c)
            if c == a:
                value = 0
            elif a in space and c in space:
                space.difference_update((a, c))
                value = advance(a, c, left, alpha, min(beta, low))
                space.update((a, c))
            else:
                value = (area + left) * ((a in space) - (c in space))
            low = min(low, value)
            if low <= alpha:
                break
        return low

    def advance(a, b, left, alpha, beta):
        if left == 0:
            return estimate(a, b)
        high = -inf
        for c in beside(a):
            high = max(high, reply(c, b, left - 1, max(alpha, high), beta))
            if high >= beta:
                break
        return high

    heads = [tuple(p["body"][0]) for p in req["players"]]
    cells = dict(zip(ARROWS, beside(heads.pop(req["you"] - 1))))
    move, sure = "up", -inf
    for option in req["safe"]:
        value = reply(cells[option], heads[0], 1, sure, inf)
        if value > sure:
            move, sure = option, value
    return {"move": move, "nodes": len(tried)}


for line in sys.stdin:
    print(json.dumps(play(json.loads(line))), flush=True)
