"""Snake par anticipation. Le sujet est dans handout.md."""

from __future__ import annotations

from plyglass import DIRECTIONS, Board, Cell, Trace, beside, play

DEPTH = 5  # en tours


def advance(body: list[Cell], move: str, apple: Cell | None) -> list[Cell]:
    """Une nouvelle liste : les cases du serpent après un coup sûr, tête en premier.

    Une case s’écrit (x, y). beside(cell, move) donne la case où mène un coup.
    """
    # BEGIN SOLUTION
    head = beside(body[0], move)
    return [head, *body] if head == apple else [head, *body[:-1]]
    # END SOLUTION


def safe_moves(board: Board, body: list[Cell]) -> list[str]:
    """Les coups de DIRECTIONS qui ne tuent pas un serpent qui a ce corps.

    board[cell] vaut "#" pour un mur, et hors du plateau. Le serpent de `board` n’est plus à jour.
    """
    # BEGIN SOLUTION
    in_the_way = body[:-1] if len(body) > 2 else body
    targets = {move: beside(body[0], move) for move in DIRECTIONS}
    return [move for move, cell in targets.items() if board[cell] != "#" and cell not in in_the_way]
    # END SOLUTION


def follow(board: Board, body: list[Cell], apple: Cell | None, move: str, tick: int,
           trace: Trace) -> tuple[int, float]:
    """La durée de vie et le score du meilleur chemin qui joue le coup sûr `move` au tour `tick`.

    Le premier tour est le 1. Ajoutez 1 à trace.nodes pour chaque coup essayé.
    Le plateau est plein quand le serpent mesure area(board) cases.
    """
    # BEGIN SOLUTION
    trace.nodes += 1
    body = advance(body, move, apple)
    if len(body) == area(board):
        return DEPTH, 100 / tick
    moves = safe_moves(board, body)
    worth = 1.0
    if body[0] == apple:
        worth, apple = 100 / tick if moves else 0, None
    if tick == DEPTH or not moves:
        return tick, worth
    life, score = max(follow(board, body, apple, onward, tick + 1, trace) for onward in moves)
    return life, max(score, worth)
    # END SOLUTION


def score_moves(board: Board, trace: Trace) -> dict[str, float]:
    """Le score de chaque coup de board.safe, qui n’est pas vide. Voir board.body et board.apple."""
    # BEGIN SOLUTION
    paths = {move: follow(board, board.body, board.apple, move, 1, trace) for move in board.safe}
    longest = max(life for life, _ in paths.values())
    return {move: score if life == longest else 0 for move, (life, score) in paths.items()}
    # END SOLUTION


def area(board: Board) -> int:
    return sum(board.width - row.count("#") for row in board.rows)


def decide(board: Board, trace: Trace) -> str:
    """Transmet les scores, et joue le plus haut. Il est inutile de la modifier."""
    if not board.safe:
        return board.options[0]
    scores = score_moves(board, trace)
    for move, score in scores.items():
        trace.score(move, score)
    return board.pick([move for move in scores if scores[move] == max(scores.values())])


if __name__ == "__main__":
    play(Board, decide)
