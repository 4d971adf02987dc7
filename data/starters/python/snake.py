"""Snake by lookahead: try every path for a few ticks. It plays as the built-in agent does."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from plyglass import DIRECTIONS, Board, Cell, Trace, beside, play

DEPTH = 8
SHOWN = 4  # levels of the tree that are sent; a recording keeps them for every tick


class Path(NamedTuple):
    """The best way on from somewhere. Living longer comes before scoring more."""

    lived: int
    score: float
    cells: tuple[Cell, ...] = ()


class Search:
    def __init__(self, board: Board, trace: Trace) -> None:
        self.board = board
        self.trace = trace
        self.area = sum(board.width - row.count("#") for row in board.rows)
        self.explored: set[Cell] = set()
        self.nodes: list[tuple[int, Path]] = []

    def safe_moves(self, body: list[Cell]) -> Iterator[str]:
        tail_leaves = self.board.rules["tail"] == "follow" and len(body) > 2
        in_the_way = body[:-1] if tail_leaves else body
        for move in DIRECTIONS:
            cell = beside(body[0], move)
            if self.board[cell] != "#" and cell not in in_the_way:
                yield move

    def follow(self, body: list[Cell], apple: Cell | None, move: str, tick: int,
               score: float = 0, parent: int = 0) -> Path:
        """The best path that goes on with `move`. A path scores the best of its steps."""
        head = beside(body[0], move)
        eats = head == apple
        body = [head, *body] if eats else [head, *body[:-1]]
        apple = None if eats else apple
        is_full = len(body) == self.area
        moves = list(self.safe_moves(body)) if eats or tick < DEPTH else []
        worth = (100 / tick if moves or is_full else 0) if eats else 1
        score = max(score, worth)

        self.explored.add(head)
        node = 0
        if tick <= SHOWN:
            node = self.trace.node(move, parent, worth, at=head, flags=["prize"] if eats else [])

        best = Path(DEPTH if is_full else tick, score)
        for onward in moves if tick < DEPTH else []:
            best = max(best, self.follow(body, apple, onward, tick + 1, score, node))
        best = Path(best.lived, best.score, (head, *best.cells))
        if node:
            self.nodes.append((node, best))
            self.trace.update(node, lives=best.lived)
        if node and tick == SHOWN:
            self.trace.path(best.cells, node=node, layer="Way on", arrow=True)
        return best


def decide(board: Board, trace: Trace) -> str:
    if not board.safe:
        trace.score(board.options[0], 0)
        trace.note("Every move is fatal.")
        return board.pick(board.options)

    search = Search(board, trace)
    paths = {move: search.follow(board.body, board.apple, move, 1) for move in board.safe}
    longest = max(path.lived for path in paths.values())
    scores = {move: path.score if path.lived == longest else 0 for move, path in paths.items()}
    top = [move for move in board.safe if scores[move] == max(scores.values())]
    best = board.pick(top)

    for move, score in scores.items():
        trace.score(move, score)
    for node, path in search.nodes:
        if path.lived == longest:
            trace.rescore(node, path.score)
        else:
            trace.rescore(node, 0, "dead-end")
    trace.values(depth=DEPTH, longest=longest)
    trace.cells(search.explored, layer="Explored", role="neutral")
    trace.path([board.head, *paths[best].cells], layer="Best path", arrow=True)
    tie = " It won a tie by a draw." if len(top) > 1 else ""
    trace.note(f"The best path going {best} scores {scores[best]:.3g}.{tie}")
    return best


if __name__ == "__main__":
    play(Board, decide)
