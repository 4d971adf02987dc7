"""Pong dead-zone, with the bug zone-mirrored."""
import json
import sys


class Paddle:
    def __init__(self, frame):
        self.frame = frame
        self.on_right = frame["you"] == 2
        self.top = frame["paddles"][frame["you"] - 1]
        self.length = frame["rules"]["paddle-height"]
        self.ball = frame["rules"]["ball-size"]

    def incoming(self):
        return (self.frame["velocity"][0] > 0) == self.on_right

    def asleep(self):
        from_left = self.frame["ball"][0]
        from_right = self.frame["width"] - self.ball - from_left
        travelled = from_right if self.on_right else from_left
        return travelled < int(self.frame["width"] / 3)

    def act(self):
        if not self.incoming() or self.asleep():
            return {"move": "stay", "note": "Waiting."}
        gap = self.frame["ball"][1] + self.ball / 2 - self.top - self.length / 2
        move = "down" if gap > 0 else "up"
        if self.top == {"up": 0, "down": self.frame["height"] - self.length}[move]:
            move = "stay"
        return {"move": move, "note": "Tracking.", "values": {"gap": gap}}


for line in sys.stdin:
    print(json.dumps(Paddle(json.loads(line)).act()), flush=True)
