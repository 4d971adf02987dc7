"""Snake lookahead at depth 4, trying every sequence of moves in turn, with no bug."""
import itertools
import json
import sys

SHIFT = {"up": (0, -1), "right": (1, 0), "down": (0, 1), "left": (-1, 0)}


def slither(state, snake, move):
    """Return the cell that the head enters, or None if that is fatal."""
    x, y = snake[0][0] + SHIFT[move][0], snake[0][1] + SHIFT[move][1]
    if x not in range(state["width"]) or y not in range(state["height"]):
        return None
    if state["board"][y][x] == "#" or [x, y] in snake[:2] or [x, y] in snake[:-1]:
        return None
    if [x, y] == snake[-1] and state["rules"]["tail"] == "solid":
        return None
    return [x, y]


def replay(state, sequence):
    snake, apple, marks = list(state["players"][0]["body"]), state["apple"], [0]
    for tick, move in enumerate(sequence, start=1):
        head = slither(state, snake, move)
        if head is None:
            return tick - 1, max(marks)
        snake.insert(0, head)
        if head != apple:
            snake.pop()
            marks.append(1)
            continue
        apple = None
        if len(snake) == sum(ch != "#" for row in state["board"] for ch in row):
            return len(sequence), 100 / tick
        if any(slither(state, snake, m) for m in SHIFT):
            marks.append(100 / tick)
    return len(sequence), max(marks)


for line in sys.stdin:
    state = json.loads(line)
    plans = itertools.product(state["safe"], SHIFT, SHIFT, SHIFT)
    print(max(plans, key=lambda plan: replay(state, plan), default=["up"])[0], flush=True)
