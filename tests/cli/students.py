"""Hand-ins for the ready assignments, written from their handouts and with no kit.

The arguments name an assignment, and then the bot's mistakes. With none it is right, but it is
built otherwise than the solution, and it breaks each tie the other way.
"""

import heapq
import json
import math
import sys

WAYS = {"left": (-1, 0), "down": (0, 1), "right": (1, 0), "up": (0, -1)}
TURNS = {"up": "up left right", "right": "right up down", "down": "down right left",
         "left": "left down up", None: "up right down left"}


def step(cell, move):
    return cell[0] + WAYS[move][0], cell[1] + WAYS[move][1]


def marks_of(request):
    return {(x, y): mark for y, row in enumerate(request["board"]) for x, mark in enumerate(row)}


def bodies_of(request):
    """The bot's own comes first."""
    bodies = [[tuple(cell) for cell in player["body"]] for player in request["players"]]
    return bodies if request["you"] == 1 else bodies[::-1]


def best_of(request, scores, nodes, pick=max):
    move = pick(reversed(scores), key=scores.get, default=request["options"][0])
    return {"move": move, "scores": scores, "nodes": nodes}


def flood_fill(request, quirks):
    mine, *others = bodies_of(request)
    free = {cell for cell, mark in marks_of(request).items() if mark == "."}
    if "ignores-opponent" in quirks:
        free.update(*others)
    if "swapped-axes" in quirks:
        free = {(y, x) for x, y in free}
    if "swapped-sides" in quirks:
        free = {(x, y) for x, y in free if x < request["height"] and y < request["width"]}
    scores, seen = {}, set()
    for move in request["safe"]:
        seen = seen if "shared-visited" in quirks else set()
        stack, scores[move] = [step(mine[0], move)], -("omits-start" in quirks)
        while stack:
            cell = stack.pop()
            if cell in free and cell not in seen:
                seen.add(cell)
                scores[move] += 1
                stack += [step(cell, way) for way in WAYS]
    return best_of(request, scores, sum(scores.values()), min if "picks-lowest" in quirks else max)


def maze_search(request, quirks):
    marks = {cell: mark for cell, mark in marks_of(request).items() if mark not in "#!"}
    goals = [cell for cell in marks if marks[cell] == "*"][:1 if "one-goal" in quirks else None]
    is_blind = {"no-heuristic", "breadth-first"} & quirks
    is_flat = {"ignores-cost", "breadth-first"} & quirks
    weight = 0 if is_blind else 3 if "overestimates" in quirks else 1
    is_stack, is_fair = "stack-for-queue" in quirks, quirks - {"one-goal"}
    frontier, taken, nodes, age = [(0, 0, 0, bodies_of(request)[0][0], None)], set(), 0, 0
    while frontier:
        _, _, g, cell, first = frontier.pop() if is_stack else heapq.heappop(frontier)
        if cell in taken and "expands-twice" not in quirks:
            continue
        taken.add(cell)
        nodes += 1
        if cell in goals:
            return {"move": first, "nodes": nodes}
        for way in WAYS:
            to = step(cell, way)
            if to in goals and "goal-test-early" in quirks:
                return {"move": first or way, "nodes": nodes}
            if to in marks and to not in taken:
                cost = g + (int(marks[to]) if marks[to].isdigit() and not is_flat else 1)
                h = min(abs(to[0] - x) + abs(to[1] - y) for x, y in goals)
                age += 1 if is_fair else -1
                entry = (cost + weight * h, age, cost, to, first or way)
                (list.append if is_stack else heapq.heappush)(frontier, entry)
    return {"move": request["options"][0], "nodes": nodes}


def distances(free, head):
    found, queue = {head: 0}, [head]
    for cell in queue:
        for to in (step(cell, way) for way in WAYS):
            if to in free and to not in found:
                found[to] = found[cell] + 1
                queue.append(to)
    return found


def voronoi(free, me, them):
    mine, theirs = distances(free, me), distances(free, them)
    gaps = [theirs.get(cell, 999) - mine.get(cell, 999) for cell in free]
    return sum((gap > 0) - (gap < 0) for gap in gaps)


def order(heading):
    return TURNS[heading].split()[::-1]


def alpha_beta(request, quirks):
    free = {cell for cell, mark in marks_of(request).items() if mark == "."}
    depth = 2 + ("depth-long" in quirks) - ("depth-short" in quirks)
    sign, nodes = -1 if "sign-flipped" in quirks else 1, 0

    def tick(me, them, move, reply, left, alpha, beta):
        me, them = step(me, move), step(them, reply)
        lives = [cell in free and me != them for cell in (me, them)]
        if not all(lives):
            return (lives[0] - lives[1]) * (request["width"] * request["height"] + left)
        free.difference_update((me, them))
        value = -math.inf if left else sign * voronoi(free, me, them)
        for onward in order(move) if left else ():
            value = max(value, worst(me, them, onward, reply, left - 1, max(alpha, value), beta))
            if value >= beta and "never-prunes" not in quirks:
                break
        if "board-not-restored" not in quirks:
            free.update((me, them))
        return value

    def worst(me, them, move, heading, left, alpha, beta):
        nonlocal nodes
        nodes += 1
        values = []
        for reply in order(heading):
            nodes += 1
            values.append(tick(me, them, move, reply, left, alpha, min([beta, *values])))
            if min(values) <= alpha and not {"never-prunes", "opponent-maximises"} & quirks:
                break
        return max(values) if "opponent-maximises" in quirks else min(values)

    (me, *_), (them, *_) = bodies_of(request)
    headings = [player["heading"] for player in request["players"]]
    own, other = headings if request["you"] == 1 else headings[::-1]
    scores = {}
    for move in (move for move in order(own) if move in request["safe"]):
        alpha = max(scores.values(), default=-math.inf)
        scores[move] = worst(me, them, move, other, depth - 1, alpha, math.inf)
    move = max(scores, key=scores.get, default=request["options"][0])
    return {"move": move, "scores": scores, "nodes": nodes}


def snake(request, quirks):
    floor = {cell for cell, mark in marks_of(request).items() if mark != "#"}
    depth = 5 + ("depth-long" in quirks) - ("depth-short" in quirks)

    def exits(body):
        blocked = body if "solid-tail" in quirks else body[:max(2, len(body) - 1)]
        return [way for way in WAYS if step(body[0], way) in floor.difference(blocked)]

    apple = request["apple"] and tuple(request["apple"])
    level = [(bodies_of(request)[0], False, None, 0)]
    ends, nodes = [], 0
    for tick in range(1, depth + 1):
        earlier, level = level, []
        for body, has_eaten, first, score in earlier:
            for way in exits(body):
                eats = step(body[0], way) == apple and not has_eaten
                grows = "tail-stays" in quirks or eats and "never-grows" not in quirks
                moved = [step(body[0], way), *(body if grows else body[:-1])]
                is_full = len(moved) == len(floor)
                worth = max(score, 100 / tick * bool(is_full or exits(moved)) if eats else 1)
                ends.append((depth if is_full else tick, first or way, worth))
                level += [(moved, has_eaten or eats, first or way, worth)] * (not is_full)
                nodes += 1
    longest = 0 if "keeps-dead-ends" in quirks else max((end[0] for end in ends), default=0)
    scores = {move: max((worth for lived, first, worth in ends
                         if first == move and lived >= longest), default=0)
              for move in request["safe"]}
    return best_of(request, scores, nodes)


if __name__ == "__main__":
    name, *mistakes = sys.argv[1:]
    for line in sys.stdin:
        reply = globals()[name.replace("-", "_")](json.loads(line), set(mistakes))
        print(json.dumps(reply), flush=True)
