"""Pong dead-zone, with the bug edge-for-centre."""
import json
import sys

for line in sys.stdin:
    court = json.loads(line)
    size, tall = court["rules"]["ball-size"], court["rules"]["paddle-height"]
    x, y = court["ball"]
    dx = court["velocity"][0]
    paddle = court["paddles"][court["you"] - 1]
    if court["you"] == 1:
        x, dx = court["width"] - size - x, -dx
    if dx <= 0 or x < court["width"] // 3:
        move = "stay"
    elif y + size / 2 > paddle:
        move = "down" if paddle + tall < court["height"] else "stay"
    else:
        move = "up" if paddle > 0 else "stay"
    print(move, flush=True)
