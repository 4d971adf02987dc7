"""Maze uniform-cost search, run once for each move, with no bug."""
import json
import sys
from heapq import heappop, heappush

PRICE = {".": 1, "*": 1, **{str(n): n for n in range(2, 10)}}


def exits(x, y):
    return {"up": (x, y - 1), "right": (x + 1, y), "down": (x, y + 1), "left": (x - 1, y)}


def cheapest(land, entry):
    heap, settled = [(PRICE[land[entry]], entry)], set()
    while heap:
        total, spot = heappop(heap)
        if land[spot] == "*":
            return total
        if spot in settled:
            continue
        settled.add(spot)
        for other in exits(*spot).values():
            if other in land and other not in settled:
                heappush(heap, (total + PRICE[land[other]], other))
    return 99999


for line in sys.stdin:
    ask = json.loads(line)
    land = {(x, y): ask["ground"] if c == "1" else c
            for y, row in enumerate(ask["board"]) for x, c in enumerate(row) if c not in "#!"}
    scores = {move: -cheapest(land, cell)
              for move, cell in exits(*ask["players"][0]["body"][0]).items() if cell in land}
    tied = [move for move in scores if scores[move] == max(scores.values())]
    tied = tied or ask["safe"] or ask["options"]
    print(json.dumps({"move": tied[ask["seed"] * len(tied) >> 31], "scores": scores}), flush=True)
