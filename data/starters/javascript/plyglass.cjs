// All that a JavaScript bot needs to play in Plyglass. console.log() goes to the tick's log.
"use strict";

const readline = require("readline");
const { Console } = require("console");

const DIRECTIONS = { up: [0, -1], right: [1, 0], down: [0, 1], left: [-1, 0] };

// The cell that a move leads to. It may be off the board.
function beside([x, y], move) {
  return [x + DIRECTIONS[move][0], y + DIRECTIONS[move][1]];
}

// The cell as a scenario draws it; beyond the edge, a wall.
function at(position, [x, y]) {
  return position.board[y]?.[x] ?? "#";
}

// One of the moves at random, yet the same whenever this position is asked again.
function pick(position, moves) {
  return moves[Math.floor((position.seed * moves.length) / 2 ** 31)];
}

// Answers each position with decide(), which returns a move or { move, scores, note, draw, … }.
function play(decide) {
  globalThis.console = new Console(process.stderr);
  readline.createInterface({ input: process.stdin }).on("line", (line) => {
    const reply = decide(JSON.parse(line));
    const object = typeof reply === "object" ? reply : { move: reply ?? null };
    process.stdout.write(JSON.stringify(object) + "\n");
  });
}

module.exports = { DIRECTIONS, at, beside, pick, play };
