"""Snake lookahead at depth 4, with the bug depth-short."""
import json
import sys
from collections import namedtuple

DEPTH = 4
Path = namedtuple("Path", "first body apple score won")
OFFSET = {"up": (0, -1), "right": (1, 0), "down": (0, 1), "left": (-1, 0)}


def candidates(body):
    for name, (dx, dy) in OFFSET.items():
        cell = [body[0][0] + dx, body[0][1] + dy]
        if len(body) == 1 or cell != body[1]:
            yield name, cell


def collides(game, body, cell):
    x, y = cell
    if x < 0 or y < 0 or x >= game["width"] or y >= game["height"]:
        return True
    hard = body if game["rules"]["tail"] == "solid" else body[:-1]
    return game["board"][y][x] == "#" or cell in hard


def look(game):
    room = len("".join(game["board"]).replace("#", ""))
    level = [Path(None, game["players"][0]["body"], game["apple"], 0, False)]
    nodes = 0
    for tick in range(1, DEPTH):
        deeper = [p for p in level if p.won]
        for p in level:
            for name, cell in [] if p.won else candidates(p.body):
                nodes += 1
                if collides(game, p.body, cell):
                    continue
                if cell == p.apple:
                    body = [cell] + p.body
                    won = len(body) == room
                    stuck = all(collides(game, body, c) for _, c in candidates(body))
                    score = p.score if stuck and not won else 100 / tick
                    deeper.append(Path(p.first or name, body, None, score, won))
                else:
                    body = [cell] + p.body[:-1]
                    deeper.append(Path(p.first or name, body, p.apple, max(p.score, 1), False))
        if not deeper:
            break
        level = deeper
    scores = {m: max([p.score for p in level if p.first == m] + [0]) for m in game["safe"]}
    move = max(game["safe"][::-1], key=scores.get, default="up")
    return {"move": move, "scores": scores, "nodes": nodes}


for line in sys.stdin:
    print(json.dumps(look(json.loads(line))), flush=True)
