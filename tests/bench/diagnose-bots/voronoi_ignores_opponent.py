"""Tron voronoi, with the bug ignores-opponent."""
import json
import sys


def neighbours(cell):
    x, y = cell
    return [(x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)]


def spread(front, unclaimed):
    return {n for cell in front for n in neighbours(cell) if n in unclaimed}


def territory(open_cells, entry, rivals):
    unclaimed = set(open_cells)
    us, them = {entry}, spread(rivals, unclaimed)
    balance = 0
    while us or them:
        balance += len(us - them) - len(them - us)
        unclaimed -= us | them
        us, them = spread(us, unclaimed), spread(them, unclaimed)
    return balance


def reply(msg):
    open_cells = {(x, y) for y, row in enumerate(msg["board"])
                  for x, ch in enumerate(row) if ch != "#"}
    rivals = []
    for number, player in enumerate(msg["players"], 1):
        body = [tuple(c) for c in player["body"]]
        if number == msg["you"]:
            head = body[0]
            open_cells.difference_update(body)
        elif player["alive"]:
            rivals.append(body[0])
            open_cells.discard(body[0])
    entries = dict(zip(["up", "right", "down", "left"], neighbours(head)))
    scores = {m: territory(open_cells, entries[m], rivals) for m in msg["safe"]}
    return {"move": max(scores, key=scores.get, default="up"), "scores": scores}


while True:
    raw = sys.stdin.readline()
    if not raw:
        break
    print(json.dumps(reply(json.loads(raw))), flush=True)
