// The maze by uniform-cost search: always go on from the cell that is cheapest to reach.
"use strict";

const { DIRECTIONS, at, beside, costOf, play } = require("./plyglass.cjs");

/** @typedef {import("./plyglass.cjs").Maze} Maze */
/** @typedef {import("./plyglass.cjs").Cell} Cell */
/** @typedef {{ cell: Cell, cost: number, move: string, parent?: Node }} Node */

/**
 * Every node reached, and the goal's if there is a path. A node has the first move of its path.
 * A cell costs the same from every side, so the first path that reaches it is the cheapest.
 * @type {(maze: Maze) => { reached: Node[], goal?: Node }}
 */
function search(maze) {
  /** @type {Node[]} */
  const frontier = [{ cell: maze.players[0].body[0], cost: 0, move: "" }];
  const reached = new Map([[String(frontier[0].cell), frontier[0]]]);
  for (let node; (node = frontier.shift()); ) {
    if (at(maze, node.cell) === "*") return { reached: [...reached.values()], goal: node };
    for (const move in DIRECTIONS) {
      const cell = beside(node.cell, move);
      if ("#!".includes(at(maze, cell)) || reached.has(String(cell))) continue;
      const cost = node.cost + costOf(maze, cell);
      const child = { cell, cost, move: node.move || move, parent: node };
      reached.set(String(cell), child);
      const dearer = frontier.findIndex((other) => other.cost > cost);
      frontier.splice(dearer < 0 ? frontier.length : dearer, 0, child);
    }
  }
  return { reached: [...reached.values()] };
}

/** @type {(goal: Node) => Cell[]} */
function pathTo(goal) {
  const path = [goal.cell];
  for (let node = goal.parent; node; node = node.parent) path.push(node.cell);
  return path.reverse();
}

play((/** @type {Maze} */ maze) => {
  const { reached, goal } = search(maze);
  if (!goal) return { move: maze.safe[0] || maze.options[0], note: "No path leads to a goal." };
  const note = `The cheapest path to a goal costs ${goal.cost}.`;
  if (!maze.draw) return { move: goal.move, note };
  const layer = "Cost so far";
  const draw = [
    { path: pathTo(goal), layer: "Path", role: "chosen" },
    ...reached.slice(1).map(({ cell, cost }) => ({ label: `${cost}`, at: cell, layer })),
  ];
  return { move: goal.move, note, draw };
});
