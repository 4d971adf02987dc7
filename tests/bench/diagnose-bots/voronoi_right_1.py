"""Tron voronoi, with no bug."""
import collections
import json
import sys

ME, THEM = 1, 2
WAYS = {"up": -1j, "down": 1j, "left": -1, "right": 1}


def owners(free, entry, heads):
    claim = {}
    queue = collections.deque([(entry, 1, ME)])
    queue.extend((h + w, 1, THEM) for h in heads for w in WAYS.values())
    while queue:
        z, time, who = queue.popleft()
        if z not in free:
            continue
        first, flags = claim.get(z, (time, 0))
        if first == time and not flags & who:
            claim[z] = (time, flags | who)
            queue.extend((z + w, time + 1, who) for w in WAYS.values())
    return collections.Counter(flags for _, flags in claim.values())


def answer(req):
    if not req["safe"]:
        return {"move": req["options"][0]}
    free = {complex(x, y) for y, r in enumerate(req["board"]) for x, c in enumerate(r) if c == "."}
    me = req["players"][req["you"] - 1]
    heads = [complex(*p["body"][0]) for p in req["players"] if p["alive"] and p is not me]
    scores = {}
    for move in req["safe"]:
        tally = owners(free, complex(*me["body"][0]) + WAYS[move], heads)
        scores[move] = (tally[ME] - tally[THEM]) / len(free)
    tied = [m for m in scores if scores[m] == max(scores.values())]
    return {"move": tied[req["seed"] % len(tied)], "scores": scores}


for line in sys.stdin:
    print(json.dumps(answer(json.loads(line))), flush=True)
