"""Tron minimax at depth 2, written as negamax, with the bug sign-flipped."""
import json
import sys

COMPASS = {"up": -1j, "right": 1, "down": 1j, "left": -1}


def turns(heading):
    return [heading, heading * -1j, heading * 1j] if heading else list(COMPASS.values())


def lead(free, first, second):
    """The cells that first reaches sooner, less those that second does."""
    seen, fronts, total = set(), [{first}, {second}], 0
    while any(fronts):
        fronts = [{z + d for z in f for d in (1, -1, 1j, -1j) if z + d in free} - seen
                  for f in fronts]
        seen.update(*fronts)
        total += len(fronts[0]) - len(fronts[1])
    return total


def negamax(free, mover, waiter, plies, info):
    """The value for the mover. A cycle is a pair of its head and its heading."""
    if plies % 2 == 0:
        a, b = mover[0], waiter[0]
        if a == b:
            return 0
        if a not in free or b not in free:
            return ((a in free) - (b in free)) * (info["area"] + plies // 2)
        free = free - {a, b}
        if plies == 0:
            return lead(free, b, a)
    values = []
    for d in turns(mover[1]):
        info["nodes"] += 1
        values.append(-negamax(free, waiter, (mover[0] + d, d), plies - 1, info))
    return max(values)


for line in sys.stdin:
    req = json.loads(line)
    free = {x + y * 1j for y, r in enumerate(req["board"]) for x, c in enumerate(r) if c == "."}
    cycles = [(complex(*p["body"][0]), COMPASS.get(p["heading"])) for p in req["players"]]
    head = cycles.pop(req["you"] - 1)[0]
    info = {"area": req["width"] * req["height"], "nodes": len(req["safe"])}
    scores = {m: -negamax(free, cycles[0], (head + COMPASS[m], COMPASS[m]), 3, info)
              for m in req["safe"]}
    move = max(scores, key=scores.get) if scores else "left"
    print(json.dumps({"move": move, "scores": scores, "nodes": info["nodes"]}), flush=True)
