// Tron by flood-fill: go where there is the most room. It plays as the built-in agent does.
"use strict";

const { DIRECTIONS, at, beside, play } = require("./plyglass.cjs");

/** @typedef {import("./plyglass.cjs").Board} Board */
/** @typedef {import("./plyglass.cjs").Cell} Cell */

/**
 * The free cells that can be reached from `start`, by breadth-first search.
 * @type {(position: Board, start: Cell) => Cell[]}
 */
function flood(position, start) {
  const queue = [start];
  const seen = new Set([String(start)]);
  for (const cell of queue) {
    for (const move in DIRECTIONS) {
      const next = beside(cell, move);
      if (at(position, next) === "." && !seen.has(String(next))) {
        seen.add(String(next));
        queue.push(next);
      }
    }
  }
  return queue;
}

play((/** @type {Board} */ position) => {
  const head = position.players[position.you - 1].body[0];
  /** @type {Record<string, number>} */
  const scores = {};
  const draw = [];
  let move = position.safe[0] || position.options[0];
  for (const option of position.safe) {
    const region = flood(position, beside(head, option));
    scores[option] = region.length;
    if (position.draw) draw.push({ region, option, layer: "Regions" });
    if (scores[option] > scores[move]) move = option;
  }
  return { move, scores, draw, note: `Room going ${move}: ${scores[move] || 0}.` };
});
