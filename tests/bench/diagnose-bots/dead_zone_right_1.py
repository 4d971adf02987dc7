"""Pong dead-zone, with no bug."""
import json
import math
import sys

ZONE = 1 / 3


def choose(state):
    rules = state["rules"]
    bx, by = state["ball"]
    limit = math.floor(state["width"] * ZONE + 1e-9)
    if state["you"] == 1:
        if state["velocity"][0] >= 0 or bx > state["width"] - rules["ball-size"] - limit:
            return "stay"
        mine = state["paddles"][0]
    else:
        if state["velocity"][0] <= 0 or bx < limit:
            return "stay"
        mine = state["paddles"][1]
    wanted = by + (rules["ball-size"] - rules["paddle-height"]) / 2
    if wanted > mine:
        return "stay" if mine >= state["height"] - rules["paddle-height"] else "down"
    return "stay" if mine <= 0 else "up"


line = sys.stdin.readline()
while line:
    print(choose(json.loads(line)), flush=True)
    line = sys.stdin.readline()
