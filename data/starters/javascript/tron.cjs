// Tron by flood-fill: go where there is the most room. It plays as the built-in agent does.
"use strict";

const { DIRECTIONS, at, beside, play } = require("./plyglass.cjs");

// The free cells that can be reached from `start`, by breadth-first search.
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

play((position) => {
  const head = position.players[position.you - 1].body[0];
  const scores = {};
  const draw = [];
  let move = position.safe[0] ?? position.options[0];
  for (const option of position.safe) {
    const region = flood(position, beside(head, option));
    scores[option] = region.length;
    if (position.draw) draw.push({ region, option, layer: "Regions" });
    if (scores[option] > scores[move]) move = option;
  }
  return { move, scores, draw, note: `Room going ${move}: ${scores[move] ?? 0}.` };
});
