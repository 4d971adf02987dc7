"""Le labyrinthe par la recherche A*. Le sujet est dans handout.md."""

from __future__ import annotations

from heapq import heappop, heappush

from plyglass import DIRECTIONS, Cell, Maze, Trace, beside, play


def heuristic(cell: Cell, goals: list[Cell]) -> int:
    """h : la distance de Manhattan d’une case, notée (x, y), au but le plus proche."""
    # BEGIN SOLUTION
    return min(abs(cell[0] - x) + abs(cell[1] - y) for x, y in goals)
    # END SOLUTION


def search(maze: Maze, goals: list[Cell], taken: list[Cell]) -> list[Cell]:
    """Un chemin de coût minimal, de maze.walker à un but, extrémités comprises, ou à défaut [].

    Ajoutez à `taken` chaque case que vous retirez de la frontière, y compris le but.
    maze.free_neighbours(cell) donne ses voisines, sauf les murs et les fosses.
    maze.cost(cell) est ce qu’il en coûte d’y entrer.
    heappush() et heappop() ordonnent une liste de tuples, le plus petit en premier.
    """
    # BEGIN SOLUTION
    frontier = [(heuristic(maze.walker, goals), 0, maze.walker)]
    costs = {maze.walker: 0}
    parents: dict[Cell, Cell] = {}
    while frontier:
        _, g, cell = heappop(frontier)
        if g > costs[cell]:  # Un chemin moins cher a été trouvé depuis l’ajout de cette entrée.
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
    """Transmet le travail fourni, et joue le premier coup. Il est inutile de la modifier."""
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
