"""Tron flood-fill that draws its regions, with no bug."""
import json
import sys

SHIFTS = dict(up=(0, -1), down=(0, 1), left=(-1, 0), right=(1, 0))


def paint(rows, x, y):
    canvas = [list(row) for row in rows]
    painted = []
    stack = [[x, y]]
    while len(stack) > 0:
        x, y = stack.pop()
        if -1 < y < len(canvas) and -1 < x < len(canvas[y]) and canvas[y][x] == ".":
            canvas[y][x] = "o"
            painted.append([x, y])
            stack += [[x + dx, y + dy] for dx, dy in SHIFTS.values()]
    return painted


def respond(request):
    x, y = request["players"][request["you"] - 1]["body"][0]
    response = {"scores": {}, "draw": [], "nodes": 0}
    for option in request["safe"]:
        cells = paint(request["board"], x + SHIFTS[option][0], y + SHIFTS[option][1])
        response["scores"][option] = len(cells)
        response["nodes"] += len(cells)
        if request["draw"]:
            response["draw"].append({"layer": "Regions", "option": option, "region": cells})
    response["move"] = max(request["options"], key=lambda m: response["scores"].get(m, 0))
    return response


if __name__ == "__main__":
    for request in map(json.loads, sys.stdin):
        sys.stdout.write(json.dumps(respond(request)) + "\n")
        sys.stdout.flush()
