"""Tron flood-fill, with the bug swapped-axes."""
import json
import sys

MOVES = [("up", 0, -1), ("right", 1, 0), ("down", 0, 1), ("left", -1, 0)]


def free_cells(rows):
    return {(i, j) for i, row in enumerate(rows) for j, c in enumerate(row) if c == "."}


def region(free, start):
    found = set()
    ring = {start} & free
    while ring:
        found |= ring
        ring = {(x + dx, y + dy) for x, y in ring for _, dx, dy in MOVES} & free - found
    return found


def main():
    for line in sys.stdin:
        r = json.loads(line)
        free = free_cells(r["board"])
        x, y = r["players"][r["you"] - 1]["body"][0]
        sizes = {}
        for name, dx, dy in MOVES:
            if name in r["safe"]:
                sizes[name] = len(region(free, (x + dx, y + dy)))
        top = [m for m in r["safe"] if sizes[m] == max(sizes.values())] or r["options"]
        move = top[r["seed"] * len(top) >> 31]
        print(json.dumps({"move": move, "scores": sizes, "nodes": sum(sizes.values())}), flush=True)


main()
