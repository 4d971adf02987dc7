"""Tron flood-fill, with the bug omits-start."""
import json
import sys
from collections import deque

STEP = {"up": (0, -1), "right": (1, 0), "down": (0, 1), "left": (-1, 0)}


def room(board, start):
    seen = {start}
    queue = deque([start])
    count = 0
    while queue:
        x, y = queue.popleft()
        for dx, dy in STEP.values():
            nx, ny = x + dx, y + dy
            if 0 <= ny < len(board) and 0 <= nx < len(board[0]):
                if board[ny][nx] == "." and (nx, ny) not in seen:
                    seen.add((nx, ny))
                    queue.append((nx, ny))
                    count += 1
    return count


for line in sys.stdin:
    req = json.loads(line)
    hx, hy = req["players"][req["you"] - 1]["body"][0]
    scores = {m: room(req["board"], (hx + STEP[m][0], hy + STEP[m][1])) for m in req["safe"]}
    move = max(scores, key=scores.get) if scores else req["options"][0]
    print(json.dumps({"move": move, "scores": scores}), flush=True)
