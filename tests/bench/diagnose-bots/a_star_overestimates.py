"""Maze A* search, with the bug overestimates."""
import json
import math
import sys

LABEL = {(0, -1): "up", (1, 0): "right", (0, 1): "down", (-1, 0): "left"}


def distance(a, b):
    return (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2


def next_move(world):
    weight, targets = {}, []
    for y, row in enumerate(world["board"]):
        for x, symbol in enumerate(row):
            if symbol == "*":
                targets.append((x, y))
            if symbol not in "#!":
                weight[x, y] = int(symbol) if symbol.isdigit() else 1
    start = tuple(world["players"][0]["body"][0])
    g_score, came_from, open_set, closed = {start: 0}, {}, {start: 0}, set()
    while open_set and targets:
        current = min(open_set, key=open_set.get)
        del open_set[current]
        closed.add(current)
        if current in targets:
            while came_from[current] != start:
                current = came_from[current]
            return LABEL[current[0] - start[0], current[1] - start[1]]
        for dx, dy in LABEL:
            n = (current[0] + dx, current[1] + dy)
            if n not in weight or n in closed:
                continue
            if g_score[current] + weight[n] < g_score.get(n, math.inf):
                g_score[n] = g_score[current] + weight[n]
                came_from[n] = current
                open_set[n] = g_score[n] + min(distance(n, t) for t in targets)
    return world["safe"][0] if world["safe"] else "up"


for line in sys.stdin:
    print(next_move(json.loads(line)), flush=True)
