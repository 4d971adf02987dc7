"""Snake lookahead at depth 4, with the bug depth-long."""
import json
import sys

HORIZON = 4


def main():
    for line in sys.stdin:
        msg = json.loads(line)
        n = msg["width"] + 1
        ground = {y * n + x for y, row in enumerate(msg["board"])
                  for x, ch in enumerate(row) if ch != "#"}
        jump = {"up": -n, "down": n, "left": -1, "right": 1}
        snake = [y * n + x for x, y in reversed(msg["players"][0]["body"])]
        food = msg["apple"][1] * n + msg["apple"][0]
        loose = msg["rules"]["tail"] == "follow"

        def ways(s):
            body = s[1:] if loose and len(s) > 2 else s
            return [s[-1] + j for j in jump.values()
                    if s[-1] + j in ground and s[-1] + j not in body]

        outcome = {}
        for move in msg["safe"]:
            outcome[move] = (0, 0)
            stack = [(snake, snake[-1] + jump[move], 1, 0)]
            while stack:
                s, head, tick, reward = stack.pop()
                ate = head == food and len(s) == len(snake)
                s = (s if ate else s[1:]) + [head]
                complete = len(s) == len(ground)
                if not ate:
                    reward = max(reward, 0.01)
                elif complete or ways(s):
                    reward = 1 / tick
                outcome[move] = max(outcome[move], (99 if complete else tick, reward))
                if tick <= HORIZON and not complete:
                    stack.extend((s, cell, tick + 1, reward) for cell in ways(s))
        deepest = max([t for t, _ in outcome.values() if t < 99], default=0)
        scores = {m: r * (t >= deepest) for m, (t, r) in outcome.items()}
        ties = [m for m in scores if scores[m] == max(scores.values())] or ["up"]
        print(json.dumps({"move": ties[msg["seed"] % len(ties)], "scores": scores}), flush=True)


main()
