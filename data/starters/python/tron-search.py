"""Tron by alpha-beta search. It plays as the built-in agent `alpha-beta` does.

Every score is from my side: I want it high, and my opponents want it low. On the way down to a
position, alpha is the most that I am already sure of, and beta is the least that they can already
hold me to. Once alpha reaches beta, one of us would never let the game come here.
"""

from math import inf

from plyglass import Board, Trace, play


def decide(board: Board, trace: Trace) -> str:
    depth = board.param("depth", 2, 1, 8)  # in ticks; in each, every player moves
    best_move, alpha = board.options[0], -inf
    for move in board.safe:
        score = value(board, move, depth, alpha, inf, trace)
        if score > alpha:
            best_move, alpha = move, score
    trace.note(f"Looking ahead to depth {depth}, no move has a better worst case than {best_move}.")
    return best_move


def value(board: Board, move: str, depth: int, alpha: float, beta: float, trace: Trace) -> float:
    """What a move is worth. I choose first, then each opponent, and then the tick is played."""
    with trace.move(move, board, alpha, beta) as node:
        child = board.after_turn(move)
        if child.turn != child.you:
            node.score = min_value(child, depth, alpha, beta, trace)
        elif depth > 1 and not child.outcome:
            node.score = max_value(child, depth - 1, alpha, beta, trace)
        else:
            node.score = evaluate(child, depth - 1)
    return node.score


def max_value(board: Board, depth: int, alpha: float, beta: float, trace: Trace) -> float:
    """My turn: the highest score that I can get."""
    best = -inf
    for move in board.options_of(board.turn):
        best = max(best, value(board, move, depth, alpha, beta, trace))
        alpha = max(alpha, best)
        if alpha >= beta:
            trace.cut(alpha, beta)
            break
    return best


def min_value(board: Board, depth: int, alpha: float, beta: float, trace: Trace) -> float:
    """An opponent's turn: the lowest score that it can hold me to."""
    best = inf
    for move in board.options_of(board.turn):
        best = min(best, value(board, move, depth, alpha, beta, trace))
        beta = min(beta, best)
        if alpha >= beta:
            trace.cut(alpha, beta)
            break
    return best


def evaluate(board: Board, ticks_left: int) -> int:
    """A win beats any territory. The sooner a win and the later a loss, the better."""
    win = board.width * board.height + ticks_left
    if board.outcome:
        return {"won": win, "lost": -win, "drawn": 0}[board.outcome]
    return territory(board)


def territory(board: Board) -> int:
    """The cells that I reach first, less those that an opponent does.

    Each set of cells is a bitboard, so a whole ring of a flood takes one step.
    """
    mine, theirs, free = board.bits([board.head]), board.bits(board.opponents), board.free_bits()
    score = 0
    while mine or theirs:
        mine, theirs = board.spread(mine) & free, board.spread(theirs) & free
        free &= ~(mine | theirs)
        score += board.count_bits(mine) - board.count_bits(theirs)  # A tied cell cancels out.
    return score


if __name__ == "__main__":
    play(Board, decide)
