"""Pong dead-zone that scores its moves, with the bug ignores-direction."""
import json
import sys


def awake(p):
    zone = p["width"] // 3
    if p["you"] == 2:
        return p["ball"][0] >= zone
    return p["ball"][0] + p["rules"]["ball-size"] <= p["width"] - zone


def votes(p):
    top = p["paddles"][p["you"] - 1]
    bottom = top + p["rules"]["paddle-height"]
    below = p["ball"][1] + 0.5 * p["rules"]["ball-size"] > (top + bottom) / 2
    down = awake(p) and below and bottom < p["height"]
    up = awake(p) and not below and top > 0
    return {"up": int(up), "down": int(down), "stay": int(not up and not down)}


for line in sys.stdin:
    tally = votes(json.loads(line))
    print(json.dumps({"move": max(tally, key=tally.get), "scores": tally}), flush=True)
