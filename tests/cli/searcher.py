"""A Tron bot that sends its tree. Its arguments are words that choose its style, and its bug."""

import json
import math
import random
import sys

WORDS = set(sys.argv[1:])
STEPS = {"up": (0, -1), "right": (1, 0), "down": (0, 1), "left": (-1, 0)}
SCALE = 1e-12 if "tiny" in WORDS else 1e25 if "huge" in WORDS else 1
WIN = math.inf if "infinite" in WORDS else 1000 * SCALE
DEPTH = 2


class Search:
    def __init__(self, request: dict) -> None:
        self.free = {
            (x, y) for y, row in enumerate(request["board"]) for x, c in enumerate(row) if c == "."
        }
        self.heads = [tuple(player["body"][0]) for player in request["players"]]
        self.tree: list[dict] = []
        self.random = random.Random(request["seed"])

    def moves(self, head: tuple) -> list[tuple]:
        every = [(name, (head[0] + dx, head[1] + dy)) for name, (dx, dy) in STEPS.items()]
        if WORDS & {"tries-walls", "through-walls"}:
            return every
        return [move for move in every if move[1] in self.free] or every[:1]

    def add(self, parent: int, move: str, player: int, **more: object) -> int:
        self.tree.append({"parent": parent, "move": move, **more})
        if "no-player" not in WORDS:
            self.tree[-1]["player"] = player + 1
        return len(self.tree)

    def evaluate(self, cells: list) -> float:
        def distance(a: tuple, b: tuple) -> int:
            return abs(a[0] - b[0]) + abs(a[1] - b[1])

        gaps = [min(distance(c, h) for h in cells[1:]) - distance(c, cells[0]) for c in self.free]
        return SCALE * sum((gap > 0) - (gap < 0) for gap in gaps)

    def tick(self, node: int, cells: list, depth: int, alpha: float, beta: float) -> float:
        dead = [cell not in self.free or cells.count(cell) > 1 for cell in cells]
        if any(dead) and "through-walls" not in WORDS:
            return 0 if all(dead) else -WIN if dead[0] else WIN
        before = self.free, self.heads
        self.free, self.heads = self.free - set(cells), cells
        value = self.choose(node, [], depth - 1, alpha, beta) if depth > 1 else self.evaluate(cells)
        self.free, self.heads = before
        return value

    def play(self, parent: int, move: tuple, cells: list, depth: int, *window: float) -> float:
        node = self.add(parent, move[0], len(cells))
        cells = cells + [move[1]]
        go_on = self.tick if len(cells) == len(self.heads) else self.choose
        value = go_on(node, cells, depth, *window)
        is_negated = "negamax" in WORDS and len(cells) == 1
        if "unscored" not in WORDS or node == len(self.tree):
            self.tree[node - 1]["score"] = -value if is_negated else value
        return value

    def choose(self, node: int, cells: list, depth: int, alpha: float, beta: float) -> float:
        sign = -1 if cells else 1
        moves, values = self.moves(self.heads[len(cells)]), []
        for i, move in enumerate(moves):
            if "scout" in WORDS and values and sign > 0 and math.isfinite(alpha):
                value = self.play(node, move, cells, depth, alpha, alpha + 1)
                if alpha < value < beta:
                    value = self.play(node, move, cells, depth, alpha, beta)
            else:
                value = self.play(node, move, cells, depth, alpha, beta)
            values.append(value)
            if not WORDS & {"plain", "mean"}:
                alpha, beta = (max(alpha, value), beta) if sign > 0 else (alpha, min(beta, value))
            if alpha >= beta or ("cuts-early" in WORDS and cells):
                for skipped, _ in moves[i + 1:] if "flags-cuts" in WORDS else []:
                    self.add(node, skipped, len(cells), flags=["pruned"])
                break
        if node == 0:
            self.options = list(zip(values, (name for name, _ in moves)))
        return self.back_up(values, sign, depth, alpha, beta)

    def back_up(self, values: list, sign: int, depth: int, alpha: float, beta: float) -> float:
        if "mean" in WORDS and sign < 0:
            return sum(values) / (len(values) + ("divides-wrongly" in WORDS))
        best = max(values) if sign > 0 or "opponent-maximises" in WORDS else min(values)
        if "fail-hard" in WORDS:
            return min(alpha, beta) if sign > 0 else max(alpha, beta)
        return -best if "sign-flipped" in WORDS and sign < 0 and depth == 1 else best


for line in sys.stdin:
    search = Search(json.loads(line))
    search.choose(0, [], DEPTH, -math.inf, math.inf)
    pick = min if "picks-lowest" in WORDS else max
    reply = {"move": pick(search.options, key=lambda option: option[0])[1], "tree": search.tree}
    if "undeclared" not in WORDS:
        reply["backup"] = "mean" if "mean" in WORDS else "minimax"
    print(json.dumps(reply), flush=True)
