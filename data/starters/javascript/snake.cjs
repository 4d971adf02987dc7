// Snake by lookahead: try every path for a few ticks. It plays as the built-in agent does.
"use strict";

const { DIRECTIONS, at, beside, pick, play } = require("./plyglass.cjs");

/** @typedef {import("./plyglass.cjs").Cell} Cell */
/** @typedef {import("./plyglass.cjs").Board & { area: number }} Board */
/** @typedef {{ lived: number, score: number, cells: Cell[] }} Path */

const DEPTH = 8;

/** @type {(a: Cell, b: Cell | null) => boolean} */
const same = (a, b) => b !== null && a[0] === b[0] && a[1] === b[1];

/** @type {(position: Board, body: Cell[]) => string[]} */
function safeMoves(position, body) {
  const tailLeaves = position.rules.tail === "follow" && body.length > 2;
  const inTheWay = tailLeaves ? body.slice(0, -1) : body;
  return Object.keys(DIRECTIONS).filter((move) => {
    const cell = beside(body[0], move);
    return at(position, cell) !== "#" && !inTheWay.some((piece) => same(piece, cell));
  });
}

/**
 * The best path that goes on with `move`. Living longer comes before scoring more.
 * @type {(position: Board, before: Cell[], apple: Cell | null, move: string, tick: number,
 *   scoreBefore: number) => Path}
 */
function follow(position, before, apple, move, tick, scoreBefore) {
  const head = beside(before[0], move);
  const eats = same(head, apple);
  const body = [head, ...(eats ? before : before.slice(0, -1))];
  const isFull = body.length === position.area;
  const moves = safeMoves(position, body);
  const appleWorth = moves.length > 0 || isFull ? 100 / tick : 0;
  const score = Math.max(scoreBefore, eats ? appleWorth : 1);

  /** @type {Path} */
  let best = { lived: isFull ? DEPTH : tick, score, cells: [] };
  for (const onward of tick < DEPTH ? moves : []) {
    const path = follow(position, body, eats ? null : apple, onward, tick + 1, score);
    if (path.lived > best.lived || (path.lived === best.lived && path.score > best.score)) {
      best = path;
    }
  }
  return { ...best, cells: [head, ...best.cells] };
}

play((/** @type {Board} */ position) => {
  if (position.safe.length === 0) return pick(position, position.options);
  position.area = position.board.join("").replace(/#/g, "").length;
  const body = position.players[0].body;
  /** @type {Record<string, Path>} */
  const paths = {};
  for (const move of position.safe) {
    paths[move] = follow(position, body, position.apple, move, 1, 0);
  }

  const longest = Math.max(...Object.values(paths).map((path) => path.lived));
  /** @type {Record<string, number>} */
  const scores = {};
  for (const move in paths) scores[move] = paths[move].lived === longest ? paths[move].score : 0;
  const top = Math.max(...Object.values(scores));
  const move = pick(position, position.safe.filter((option) => scores[option] === top));
  const draw = [{ path: [body[0], ...paths[move].cells], layer: "Best path", arrow: true }];
  return { move, scores, draw, note: `The best path going ${move} scores ${top.toFixed(1)}.` };
});
