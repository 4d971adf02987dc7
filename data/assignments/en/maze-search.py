"""The maze by A* search. The task is in handout.md."""

from __future__ import annotations

from heapq import heappop, heappush

from plyglass import DIRECTIONS, Cell, Maze, Trace, beside, play


def heuristic(cell: Cell, goals: list[Cell]) -> int:
    """h: the Manhattan distance from a cell, which is (x, y), to the nearest goal."""
    # BEGIN SOLUTION
    return min(abs(cell[0] - x) + abs(cell[1] - y) for x, y in goals)
    # END SOLUTION


def search(maze: Maze, goals: list[Cell], taken: list[Cell]) -> list[Cell]:
    """A cheapest path, from maze.walker to a goal with both ends, or [] if there is none.

    Append each cell to `taken` as you take it from the frontier, the goal too.
    maze.free_neighbours(cell) gives the cells beside it, less walls and pits.
    maze.cost(cell) is what it costs to enter it.
    heappush() and heappop() keep a list of tuples in order, with the least first.
    """
    # BEGIN SOLUTION
    frontier = [(heuristic(maze.walker, goals), 0, maze.walker)]
    costs = {maze.walker: 0}
    parents: dict[Cell, Cell] = {}
    while frontier:
        _, g, cell = heappop(frontier)
        if g > costs[cell]:  # A cheaper path to it was found after this entry was added.
            continue
        taken.append(cell)
        if cell in goals:
            path = [cell]
            while path[-1] in parents:
                path.append(parents[path[-1]])
            return path[::-1]
        for onward in maze.free_neighbours(cell):
            cost = g + maze.cost(onward)
            if onward not in costs or cost < costs[onward]:
                costs[onward], parents[onward] = cost, cell
                heappush(frontier, (cost + heuristic(onward, goals), cost, onward))
    return []
    # END SOLUTION


def decide(maze: Maze, trace: Trace) -> str:
    """Reports the work done, and plays the path’s first move. You need not change it."""
    taken: list[Cell] = []
    path = search(maze, maze.goals, taken)
    trace.nodes = len(taken)
    for cell in taken:
        trace.step(focus=cell)
        trace.cells([cell], role="region1")
    if not path:
        return maze.options[0]
    trace.path(path, role="chosen")
    return next(move for move in DIRECTIONS if beside(maze.walker, move) == path[1])


if __name__ == "__main__":
    play(Maze, decide)
