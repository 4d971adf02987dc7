"""Pong with a dead zone: chase the ball once it is near. It plays as the built-in agent does."""

from plyglass import Court, Trace, play

CODE = """
if the ball is leaving or far: stay
if the ball is below my centre: down
otherwise: up
"""


def decide(court: Court, trace: Trace) -> str:
    x, y = court.ball
    dx = court.velocity[0]
    is_left = court.you == 1
    boundary = court.width // 3
    # Seen from the right-hand side, whichever side is ours.
    progress = court.width - court.ball_size - x if is_left else x
    is_coming = dx < 0 if is_left else dx > 0

    trace.code(CODE)
    trace.step(1, f"{progress} against {boundary}")
    trace.values(progress=progress, boundary=boundary)
    far_side = court.width - boundary if is_left else 0
    trace.zone(far_side, 0, boundary, court.height, layer="Dead zone", hatched=True)
    if not is_coming or progress < boundary:
        trace.note("The ball is in the dead zone." if is_coming else "The ball is moving away.")
        return "stay"

    ball = y + court.ball_size / 2
    paddle = court.paddle + court.paddle_height / 2
    face = court.margin if is_left else court.width - court.margin
    trace.step(2, f"{ball:g} > {paddle:g}")
    trace.values(ball_centre=ball, paddle_centre=paddle)
    trace.path([(x + court.ball_size / 2, ball), (face, paddle)], layer="Centres", dashed=True)
    if ball > paddle:
        trace.note("The ball is below the paddle's centre.")
        return "down" if court.paddle + court.paddle_height < court.height else "stay"

    trace.step(3)
    trace.note("The ball is no lower than the paddle's centre.")
    return "up" if court.paddle > 0 else "stay"


if __name__ == "__main__":
    play(Court, decide)
