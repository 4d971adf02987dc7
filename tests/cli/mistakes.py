"""Bots for the maze, Snake and Pong. The arguments name an agent, and then the bot's quirks."""

import heapq
import json
import math
import random
import sys

AGENT, *QUIRKS = sys.argv[1:]
WAYS = {"left": (-1, 0), "right": (1, 0), "down": (0, 1), "up": (0, -1)}


def around(cell):
    return {move: (cell[0] + dx, cell[1] + dy) for move, (dx, dy) in WAYS.items()}


def cells_of(request):
    return {(x, y): mark for y, row in enumerate(request["board"]) for x, mark in enumerate(row)
            if mark not in "#!"}


def search(request):
    marks = cells_of(request)
    goal = next(cell for cell in marks if marks[cell] == "*")
    is_stack = (AGENT == "dfs") != ("other-end" in QUIRKS)
    weight = AGENT in ("greedy", "a-star") and "no-h" not in QUIRKS
    weight *= 2 if "doubles-h" in QUIRKS else -1 if "negates-h" in QUIRKS else 1
    pays = AGENT not in ("dfs", "bfs") and "unit-cost" not in QUIRKS
    dice = random.Random(request["seed"])
    frontier = [(0, 0, 0, tuple(request["players"][0]["body"][0]), None)]
    taken, n_popped, n_added, move = [], 0, 0, None
    while not move:
        _, _, g, cell, first = frontier.pop() if is_stack else heapq.heappop(frontier)
        n_popped += 1
        if cell in taken and "no-skip" not in QUIRKS:
            continue
        taken.append(cell)
        move = first if cell == goal else None
        for way, to in around(cell).items():
            if to == goal and "early" in QUIRKS:
                move = first or way
            elif to in marks and to not in taken:
                cost = g + (int(marks[to]) if pays and marks[to].isdigit() else 1)
                h = abs(to[0] - goal[0]) + abs(to[1] - goal[1])
                n_added += 1
                tie = dice.random() if "random-ties" in QUIRKS else n_added
                entry = (cost * (AGENT != "greedy") + weight * h, tie, cost, to, first or way)
                (list.append if is_stack else heapq.heappush)(frontier, entry)
    if "steps" in QUIRKS:
        return {"move": move, "steps": [{"focus": cell} for cell in taken]}
    return {"move": move, "nodes": n_popped if "counts-pops" in QUIRKS else len(taken)}


def lookahead(request):
    floor = cells_of(request)
    depth = (3 if "three" in QUIRKS else 5) + ("deeper" in QUIRKS) - ("shallower" in QUIRKS)

    def exits(body):
        return [to for to in around(body[0]).values() if to in floor and to not in body[:-1]]

    def paths(body, apple, cell, tick, score):
        ate = cell == apple
        keeps_tail = "keeps-tail" in QUIRKS or ate and "drops-tail" not in QUIRKS
        body = [cell] + (body if keeps_tail else body[:-1])
        if ate and len(body) == len(floor):
            return [(depth, 100 / tick)]
        score = max(score, (100 / tick if exits(body) else 0) if ate else 1)
        return [(tick, score)] + [path for to in exits(body) if tick < depth
                                  for path in paths(body, not ate and apple, to, tick + 1, score)]

    body = [tuple(cell) for cell in request["players"][0]["body"]]
    best = {move: max((0 if "forgives" in QUIRKS else lived, score) for lived, score in
                      paths(body, tuple(request["apple"]), around(body[0])[move], 1, 0))
            for move in request["safe"]}
    tied = [move for move in best if best[move] == max(best.values())]
    if "hungry" in QUIRKS:
        return {"move": min(tied, key=lambda move: math.dist(around(body[0])[move],
                                                             request["apple"]))}
    return {"move": random.Random(request["seed"]).choice(tied)}


def dead_zone(request):
    (x, y), dx = request["ball"], request["velocity"][0]
    size, height = request["rules"]["ball-size"], request["rules"]["paddle-height"]
    if request["you"] == 1:
        x, dx = x if "one-sided" in QUIRKS else request["width"] - size - x, -dx
    if x < request["width"] // 3 or dx < 0 and "eager" not in QUIRKS:
        return {"move": "stay"}
    gap = y - request["paddles"][request["you"] - 1]
    return {"move": "down" if gap > (0 if "tops" in QUIRKS else (height - size) / 2) else "up"}


for line in sys.stdin:
    decide = {"lookahead": lookahead, "dead-zone": dead_zone}.get(AGENT, search)
    print(json.dumps(decide(json.loads(line))), flush=True)
