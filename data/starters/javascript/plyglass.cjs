// All that a JavaScript bot needs to play in Plyglass. console.log() goes to the tick's log.
"use strict";

const readline = require("readline");
const { Console } = require("console");

/** @typedef {[number, number]} Cell x and y, from 0, 0 at the top left */

/**
 * What every game tells a bot.
 * @typedef {object} Position
 * @property {number} tick
 * @property {number} you 1 for the first player
 * @property {number} width
 * @property {number} height
 * @property {Record<string, any>} rules
 * @property {string[]} options on a grid: straight, left turn, right turn
 * @property {string[]} safe the options that are not fatal at once
 * @property {number} seed
 * @property {boolean} draw whether drawings will be seen
 */

/**
 * Tron, Snake and the maze have a board; a body is given head first. Pong has a court, in pixels.
 * @typedef {{ body: Cell[], heading: string | null, alive: boolean }} Player
 * @typedef {Position & { board: string[], players: Player[], apple: Cell | null }} Board
 * @typedef {Board & { ground: string }} Maze `ground` is what the walker stands on
 * @typedef {Position & { ball: Cell, velocity: Cell, paddles: number[], margin: number }} Court
 * @typedef {string | { move: string, [part: string]: unknown }} Reply
 */

/**
 * A node of a reply's `tree`. `draw` explains its score, and `updates` change it at later steps.
 * @typedef {Record<string, number>} Values such as { visits: 12, alpha: -Infinity }
 * @typedef {{ step?: number, score?: number, values?: Values }} Update
 * @typedef {{ move: string, parent?: number | string, score?: number, values?: Values,
 *   draw?: object[], updates?: Update[], [part: string]: unknown }} TreeNode
 */

// A reply may be 64 MiB long, and it has three parts that can be large.
const MAX_PART_LENGTH = 20 * 2 ** 20;

/** @type {Record<string, Cell>} */
const DIRECTIONS = { up: [0, -1], right: [1, 0], down: [0, 1], left: [-1, 0] };

/**
 * The cell that a move leads to. It may be off the board.
 * @type {(cell: Cell, move: string) => Cell}
 */
function beside([x, y], move) {
  return [x + DIRECTIONS[move][0], y + DIRECTIONS[move][1]];
}

/**
 * The cell as a scenario draws it; beyond the edge, a wall.
 * @type {(position: Board, cell: Cell) => string}
 */
function at(position, [x, y]) {
  return (position.board[y] || "")[x] || "#";
}

/**
 * In the maze, what it costs to enter the cell or, if it is a wall, to walk into it.
 * @type {(maze: Maze, cell: Cell) => number}
 */
function costOf(maze, cell) {
  return Number(at(maze, cell) === "1" ? maze.ground : at(maze, cell)) || 1;
}

/**
 * One of the moves at random, yet the same whenever this position is asked again.
 * @type {(position: Position, moves: string[]) => string}
 */
function pick(position, moves) {
  return moves[Math.floor((position.seed * moves.length) / 2 ** 31)];
}

/**
 * Answers each position with decide(), which returns a move or { move, scores, note, draw, … }.
 * It may be async: the next position waits for the answer.
 * @type {<P extends Position>(decide: (position: P) => Reply | Promise<Reply>) => void}
 */
function play(decide) {
  global.console = new Console(process.stderr);
  let answered = Promise.resolve();
  readline.createInterface({ input: process.stdin }).on("line", (line) => {
    answered = answered.then(() => decide(JSON.parse(line))).then(send).catch(crash);
  });
}

/**
 * A part that cannot be written, or that is too long, is left out so that the move still counts.
 * @param {Reply | undefined} reply
 */
function send(reply) {
  const object = typeof reply === "object" ? reply : { move: reply === undefined ? null : reply };
  const members = [];
  const losses = [];
  for (const [part, value] of Object.entries(object || { move: null })) {
    try {
      const member = part === "tree" ? writeTree(value, losses) : write(part, value);
      if (member.length > MAX_PART_LENGTH) throw new RangeError("it is too long");
      if (member) members.push(member);
    } catch (error) {
      losses.push(`“${part}” was left out: ${String(error).split("\n")[0]}.`);
    }
  }
  if (losses.length > 0) members.push(`"cut":${JSON.stringify(losses.join(" "))}`);
  process.stdout.write(`{${members.join(",")}}\n`);
}

/** @type {(part: string, value: unknown) => string} */
function write(part, value) {
  return JSON.stringify({ [part]: value }, toJson).slice(1, -1);
}

/**
 * What the nodes hold goes before they do. Values go with their updates, or they would be stale.
 * @type {(tree: any, losses: string[]) => string}
 */
function writeTree(tree, losses) {
  let member = write("tree", tree);
  for (const parts of [["draw"], ["values", "updates"]]) {
    if (member.length <= MAX_PART_LENGTH || !Array.isArray(tree)) break;
    const blanks = Object.assign({}, ...parts.map((part) => ({ [part]: undefined })));
    tree = tree.map((node) => ({ ...node, ...blanks }));
    const lighter = write("tree", tree);
    if (lighter.length < member.length) losses.push(`“${parts[0]}” was cut from every node.`);
    member = lighter;
  }
  return member;
}

/**
 * JSON has no Map, Set or BigInt. Nor has it infinity, so Plyglass takes the largest number for it.
 * @type {(key: string, value: any) => unknown}
 */
function toJson(key, value) {
  if (typeof value === "bigint") return Number(value);
  if (value instanceof Set) return [...value];
  const isObject = value && typeof value === "object" && !Array.isArray(value);
  const hasNumbers = isObject && ["scores", "values"].includes(key);
  if (value instanceof Map || hasNumbers) {
    /** @type {Record<string, unknown>} */
    const members = {};
    for (const [name, member] of value instanceof Map ? value : Object.entries(value)) {
      members[name] = hasNumbers ? toJson("score", member) : member;
    }
    return members;
  }
  const isInfinite = value === Infinity || value === -Infinity;
  return isInfinite && ["score", "own"].includes(key) ? Math.sign(value) * Number.MAX_VALUE : value;
}

/** @param {unknown} error */
function crash(error) {
  console.error(error);
  process.exit(1);
}

module.exports = { DIRECTIONS, at, beside, costOf, pick, play };
