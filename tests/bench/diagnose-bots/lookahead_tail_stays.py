"""Snake lookahead at depth 4, with the bug tail-stays."""
import json
import sys

DEPTH = 4
DIRS = {"up": (0, -1), "right": (1, 0), "down": (0, 1), "left": (-1, 0)}


def legal(body, floor, solid):
    x, y = body[0]
    blocked = body if solid or len(body) < 3 else body[:-1]
    cells = [(x + dx, y + dy) for dx, dy in DIRS.values()]
    return [c for c in cells if c in floor and c not in blocked]


def explore(body, cell, apple, tick, floor, solid):
    """Return (ticks lived, best step) of the best path that goes on into cell."""
    points = 1
    if cell == apple:
        body, apple = [cell] + body, None
        if len(body) == len(floor):
            return DEPTH, 100 / tick
        points = 100 / tick if legal(body, floor, solid) else 0
    else:
        body = [cell] + body
    best = (tick, 0)
    if tick < DEPTH:
        for onward in legal(body, floor, solid):
            best = max(best, explore(body, onward, apple, tick + 1, floor, solid))
    return best[0], max(points, best[1])


for line in sys.stdin:
    s = json.loads(line)
    floor = {(x, y) for y, row in enumerate(s["board"]) for x, c in enumerate(row) if c != "#"}
    body = [tuple(c) for c in s["players"][0]["body"]]
    found = {}
    for m in s["safe"]:
        cell = (body[0][0] + DIRS[m][0], body[0][1] + DIRS[m][1])
        found[m] = explore(body, cell, tuple(s["apple"]), 1, floor, s["rules"]["tail"] == "solid")
    longest = max((t for t, _ in found.values()), default=0)
    scores = {m: v if t == longest else 0 for m, (t, v) in found.items()}
    top = [m for m in scores if scores[m] == max(scores.values())] or s["options"]
    print(json.dumps({"move": top[s["seed"] * len(top) >> 31], "scores": scores}), flush=True)
