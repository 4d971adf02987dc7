"""Tron by flood-fill: go where there is the most room. It plays as the built-in agent does."""

from __future__ import annotations

from collections import deque

from plyglass import Board, Cell, Trace, play

CODE = """
for each safe option
  flood from its cell, count the region
play the highest; first if tied
"""


def flood(board: Board, start: Cell) -> set[Cell]:
    """The free cells that can be reached from `start`, by breadth-first search."""
    region = {start}
    queue = deque([start])
    while queue:
        for cell in board.free_neighbours(queue.popleft()):
            if cell not in region:
                region.add(cell)
                queue.append(cell)
    return region


def decide(board: Board, trace: Trace) -> str:
    if not board.safe:
        trace.score(board.options[0], 0)
        trace.note("Every move is fatal.")
        return board.options[0]

    trace.code(CODE)
    trace.legend("Regions", "The cells that each option can reach")
    room = {}
    for move in board.safe:
        region = flood(board, board.target(move))
        room[move] = len(region)
        trace.step(2, f"{room[move]} cells", option=move, focus=board.target(move))
        trace.region(region, option=move, layer="Regions")
        trace.score(move, room[move])
        trace.values(count=room[move])

    best = max(board.safe, key=lambda move: room[move])  # the first of equals: it keeps straight
    is_tie = list(room.values()).count(room[best]) > 1
    trace.step(3)
    trace.note(f"Room going {best}: {room[best]}." + (" It is first in a tie." if is_tie else ""))
    return best


if __name__ == "__main__":
    play(Board, decide)
