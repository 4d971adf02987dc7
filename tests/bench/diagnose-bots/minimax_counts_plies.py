"""Tron minimax at depth 2, with the bug counts-plies."""
import json
import sys
from typing import NamedTuple

NAMES = ["up", "right", "down", "left"]
DEPTH = 2


def near(cell):
    x, y = cell
    return (x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)


class State(NamedTuple):
    free: frozenset
    me: tuple
    you: tuple
    result: object = None

    def after_reply(self, cell):
        if cell == self.me:
            return self._replace(result=0)
        if cell in self.free and self.me in self.free:
            return State(self.free - {cell, self.me}, self.me, cell)
        return self._replace(result=(self.me in self.free) - (cell in self.free))

    def heuristic(self):
        todo = set(self.free)
        blue, red, points = [self.me], [self.you], 0
        while blue or red:
            blue = todo.intersection(n for c in blue for n in near(c))
            red = todo.intersection(n for c in red for n in near(c))
            todo.difference_update(blue, red)
            points += len(blue) - len(red)
        return points


def minimax(state, depth, maximising):
    if state.result is not None:
        return state.result * (100000 + depth)
    if depth == 0:
        return state.heuristic()
    if maximising:
        return max(minimax(state._replace(me=c), depth - 1, False) for c in near(state.me))
    return min(minimax(state.after_reply(c), depth - 1, True) for c in near(state.you))


def decide(r):
    free = frozenset((x, y) for x in range(r["width"]) for y in range(r["height"])
                     if r["board"][y][x] == ".")
    heads = [tuple(p["body"][0]) for p in r["players"]]
    me, you = heads if r["you"] == 1 else heads[::-1]
    value = {name: minimax(State(free, cell, you), DEPTH - 1, False)
             for name, cell in zip(NAMES, near(me)) if cell in free}
    best = [m for m in r["safe"] if value[m] == max(value.values())] or NAMES
    return best[r["seed"] * len(best) // 2 ** 31]


for line in sys.stdin:
    print(decide(json.loads(line)), flush=True)
