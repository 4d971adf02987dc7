"""Your bot. The task is in handout.md."""

from plyglass import Board, Trace, play


def decide(position: Board, trace: Trace) -> str:
    """The move to play. position.safe lists those that are not fatal at once.

    trace.score(move, score) reports a score, and trace.nodes counts the work done.
    """
    raise NotImplementedError


if __name__ == "__main__":
    play(Board, decide)
