"""Tron voronoi, with the bug picks-lowest."""
import json
import sys
from collections import deque

DIRS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
FAR = 10 ** 6


def distances(free, sources, first):
    dist = dict.fromkeys(sources, first)
    q = deque(sources)
    while q:
        here = q.popleft()
        for dx, dy in DIRS.values():
            there = (here[0] + dx, here[1] + dy)
            if there in free and there not in dist:
                dist[there] = dist[here] + 1
                q.append(there)
    return dist


def think(pos):
    free = {(x, y) for y in range(pos["height"]) for x in range(pos["width"])
            if pos["board"][y][x] == "."}
    me = pos["players"][pos["you"] - 1]
    enemies = [tuple(p["body"][0]) for p in pos["players"] if p is not me and p["alive"]]
    theirs = distances(free, enemies, 0)
    results = []
    for move in pos["safe"]:
        start = (me["body"][0][0] + DIRS[move][0], me["body"][0][1] + DIRS[move][1])
        mine = distances(free, [start], 1)
        lead = sum(mine.get(c, FAR) < theirs.get(c, FAR) for c in free)
        lead -= sum(mine.get(c, FAR) > theirs.get(c, FAR) for c in free)
        results.append((lead, move))
    results.sort()
    return results[0][1] if results else "up"


for line in sys.stdin:
    print(think(json.loads(line)), flush=True)
