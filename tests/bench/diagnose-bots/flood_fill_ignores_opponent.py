"""Tron flood-fill, with the bug ignores-opponent."""
import json
import sys


def obstacles(state):
    blocked = set()
    for y, row in enumerate(state["board"]):
        for x, char in enumerate(row):
            if char == "#":
                blocked.add((x, y))
    for player in [state["players"][state["you"] - 1]]:
        blocked.update(tuple(cell) for cell in player["body"])
    return blocked


def around(x, y):
    return {"left": (x - 1, y), "right": (x + 1, y), "up": (x, y - 1), "down": (x, y + 1)}


def choose(state):
    head = state["players"][state["you"] - 1]["body"][0]
    best, most = "up", 0
    for move in state["safe"]:
        blocked = obstacles(state)
        todo = [around(*head)[move]]
        size = 0
        while todo:
            x, y = todo.pop()
            if (x, y) in blocked or x not in range(state["width"]):
                continue
            if y not in range(state["height"]):
                continue
            blocked.add((x, y))
            size += 1
            todo.extend(around(x, y).values())
        if size >= most:
            best, most = move, size
    return best


if __name__ == "__main__":
    for text in sys.stdin:
        print(choose(json.loads(text)), flush=True)
