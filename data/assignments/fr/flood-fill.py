"""Tron par remplissage. Le sujet est dans handout.md."""

from __future__ import annotations

from collections import deque

from plyglass import Board, Cell, Trace, play


def flood(board: Board, start: Cell) -> set[Cell]:
    """Les cases libres que l’on peut atteindre depuis `start`, y compris `start`.

    Une case s’écrit (x, y). board.free_neighbours(cell) donne ses voisines libres.
    Une deque fait une bonne file : append() ajoute, et popleft() retire la plus ancienne.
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
    """Le coup à jouer, d’après le nombre de cases qu’atteint chaque coup sûr."""
    # BEGIN SOLUTION
    return max(room, key=lambda move: room[move])
    # END SOLUTION


def decide(board: Board, trace: Trace) -> str:
    """Transmet les scores et le travail fourni. Il est inutile de la modifier."""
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
