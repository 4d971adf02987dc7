"""Tron par la recherche alpha-bêta. Le sujet est dans handout.md.

board.turn est le joueur qui doit choisir, et board.you, c’est vous. board.options_of(board.turn)
donne ses coups, dans l’ordre. board.after_turn(move) rend une nouvelle position : il n’y a rien à
annuler. Quand les deux ont choisi, le tour est joué. board.outcome vaut None jusqu’à la fin.

Entourez ainsi chaque coup essayé. Cela compte vos nœuds, et transmet vos scores :

    with trace.move(move, board, alpha, beta) as node:
        node.score = …

Appelez trace.cut(alpha, beta) là où vous élaguez.
"""

from math import inf

from plyglass import Board, Trace, play

DEPTH = 2  # en tours ; à chacun, les deux joueurs jouent


def decide(board: Board, trace: Trace) -> str:
    """Le coup de board.safe dont le pire cas est le meilleur, ou tout coup si aucun n’est sûr.

    Alpha part de -inf, et bêta de inf.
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
    """À vous, et il reste `depth` tours à explorer : le plus haut score que vous pouvez obtenir."""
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
    """À l’adversaire, ce qui achève un tour : le plus bas score auquel il peut vous tenir."""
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
    """Le score d’une feuille, de votre point de vue. Ne la modifiez pas."""
    win = board.width * board.height + ticks_left
    if board.outcome:
        return {"won": win, "lost": -win, "drawn": 0}[board.outcome]
    mine, theirs, free = board.bits([board.head]), board.bits(board.opponents), board.free_bits()
    score = 0
    while mine or theirs:  # Deux ensembles de cases, à un bit par case, qui avancent d’un anneau.
        mine, theirs = board.spread(mine) & free, board.spread(theirs) & free
        free &= ~(mine | theirs)
        score += board.count_bits(mine) - board.count_bits(theirs)
    return score


if __name__ == "__main__":
    play(Board, decide)
