"""Maze A* search, with the bug ignores-cost."""
import heapq
import json
import sys


def plan(board, sx, sy):
    cells = {(x, y): c for y, r in enumerate(board) for x, c in enumerate(r) if c not in "#!"}
    stars = [p for p in cells if cells[p] == "*"]
    pq = [(0, 0, 0, [(sx, sy)])]
    visited = set()
    while pq and stars:
        _, _, g, path = heapq.heappop(pq)
        x, y = path[-1]
        if (x, y) in visited:
            continue
        visited.add((x, y))
        if cells[x, y] == "*":
            return path, len(visited)
        for p in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]:
            if p in cells and p not in visited:
                new_g = g + 1
                h = min(abs(p[0] - s[0]) + abs(p[1] - s[1]) for s in stars)
                heapq.heappush(pq, (new_g + h, h, new_g, path + [p]))
    return None, len(visited)


for line in sys.stdin:
    obs = json.loads(line)
    x0, y0 = obs["players"][0]["body"][0]
    path, n = plan(obs["board"], x0, y0)
    if path is None:
        print((obs["safe"] or obs["options"])[0], flush=True)
        continue
    x1, y1 = path[1]
    move = "right" if x1 > x0 else "left" if x1 < x0 else "down" if y1 > y0 else "up"
    print(json.dumps({"move": move, "nodes": n, "draw": [{"path": path}]}), flush=True)
