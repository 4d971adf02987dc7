"""Tron minimax at depth 2, as nested loops over a bitboard, with no bug."""
import json
import sys


def solve(req):
    span = req["width"] + 1
    win = req["width"] * req["height"]
    text = "#" * span + "#".join(req["board"])
    board = int("".join("1" if c == "." else "0" for c in reversed(text)), 2)
    me = 1 << text.index(str(req["you"]))
    foe = 1 << text.index(str(3 - req["you"]))

    def moves(b):
        return {"up": b >> span, "right": b << 1, "down": b << span, "left": b >> 1}

    def leaf(free, a, b):
        total = 0
        while a | b:
            a = (a >> span | a << span | a >> 1 | a << 1) & free
            b = (b >> span | b << span | b >> 1 | b << 1) & free
            free &= ~(a | b)
            total += bin(a).count("1") - bin(b).count("1")
        return total

    def crash(free, a, b, prize):
        if a == b:
            return 0
        if a & free and b & free:
            return None
        return prize * (bool(a & free) - bool(b & free))

    scores = {}
    for name in req["safe"]:
        a1 = moves(me)[name]
        replies = []
        for b1 in moves(foe).values():
            value = crash(board, a1, b1, win + 1)
            if value is None:
                rest = board ^ a1 ^ b1
                table = []
                for a2 in moves(a1).values():
                    table.append([])
                    for b2 in moves(b1).values():
                        end = crash(rest, a2, b2, win)
                        table[-1].append(leaf(rest ^ a2 ^ b2, a2, b2) if end is None else end)
                value = max(map(min, table))
            replies.append(value)
        scores[name] = min(replies)
    return {"move": max(sorted(scores), key=scores.get, default="up"), "scores": scores}


for line in sys.stdin:
    print(json.dumps(solve(json.loads(line))), flush=True)
