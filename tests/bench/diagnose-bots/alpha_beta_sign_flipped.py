"""Tron alpha-beta at depth 2, with the bug sign-flipped."""
import json
import sys

WIN = 10000.0


def ring(cells, taken, stride):
    return {c + d for c in cells for d in (-stride, 1, stride, -1)} - taken


def utility(taken, me, enemy, stride):
    taken = set(taken)
    my_edge, enemy_edge = {me}, {enemy}
    my_land = enemy_land = 0
    while my_edge or enemy_edge:
        my_edge, enemy_edge = ring(my_edge, taken, stride), ring(enemy_edge, taken, stride)
        my_land += len(my_edge - enemy_edge)
        enemy_land += len(enemy_edge - my_edge)
        taken.update(my_edge, enemy_edge)
    return (enemy_land - my_land) / 10


def enemy_node(taken, me, enemy, stride, ticks, lo, hi):
    v = 2 * WIN
    for cell in (enemy - stride, enemy + 1, enemy + stride, enemy - 1):
        if cell == me or (cell in taken and me in taken):
            v = min(v, 0)
        elif me in taken:
            v = min(v, -WIN - ticks)
        elif cell in taken:
            v = min(v, WIN + ticks)
        else:
            v = min(v, my_node(taken | {me, cell}, me, cell, stride, ticks - 1, lo, min(hi, v)))
        if v <= lo:
            return v
    return v


def my_node(taken, me, enemy, stride, ticks, lo, hi):
    if not ticks:
        return utility(taken, me, enemy, stride)
    v = -2 * WIN
    for cell in (me - stride, me + 1, me + stride, me - 1):
        v = max(v, enemy_node(taken, cell, enemy, stride, ticks, max(lo, v), hi))
        if v >= hi:
            return v
    return v


for line in sys.stdin:
    turn = json.loads(line)
    stride = turn["width"] + 1
    flat = "#" * stride + "".join(row + "#" for row in turn["board"]) + "#" * stride
    taken = {i for i, ch in enumerate(flat) if ch != "."}
    me, enemy = flat.find(str(turn["you"])), flat.find(str(3 - turn["you"]))
    target = {"up": me - stride, "down": me + stride, "left": me - 1, "right": me + 1}
    scores = {m: enemy_node(taken, target[m], enemy, stride, 2, -2 * WIN, 2 * WIN)
              for m in turn["safe"]}
    move = sorted(scores, key=scores.get)[-1] if scores else "right"
    print(json.dumps({"move": move, "scores": scores}), flush=True)
