"""Maze breadth-first search, with the bug expands-twice."""
import json
import sys
from collections import deque


def search(maze):
    tiles = {(x, y): ch for y, row in enumerate(maze["board"]) for x, ch in enumerate(row)}
    start = tuple(maze["players"][0]["body"][0])
    frontier = deque([(start, None)])
    explored = set()
    taken = 0
    while frontier:
        cell, first = frontier.popleft()
        explored.add(cell)
        taken += 1
        if tiles[cell] == "*":
            return first, taken
        x, y = cell
        sides = {"up": (x, y - 1), "right": (x + 1, y), "down": (x, y + 1), "left": (x - 1, y)}
        for move, side in sides.items():
            if tiles.get(side, "#") not in "#!" and side not in explored:
                frontier.append((side, first or move))
    return (maze["safe"] + ["up"])[0], taken


for text in sys.stdin:
    move, taken = search(json.loads(text))
    print(json.dumps({"move": move, "nodes": taken}), flush=True)
