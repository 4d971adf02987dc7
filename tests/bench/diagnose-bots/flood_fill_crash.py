"""Tron flood-fill, with the bug crash: it raises IndexError."""
import json
import sys

HEADINGS = {"up": [0, -1], "right": [1, 0], "down": [0, 1], "left": [-1, 0]}


def count_space(board, x, y):
    cells = [(x, y)]
    for cx, cy in cells:
        for dx, dy in HEADINGS.values():
            if cx + dx < 0 or cy + dy < 0:
                continue
            if cx + dx > len(board[0]) or cy + dy > len(board):
                continue
            if board[cy + dy][cx + dx] == "." and (cx + dx, cy + dy) not in cells:
                cells.append((cx + dx, cy + dy))
    return len(cells)


for line in sys.stdin:
    info = json.loads(line)
    head = info["players"][info["you"] - 1]["body"][0]
    best_move, best_space = "up", -1
    for move in info["safe"]:
        space = count_space(info["board"], head[0] + HEADINGS[move][0], head[1] + HEADINGS[move][1])
        if space > best_space:
            best_move, best_space = move, space
    print(best_move, flush=True)
