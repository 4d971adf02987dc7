"""Tron by flood-fill. The task is in handout.md."""

from __future__ import annotations

from collections import deque

from plyglass import Board, Cell, Trace, play


def flood(board: Board, start: Cell) -> set[Cell]:
    """The free cells that can be reached from `start`, with `start` itself.

    A cell is (x, y). board.free_neighbours(cell) gives the free cells beside it.
    A deque makes a good queue: append() adds to it, and popleft() takes the oldest.
    """
    # BEGIN SOLUTION
    region = {start}
    queue = deque([start])
    while queue:
        for cell in board.free_neighbours(queue.popleft()):
            if cell not in region:
                region.add(cell)
                queue.append(cell)
    return region
    # END SOLUTION


def choose(room: dict[str, int]) -> str:
    """The move to play, given the number of cells that each safe move can reach."""
    # BEGIN SOLUTION
    return max(room, key=lambda move: room[move])
    # END SOLUTION


def decide(board: Board, trace: Trace) -> str:
    """Reports the scores and the work done. You need not change it."""
    room = {}
    for move in board.safe:
        region = flood(board, board.target(move))
        room[move] = len(region)
        trace.nodes += len(region)
        trace.score(move, len(region))
        trace.region(region, option=move)
    return choose(room) if room else board.options[0]


if __name__ == "__main__":
    play(Board, decide)
