"""Snake by looking ahead. The task is in handout.md."""

from __future__ import annotations

from plyglass import DIRECTIONS, Board, Cell, Trace, beside, play

DEPTH = 5  # in ticks


def advance(body: list[Cell], move: str, apple: Cell | None) -> list[Cell]:
    """A new list: the snake’s cells after a safe move, head first, as in `body`.

    A cell is (x, y). beside(cell, move) gives the cell that a move leads to.
    """
    # BEGIN SOLUTION
    head = beside(body[0], move)
    return [head, *body] if head == apple else [head, *body[:-1]]
    # END SOLUTION


def safe_moves(board: Board, body: list[Cell]) -> list[str]:
    """The moves of DIRECTIONS that do not kill a snake with this body.

    board[cell] is "#" for a wall, and beyond the edge. The snake that `board` shows is out of date.
    """
    # BEGIN SOLUTION
    in_the_way = body[:-1] if len(body) > 2 else body
    targets = {move: beside(body[0], move) for move in DIRECTIONS}
    return [move for move, cell in targets.items() if board[cell] != "#" and cell not in in_the_way]
    # END SOLUTION


def follow(board: Board, body: list[Cell], apple: Cell | None, move: str, tick: int,
           trace: Trace) -> tuple[int, float]:
    """The life and the score of the best path that plays the safe `move` at `tick`.

    The first tick is 1. Add 1 to trace.nodes for each move that you try.
    The board is full once the snake is area(board) cells long.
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
    """The score of each move of board.safe, which is not empty. See board.body and board.apple."""
    # BEGIN SOLUTION
    paths = {move: follow(board, board.body, board.apple, move, 1, trace) for move in board.safe}
    longest = max(life for life, _ in paths.values())
    return {move: score if life == longest else 0 for move, (life, score) in paths.items()}
    # END SOLUTION


def area(board: Board) -> int:
    return sum(board.width - row.count("#") for row in board.rows)


def decide(board: Board, trace: Trace) -> str:
    """Reports the scores, and plays the highest. You need not change it."""
    if not board.safe:
        return board.options[0]
    scores = score_moves(board, trace)
    for move, score in scores.items():
        trace.score(move, score)
    return board.pick([move for move in scores if scores[move] == max(scores.values())])


if __name__ == "__main__":
    play(Board, decide)
