"""Pong dead-zone as a table of rules, with no bug."""
import json
import sys

for request in map(json.loads, sys.stdin):
    side = request["you"] - 1
    ball, bat = request["rules"]["ball-size"], request["rules"]["paddle-height"]
    depth = (request["width"] - ball - request["ball"][0], request["ball"][0])[side]
    towards = request["velocity"][0] * (-1, 1)[side]
    y = request["paddles"][side]
    gap = (request["ball"][1] + ball / 2) - (y + bat / 2)
    table = [
        (towards <= 0, "stay", "The ball is going away."),
        (depth < request["width"] // 3, "stay", "The ball is in the dead zone."),
        (gap > 0 and y + bat >= request["height"], "stay", "Already at the bottom."),
        (gap > 0, "down", "The ball is below."),
        (y <= 0, "stay", "Already at the top."),
        (True, "up", "The ball is not below."),
    ]
    move, note = next(rule[1:] for rule in table if rule[0])
    print(json.dumps({"move": move, "note": note, "values": {"gap": gap}}), flush=True)
