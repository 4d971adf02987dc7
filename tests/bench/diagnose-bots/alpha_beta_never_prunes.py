"""Tron alpha-beta at depth 2, with the bug never-prunes."""
import json
import sys

CLOCK = ["up", "right", "down", "left"]
INF = 10 ** 9
nodes = 0


def go(cell, way):
    dx, dy = [(0, -1), (1, 0), (0, 1), (-1, 0)][CLOCK.index(way)]
    return cell[0] + dx, cell[1] + dy


def options(heading):
    if heading is None:
        return CLOCK
    i = CLOCK.index(heading)
    return [heading, CLOCK[i - 1], CLOCK[(i + 1) % 4]]


def arrival(free, head):
    when, layer, t = {}, [head], 0
    while layer:
        t += 1
        following = []
        for x, y in layer:
            for c in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
                if c in free and c not in when:
                    when[c] = t
                    following.append(c)
        layer = following
    return when


def score(free, a, b):
    ta, tb = arrival(free, a), arrival(free, b)
    return (sum(t < tb.get(c, INF) for c, t in ta.items())
            - sum(t < ta.get(c, INF) for c, t in tb.items()))


def search(free, a, ha, b, hb, depth, mine, alpha, beta, area):
    global nodes
    nodes += 1
    if mine:
        if a == b or (a not in free and b not in free):
            return 0
        if a not in free or b not in free:
            return area + depth if a in free else -area - depth
        free = free - {a, b}
        if depth == 0:
            return score(free, a, b)
        best = -INF
        for m in options(ha):
            best = max(best, search(free, go(a, m), m, b, hb, depth, False, alpha, beta, area))
            alpha = max(alpha, best)
            if alpha >= beta:
                continue
        return best
    best = INF
    for m in options(hb):
        best = min(best, search(free, a, ha, go(b, m), m, depth - 1, True, alpha, beta, area))
        beta = min(beta, best)
        if alpha >= beta:
            continue
    return best


for line in sys.stdin:
    r = json.loads(line)
    cells = {(x, y) for y, row in enumerate(r["board"]) for x, c in enumerate(row) if c == "."}
    us, them = r["players"][r["you"] - 1], r["players"][2 - r["you"]]
    nodes, top, pick, scores = 0, -INF, "up", {}
    for move in r["safe"]:
        scores[move] = search(cells, go(us["body"][0], move), move, tuple(them["body"][0]),
                              them["heading"], 2, False, top, INF, r["width"] * r["height"])
        if scores[move] > top:
            top, pick = scores[move], move
    print(json.dumps({"move": pick, "scores": scores, "nodes": nodes}), flush=True)
