"""Maze breadth-first search, ring by ring and testing for the goal early, with no bug."""
import json
import sys

DELTAS = {"left": (0, -1), "down": (1, 0), "right": (0, 1), "up": (-1, 0)}


def walk(req):
    grid = [list(row) for row in req["board"]]
    col, row = req["players"][0]["body"][0]
    grid[row][col] = "#"
    level = [(row, col, "")]
    expanded = 0
    while level:
        upcoming = []
        for r, c, opening in level:
            expanded += 1
            for name, (dr, dc) in DELTAS.items():
                if r + dr in (-1, req["height"]) or c + dc in (-1, req["width"]):
                    continue
                tile = grid[r + dr][c + dc]
                if tile == "*":
                    return {"move": opening or name, "nodes": expanded}
                if tile != "#" and tile != "!":
                    grid[r + dr][c + dc] = "#"
                    upcoming.append((r + dr, c + dc, opening or name))
        level = upcoming
    return {"move": req["safe"][0] if req["safe"] else "up", "nodes": expanded}


for line in sys.stdin:
    print(json.dumps(walk(json.loads(line))), flush=True)
