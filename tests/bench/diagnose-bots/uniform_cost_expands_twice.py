"""Maze uniform-cost search, with the bug expands-twice."""
import bisect
import json
import sys

NAMES = ("up", "right", "down", "left")

for line in sys.stdin:
    m = json.loads(line)
    w = m["width"] + 1
    flat = "#" * w + "#".join(m["board"]) + "#" * (w + 1)
    agenda = [(0, 0, flat.index("1"), [])]
    done = []
    serial = 0
    plan = m["safe"] or NAMES
    while agenda:
        cost, _, at, moves = agenda.pop(0)
        done.append(at)
        if flat[at] == "*":
            plan = moves
            break
        for name, to in zip(NAMES, (at - w, at + 1, at + w, at - 1)):
            if flat[to] in "#!" or to in done:
                continue
            serial += 1
            fee = int(flat[to]) if flat[to] in "23456789" else 1
            bisect.insort(agenda, (cost + fee, serial, to, moves + [name]))
    out = {"move": plan[0], "nodes": len(done)}
    if m["draw"]:
        out["draw"] = [{"layer": "Expanded", "cells": [[i % w, i // w - 1] for i in set(done)]}]
    print(json.dumps(out), flush=True)
