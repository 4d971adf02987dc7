"""Tron minimax at depth 2, with the bug board-not-restored."""
import json
import sys
from collections import deque

OFFSETS = {"up": (0, -1), "right": (1, 0), "down": (0, 1), "left": (-1, 0)}
grid = []


def empty(x, y):
    return 0 <= y < len(grid) and 0 <= x < len(grid[y]) and grid[y][x] == "."


def steps_from(x, y):
    found = {}
    queue = deque([(x, y, 1)])
    while queue:
        x, y, n = queue.popleft()
        for dx, dy in OFFSETS.values():
            if (x + dx, y + dy) not in found and empty(x + dx, y + dy):
                found[x + dx, y + dy] = n
                queue.append((x + dx, y + dy, n + 1))
    return found


def voronoi(ax, ay, bx, by):
    a, b = steps_from(ax, ay), steps_from(bx, by)
    mine = [c for c in a if c not in b or a[c] < b[c]]
    theirs = [c for c in b if c not in a or b[c] < a[c]]
    return len(mine) - len(theirs)


def worst_case(ax, ay, ox, oy, left):
    big = len(grid) * len(grid[0]) + left
    worst = float("inf")
    for dx, dy in OFFSETS.values():
        bx, by = ox + dx, oy + dy
        if (ax, ay) == (bx, by):
            value = 0
        elif not empty(ax, ay):
            value = -big if empty(bx, by) else 0
        elif not empty(bx, by):
            value = big
        else:
            grid[ay][ax] = "#"
            grid[by][bx] = "#"
            if left == 0:
                value = voronoi(ax, ay, bx, by)
            else:
                value = max(worst_case(ax + i, ay + j, bx, by, left - 1)
                            for i, j in OFFSETS.values())
            grid[ay][ax] = "."
        worst = min(worst, value)
    return worst


for line in sys.stdin:
    position = json.loads(line)
    grid = [list(row) for row in position["board"]]
    x, y = position["players"][position["you"] - 1]["body"][0]
    ox, oy = position["players"][2 - position["you"]]["body"][0]
    out = {"move": position["options"][0], "scores": {}}
    for move in position["safe"]:
        out["scores"][move] = worst_case(x + OFFSETS[move][0], y + OFFSETS[move][1], ox, oy, 1)
        if out["scores"][move] == max(out["scores"].values()):
            out["move"] = move
    print(json.dumps(out), flush=True)
