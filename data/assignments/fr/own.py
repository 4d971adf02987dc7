"""Votre bot. Le sujet est dans handout.md."""

from plyglass import Board, Trace, play


def decide(position: Board, trace: Trace) -> str:
    """Le coup à jouer. position.safe donne ceux qui ne sont pas aussitôt fatals.

    trace.score(move, score) transmet un score, et trace.nodes compte le travail fourni.
    """
    raise NotImplementedError


if __name__ == "__main__":
    play(Board, decide)
