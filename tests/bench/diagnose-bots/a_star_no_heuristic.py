"""Maze A* search, with the bug no-heuristic."""
import heapq
import json
import sys
from dataclasses import dataclass, field


@dataclass(order=True)
class Node:
    f: int
    age: int
    g: int = field(compare=False)
    x: int = field(compare=False)
    y: int = field(compare=False)
    first: str = field(compare=False)


def a_star(rows, x, y):
    goals = [(i, j) for j, row in enumerate(rows) for i, ch in enumerate(row) if ch == "*"]

    def h(i, j):
        return min((abs(i - a) + abs(j - b) for a, b in goals), default=0)

    opened, closed, age = [Node(h(x, y), 0, 0, x, y, "")], set(), 0
    while opened:
        node = heapq.heappop(opened)
        if (node.x, node.y) in closed:
            continue
        closed.add((node.x, node.y))
        if (node.x, node.y) in goals:
            return node.first, len(closed)
        for move, dx, dy in [("up", 0, -1), ("right", 1, 0), ("down", 0, 1), ("left", -1, 0)]:
            i, j = node.x + dx, node.y + dy
            if min(i, j) < 0 or j >= len(rows) or i >= len(rows[0]) or rows[j][i] in "#!":
                continue
            g = node.g + (int(rows[j][i]) if rows[j][i].isdigit() else 1)
            age += 1
            heapq.heappush(opened, Node(g, age, g, i, j, node.first or move))
    return "", len(closed)


for line in sys.stdin:
    req = json.loads(line)
    move, nodes = a_star(req["board"], *req["players"][0]["body"][0])
    print(json.dumps({"move": move or (req["safe"] + ["up"])[0], "nodes": nodes}), flush=True)
