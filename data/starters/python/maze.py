"""The maze by uniform-cost search: always go on from the cell that is cheapest to reach."""

from __future__ import annotations

from heapq import heappop, heappush
from itertools import count

from plyglass import DIRECTIONS, Cell, Maze, Trace, beside, play

CODE = """
put the walker's cell in the frontier
take the cheapest; stop if it is a goal
  add its neighbours, with their costs
play the first move of the path
"""


def search(maze: Maze, trace: Trace) -> list[Cell]:
    """A cheapest path from the walker to a goal, or no cells if there is none."""
    order = count()  # of equal costs, the oldest goes first
    frontier = [(0, next(order), maze.walker)]
    costs = {maze.walker: 0}
    parents: dict[Cell, Cell] = {}
    trace.step(1, enqueue=[maze.walker])
    while frontier:
        cost, _, cell = heappop(frontier)
        trace.step(2, level=cost, focus=cell, dequeue=[cell])
        trace.values(g=cost)
        if maze.is_goal(cell):
            path = [cell]
            while path[-1] in parents:
                path.append(parents[path[-1]])
            return path[::-1]
        added = []
        for onward in maze.free_neighbours(cell):
            onward_cost = cost + maze.cost(onward)
            if onward not in costs or onward_cost < costs[onward]:
                costs[onward], parents[onward] = onward_cost, cell
                added.append(onward)
                heappush(frontier, (onward_cost, next(order), onward))
        trace.step(3, focus=cell, enqueue=added)
        for onward in added:
            trace.label(onward, costs[onward], layer="Cost so far")
    return []


def decide(maze: Maze, trace: Trace) -> str:
    trace.code(CODE)
    trace.legend("Cost so far", "The cost of the cheapest path found to each cell")
    path = search(maze, trace)
    if not path:
        trace.note("No path leads to a goal.")
        return (maze.safe or maze.options)[0]

    trace.step(4)
    trace.path(path, layer="Path", role="chosen")
    trace.note(f"The cheapest path to a goal costs {sum(map(maze.cost, path[1:]))}.")
    return next(move for move in DIRECTIONS if beside(maze.walker, move) == path[1])


if __name__ == "__main__":
    play(Maze, decide)
