"""Maze uniform-cost search, with the bug goal-test-early."""
import heapq
import itertools
import json
import sys


def successors(board, x, y):
    for move, i, j in (("up", x, y - 1), ("right", x + 1, y), ("down", x, y + 1),
                       ("left", x - 1, y)):
        if 0 <= j < len(board) and 0 <= i < len(board[j]) and board[j][i] not in "#!":
            yield move, (i, j), int(board[j][i]) if board[j][i].isdigit() else 1


def ucs(board, start, steps):
    ticket = itertools.count()
    heap = [(0, next(ticket), start, None)]
    cheapest = {start: 0}
    while heap:
        g, _, cell, first = heapq.heappop(heap)
        if g > cheapest[cell]:
            continue
        steps.append({"focus": cell, "values": {"g": g}})
        for move, child, price in successors(board, *cell):
            if board[child[1]][child[0]] == "*":
                return first or move
            if child not in cheapest or g + price < cheapest[child]:
                cheapest[child] = g + price
                heapq.heappush(heap, (g + price, next(ticket), child, first or move))
    return None


for line in sys.stdin:
    req = json.loads(line)
    steps = []
    move = ucs(req["board"], tuple(req["players"][0]["body"][0]), steps)
    reply = {"move": move or (req["safe"] + ["up"])[0], "nodes": len(steps)}
    if req["draw"]:
        reply["steps"] = steps
    print(json.dumps(reply), flush=True)
