"""Snake lookahead at depth 4, with the bug keeps-dead-ends."""
import json
import random
import sys

TURNS = {"up": -1j, "right": 1, "down": 1j, "left": -1}


def decide(req):
    field = {complex(x, y) for y, r in enumerate(req["board"]) for x, c in enumerate(r) if c != "#"}
    apple = complex(*req["apple"])
    follow = req["rules"]["tail"] == "follow"

    def exits(snake):
        solid = snake[:-1] if follow and len(snake) > 2 else snake
        return [m for m, d in TURNS.items() if snake[0] + d in field and snake[0] + d not in solid]

    start = tuple(complex(*c) for c in req["players"][0]["body"])
    paths = [([], start, 0)]
    finished = []
    while paths:
        moves, snake, worth = paths.pop(0)
        if len(moves) == 4 or len(snake) == len(field):
            finished.append((4, moves, worth))
            continue
        if moves and not exits(snake):
            finished.append((len(moves), moves, worth))
        for m in exits(snake):
            head = snake[0] + TURNS[m]
            if head == apple and len(snake) == len(start):
                longer = (head,) + snake
                fine = exits(longer) or len(longer) == len(field)
                paths.append((moves + [m], longer, 100 / (len(moves) + 1) if fine else worth))
            else:
                paths.append((moves + [m], (head,) + snake[:-1], max(worth, 1)))
    if not finished:
        return req["options"][0]
    best = max(worth for _, _, worth in finished)
    return random.Random(req["seed"]).choice(sorted({f[1][0] for f in finished if f[2] == best}))


for line in sys.stdin:
    print(decide(json.loads(line)), flush=True)
