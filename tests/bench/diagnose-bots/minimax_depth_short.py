"""Tron minimax at depth 2, with the bug depth-short."""
import json
import sys

DEPTH = 2
D = {"up": (0, -1), "right": (1, 0), "down": (0, 1), "left": (-1, 0)}


def adjacent(p):
    return [(p[0] + dx, p[1] + dy) for dx, dy in D.values()]


def evaluate(free, me, foe):
    rest, a, b, score = set(free), {me}, {foe}, 0
    while a or b:
        a = {n for p in a for n in adjacent(p)} & rest
        b = {n for p in b for n in adjacent(p)} & rest
        rest -= a | b
        score += len(a) - len(b)
    return score


def min_value(free, me, foe, depth, area):
    values = []
    for reply in adjacent(foe):
        i_die = me not in free or me == reply
        foe_dies = reply not in free or me == reply
        if i_die or foe_dies:
            values.append((foe_dies - i_die) * (area + depth - 1))
        else:
            values.append(max_value(free - {me, reply}, me, reply, depth - 1, area))
    return min(values)


def max_value(free, me, foe, depth, area):
    if depth <= 1:
        return evaluate(free, me, foe)
    return max(min_value(free, step, foe, depth, area) for step in adjacent(me))


for line in sys.stdin:
    s = json.loads(line)
    free = {(x, y) for y, row in enumerate(s["board"]) for x, c in enumerate(row) if c == "."}
    x, y = s["players"][s["you"] - 1]["body"][0]
    foe = tuple(s["players"][2 - s["you"]]["body"][0])
    scores = {m: min_value(free, (x + D[m][0], y + D[m][1]), foe, DEPTH, s["width"] * s["height"])
              for m in s["safe"]}
    print(json.dumps({"move": max(scores, key=scores.get, default="up"), "scores": scores}),
          flush=True)
