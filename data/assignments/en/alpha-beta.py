"""Tron by alpha-beta search. The task is in handout.md.

board.turn is the player who chooses next, and board.you is you. board.options_of(board.turn) lists
that player’s moves, in order. board.after_turn(move) gives a new position, so there is nothing to
undo: once both players have chosen, the tick is played. board.outcome is None until the game ends.

Wrap each move that you try like this. It counts your nodes, and reports your scores:

    with trace.move(move, board, alpha, beta) as node:
        node.score = …

Call trace.cut(alpha, beta) where you prune.
"""

from math import inf

from plyglass import Board, Trace, play

DEPTH = 2  # in ticks; in each, both players move


def decide(board: Board, trace: Trace) -> str:
    """The move of board.safe with the best worst case, or any move if none is safe.

    Alpha starts at -inf, and beta at inf.
    """
    # BEGIN SOLUTION
    best_move, alpha = board.options[0], -inf
    for move in board.safe:
        with trace.move(move, board, alpha, inf) as node:
            node.score = min_value(board.after_turn(move), DEPTH, alpha, inf, trace)
        if node.score > alpha:
            best_move, alpha = move, node.score
    return best_move
    # END SOLUTION


def max_value(board: Board, depth: int, alpha: float, beta: float, trace: Trace) -> float:
    """Your turn, with `depth` ticks still to search: the highest score that you can get."""
    # BEGIN SOLUTION
    if depth == 0 or board.outcome:
        return evaluate(board, depth)
    best = -inf
    for move in board.options_of(board.turn):
        with trace.move(move, board, alpha, beta) as node:
            node.score = min_value(board.after_turn(move), depth, alpha, beta, trace)
        best = max(best, node.score)
        alpha = max(alpha, best)
        if alpha >= beta:
            trace.cut(alpha, beta)
            break
    return best
    # END SOLUTION


def min_value(board: Board, depth: int, alpha: float, beta: float, trace: Trace) -> float:
    """The opponent’s turn, which ends a tick: the lowest score that it can hold you to."""
    # BEGIN SOLUTION
    best = inf
    for move in board.options_of(board.turn):
        with trace.move(move, board, alpha, beta) as node:
            node.score = max_value(board.after_turn(move), depth - 1, alpha, beta, trace)
        best = min(best, node.score)
        beta = min(beta, best)
        if alpha >= beta:
            trace.cut(alpha, beta)
            break
    return best
    # END SOLUTION


def evaluate(board: Board, ticks_left: int) -> int:
    """The score of a leaf, from your side. Do not change it."""
    win = board.width * board.height + ticks_left
    if board.outcome:
        return {"won": win, "lost": -win, "drawn": 0}[board.outcome]
    mine, theirs, free = board.bits([board.head]), board.bits(board.opponents), board.free_bits()
    score = 0
    while mine or theirs:  # Each is a set of cells, with a bit for each, and grows by a ring.
        mine, theirs = board.spread(mine) & free, board.spread(theirs) & free
        free &= ~(mine | theirs)
        score += board.count_bits(mine) - board.count_bits(theirs)
    return score


if __name__ == "__main__":
    play(Board, decide)
