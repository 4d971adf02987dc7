"""Pong dead-zone, with the bug ignores-direction."""
import json
import sys


def react(you, width, height, ball, velocity, paddles, rules, **_):
    speed = abs(velocity[0])
    progress = ball[0] if you == 2 else width - rules["ball-size"] - ball[0]
    if speed > 0 and progress >= width // 3:
        top = paddles[you - 1]
        if 2 * ball[1] + rules["ball-size"] > 2 * top + rules["paddle-height"]:
            if top < height - rules["paddle-height"]:
                return "down"
        elif top > 0:
            return "up"
    return "stay"


if __name__ == "__main__":
    for text in sys.stdin:
        sys.stdout.write(react(**json.loads(text)) + "\n")
        sys.stdout.flush()
