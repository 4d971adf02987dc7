"""Maze breadth-first search, with the bug stack-for-queue."""
import json
import sys

WAYS = (("up", 0, -1), ("right", 1, 0), ("down", 0, 1), ("left", -1, 0))


def route(board, start):
    queue = [(start, [])]
    seen = {start}
    while queue:
        (x, y), moves = queue.pop()
        if board[y][x] == "*":
            return moves
        for name, dx, dy in WAYS:
            nx, ny = x + dx, y + dy
            inside = 0 <= nx < len(board[0]) and 0 <= ny < len(board)
            if inside and board[ny][nx] not in "#!" and (nx, ny) not in seen:
                seen.add((nx, ny))
                queue.append(((nx, ny), moves + [name]))
    return []


for line in sys.stdin:
    request = json.loads(line)
    moves = route(request["board"], tuple(request["players"][0]["body"][0]))
    print(moves[0] if moves else (request["safe"] or ["up"])[0], flush=True)
