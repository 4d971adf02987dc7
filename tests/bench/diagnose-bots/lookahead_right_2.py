"""Snake lookahead at depth 4, with no bug."""
import json
import sys

GO = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


class Snake:
    def __init__(self, cells, apple, arena, solid):
        self.cells, self.apple, self.arena, self.solid = cells, apple, arena, solid
        self.full = len(cells) == len(arena)

    def targets(self):
        x, y = self.cells[0]
        busy = set(self.cells)
        if not self.solid and len(self.cells) > 2:
            busy.remove(self.cells[-1])
        around = {name: (x + dx, y + dy) for name, (dx, dy) in GO.items()}
        return {name: c for name, c in around.items() if c in self.arena and c not in busy}

    def moved(self, cell):
        if cell == self.apple:
            return Snake([cell, *self.cells], None, self.arena, self.solid)
        return Snake([cell, *self.cells[:-1]], self.apple, self.arena, self.solid)


def futures(snake, cell, tick):
    after = snake.moved(cell)
    onward = after.targets()
    step = 1
    if cell == snake.apple:
        step = 100 / tick if onward or after.full else 0
    if after.full or tick == 4:
        yield 4, step
    elif not onward:
        yield tick, step
    else:
        for target in onward.values():
            for life, rest in futures(after, target, tick + 1):
                yield life, max(step, rest)


for line in sys.stdin:
    r = json.loads(line)
    arena = {(x, y) for y in range(r["height"]) for x in range(r["width"])
             if r["board"][y][x] != "#"}
    snake = Snake([tuple(c) for c in r["players"][0]["body"]], tuple(r["apple"]), arena,
                  r["rules"]["tail"] == "solid")
    best = {name: max(futures(snake, cell, 1)) for name, cell in snake.targets().items()}
    scores = {name: round(v, 1) if life == max(best.values())[0] else 0
              for name, (life, v) in best.items()}
    equal = [m for m in r["safe"] if best[m] == max(best.values())] or r["options"]
    move = equal[int(r["seed"] / 2 ** 31 * len(equal))]
    print(json.dumps({"move": move, "scores": scores}), flush=True)
