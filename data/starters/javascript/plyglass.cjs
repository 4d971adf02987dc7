// All that a JavaScript bot needs to play in Plyglass. console.log() goes to the tick's log.
"use strict";

const readline = require("readline");
const { Console } = require("console");

/** @typedef {[number, number]} Cell x and y, from 0, 0 at the top left */

/**
 * What every game tells a bot.
 * @typedef {object} Position
 * @property {string} game
 * @property {number} tick
 * @property {number} you 1 for the first player
 * @property {number} width
 * @property {number} height
 * @property {Record<string, any>} rules
 * @property {string[]} options on a grid: straight, left turn, right turn
 * @property {string[]} safe the options that are not fatal at once
 * @property {number} seed
 * @property {boolean} draw whether drawings will be seen
 * @property {{ alive: boolean, score: number, outcome?: string }[]} players
 * @property {number | null} [timeout] the milliseconds for this move
 * @property {Record<string, any>} [params] see param()
 * @property {Record<number, string>} [chosen] the moves so far, in a position from afterTurn()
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

/**
 * A position of any game, and one of its players, as the rules see them.
 * @typedef {Record<string, any>} State
 * @typedef {Record<string, any>} Entry
 */

// A reply may be 64 MiB long, and it has three parts that can be large.
const MAX_PART_LENGTH = 20 * 2 ** 20;
// Beyond this, a search shows no more than it needs to give each node so far all its children.
const MAX_NODES = 10000;

/** @type {Record<string, Cell>} */
const DIRECTIONS = { up: [0, -1], right: [1, 0], down: [0, 1], left: [-1, 0] };
/** @type {Record<string, string>} */
const ARROWS = { up: "^", right: ">", down: "v", left: "<" };
/** @type {Record<string, string[]>} by heading */
const OPTIONS = {
  up: ["up", "left", "right"],
  right: ["right", "up", "down"],
  down: ["down", "right", "left"],
  left: ["left", "down", "up"],
};
/** @type {Record<string, number>} */
const PADDLE_MOVES = { up: -1, down: 1, stay: 0 };

/** @type {Map<string, object>} the parameters that the bot has declared, by name */
const declared = new Map();

/**
 * The cell that a move leads to. It may be off the board.
 * @type {(cell: Cell, move: string) => Cell}
 */
function beside([x, y], move) {
  return [x + DIRECTIONS[move][0], y + DIRECTIONS[move][1]];
}

/** @type {(game: string) => string} */
function describeUnknown(game) {
  return `this kit does not know the rules of ${game}; read the request yourself, ` +
    `or start from “plyglass-cli new-bot ${game}”`;
}

/** @type {(position: Position) => void} */
function checkGame({ game }) {
  if (!(game in GAMES)) throw new RangeError(describeUnknown(game));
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
 * Declares a number that the user may set, and gives its value.
 * @type {(position: Position, name: string, usual: number, min: number, max: number) => number}
 */
function param(position, name, usual, min, max) {
  declared.set(name, { name, default: usual, min, max });
  return { [name]: usual, ...position.params }[name];
}

/**
 * Declares a choice among words that the user may make, and gives the word. The first is usual.
 * @type {(position: Position, name: string, ...choices: string[]) => string}
 */
function choice(position, name, ...choices) {
  declared.set(name, { name, default: choices[0], choices });
  return { [name]: choices[0], ...position.params }[name];
}

// Looking ahead. Players are numbered from 1.

/**
 * The players who are still in the game.
 * @type {(position: Position) => number[]}
 */
function playing(position) {
  return position.players.map((_, i) => i + 1).filter((n) => position.players[n - 1].alive);
}

/**
 * "won", "lost", "drawn" or "stalled", or null for a player who is still in.
 * @type {(position: Position, player?: number) => string | null}
 */
function outcomeOf(position, player = position.you) {
  const entry = position.players[player - 1];
  return entry.alive ? null : entry.outcome || "lost";
}

/** @type {(position: Position, player: number) => string[]} */
function optionsOf(position, player) {
  checkGame(position);
  /** @type {Entry} */
  const { alive, heading } = position.players[player - 1];
  const moves = position.game === "pong" ? PADDLE_MOVES : DIRECTIONS;
  return !alive ? [] : heading ? OPTIONS[heading].slice() : Object.keys(moves);
}

/** @type {(position: Position, player: number) => string[]} */
function safeOf(position, player) {
  const entry = position.players[player - 1];
  return optionsOf(position, player).filter((move) => !isFatal(position, entry, move));
}

/**
 * The position one tick later. Give a move for each player, in their order, or a lone player's
 * move. Nothing is left to chance: no new apple falls, nobody slips, and a serve is level.
 * @type {<P extends Position>(position: P, moves: string | (string | null)[]) => P}
 */
function after(position, moves) {
  checkGame(position);
  const list = /** @type {string[]} */ (typeof moves === "string" ? [moves] : moves);
  const known = Object.keys(position.game === "pong" ? PADDLE_MOVES : DIRECTIONS);
  const movers = playing(position);
  if (movers.length === 0) throw new RangeError("the game is over; look at outcomeOf() first");
  for (const n of movers.filter((player) => !known.includes(list[player - 1]))) {
    throw new RangeError(`player ${n} needs a move (${known.join(", ")}), and has ${list[n - 1]}`);
  }
  /** @type {any} */
  const state = { ...position, tick: position.tick + 1, chosen: undefined };
  state.players = position.players.map((player) => ({ ...player }));
  if (state.board) state.board = state.board.slice();
  GAMES[state.game](state, list);
  state.options = optionsOf(state, state.you);
  state.safe = safeOf(state, state.you);
  return state;
}

/**
 * Who chooses next, for afterTurn(). It is 0 once all have chosen.
 * @type {(position: Position) => number}
 */
function turnOf(position) {
  const { you, chosen } = position;
  if (!chosen) return you;
  const waiting = playing(position).filter((player) => !(player in chosen));
  return waiting.find((player) => player > you) || waiting[0] || 0;
}

/**
 * The position once the player whose turn it is has chosen a move, for a search. You choose first,
 * and then each of the others. Nothing moves until the last has chosen. Then the tick is played,
 * and it is your turn again.
 * @type {<P extends Position>(position: P, move: string) => P}
 */
function afterTurn(position, move) {
  const chosen = { ...position.chosen, [turnOf(position)]: move };
  const next = { ...position, chosen };
  return turnOf(next) ? next : after(position, position.players.map((_, i) => chosen[i + 1]));
}

// The rules.

/** @type {(player: Entry, outcome: string) => void} */
function finish(player, outcome) {
  Object.assign(player, { alive: false, outcome });
}

/** @type {(state: State, cell: Cell) => string} */
const markAt = /** @type {any} */ (at);

/** @type {(state: State, cell: Cell, mark: string) => void} */
function put({ board }, [x, y], mark) {
  board[y] = board[y].slice(0, x) + mark + board[y].slice(x + 1);
}

/** @type {(one: Cell, other: Cell) => boolean} */
function isSame(one, other) {
  return one[0] === other[0] && one[1] === other[1];
}

/** @type {(state: State, player: Entry, move: string) => boolean} */
function isFatal(state, { body }, move) {
  if (state.game === "pong") return false;
  const target = beside(body[0], move);
  if (state.game === "maze") return markAt(state, target) === "!" && !state.rules.slip;
  const tailLeaves = state.rules.tail === "follow" && body.length > 2;
  if (tailLeaves && isSame(target, body[body.length - 1])) return false;
  return !".*".includes(markAt(state, target));
}

/** @type {(state: State, player: Entry, move: string) => void} */
function grow(state, player, move) {
  const head = player.body[0];
  put(state, beside(head, move), markAt(state, head));
  put(state, head, ARROWS[move]);
  Object.assign(player, { body: [beside(head, move), ...player.body], heading: move });
}

/** @type {(state: State, moves: string[]) => void} */
function playTron(state, moves) {
  /** @type {Entry[]} */
  const players = state.players;
  const movers = players.filter((player) => player.alive);
  const moveOf = (/** @type {Entry} */ player) => moves[players.indexOf(player)];
  const targets = movers.map((player) => beside(player.body[0], moveOf(player)));
  movers.forEach((player, i) => {
    const isAlone = targets.filter((target) => isSame(target, targets[i])).length === 1;
    if (isAlone && markAt(state, targets[i]) === ".") grow(state, player, moveOf(player));
    else finish(player, "lost");
  });
  const survivors = movers.filter((player) => player.alive);
  if (players.length === 1) {
    state.to_fill -= survivors.length;
    if (state.to_fill === 0) finish(players[0], "won");
  } else if (survivors.length === 1) {
    finish(survivors[0], "won");
  } else if (survivors.length === 0) {
    movers.forEach((player) => finish(player, "drawn"));
  }
}

/** @type {(state: State, moves: string[]) => void} */
function playSnake(state, [move]) {
  const snake = state.players[0];
  if (isFatal(state, snake, move)) return finish(snake, "lost");
  const eats = markAt(state, beside(snake.body[0], move)) === "*";
  grow(state, snake, move);
  if (eats) {
    Object.assign(state, { apple: null, hunger: 0 });
    snake.score++;
    if (!state.board.join("").includes(".")) finish(snake, "won");
    return;
  }
  const tail = snake.body.pop();
  if (markAt(state, tail) !== "1") put(state, tail, ".");
  if (snake.body.length === 1) snake.heading = null;
  if (++state.hunger >= 20 * state.width * state.height) finish(snake, "stalled");
}

/** @type {(state: State, moves: string[]) => void} */
function playMaze(state, [move]) {
  const walker = state.players[0];
  const target = beside(walker.body[0], move);
  const mark = markAt(state, target);
  walker.score += Number(mark) || 1;
  if (mark !== "#") {
    put(state, walker.body[0], state.ground);
    put(state, target, "1");
    state.ground = mark;
    walker.body = [target];
  }
  const patience = Math.max(2 * state.width * state.height, 1000);
  if ("*!".includes(mark)) finish(walker, mark === "*" ? "won" : "lost");
  else if (!state.way_out || state.tick >= patience) finish(walker, "stalled");
}

/** @type {(value: number, most: number) => number} */
function clamp(value, most) {
  return Math.max(0, Math.min(value, most));
}

/**
 * The ball's y and dy once it has gone `travel` pixels up and down, between 0 and `room`.
 * @type {(y: number, dy: number, travel: number, room: number) => Cell}
 */
function fly(y, dy, travel, room) {
  let along = (dy > 0 ? y : room - y) + travel;
  if (along > room) {
    if (Math.floor((along - 1) / room) % 2 === 1) dy = -dy;
    along = ((along - 1) % room) + 1;
  }
  return [dy > 0 ? along : room - along, dy];
}

/** @type {(state: State, moves: string[]) => void} */
function playPong(state, moves) {
  const { "ball-size": size, "paddle-height": length, "paddle-speed": speed, spin } = state.rules;
  const { ball: [x, y], velocity: [dx, dy], paddles: before } = state;
  const [maxX, maxY, receiver] = [state.width - size, state.height - size, Number(dx > 0)];
  state.paddles = [0, 1].map((i) =>
    clamp(before[i] + PADDLE_MOVES[moves[i]] * speed, state.height - length));
  const face = receiver ? maxX - state.margin : state.margin;
  const distance = receiver ? face - x : x - face;
  if (distance >= 0 && distance <= Math.abs(dx)) {
    const [impact] = fly(y, dy, Math.floor((Math.abs(dy) * distance) / Math.abs(dx)), maxY);
    const part = impact + size - 1 - (distance ? state.paddles : before)[receiver];
    if (part >= 0 && part < length + size - 1) {
      const zone = Math.floor(((2 * part + 1) * (2 * spin + 1)) / (2 * (length + size - 1)));
      Object.assign(state, { ball: [face, impact], velocity: [-dx, zone - spin] });
      for (const player of ++state.rally >= 200 ? state.players : []) finish(player, "stalled");
      return;
    }
  }
  const [nextY, nextDy] = fly(y, dy, Math.abs(dy), maxY);
  Object.assign(state, { ball: [clamp(x + dx, maxX), nextY], velocity: [dx, nextDy] });
  if (x + dx < 0 || x + dx > maxX) scorePoint(state, receiver);
}

/** @type {(state: State, loser: number) => void} */
function scorePoint(state, loser) {
  const { "ball-size": size, "ball-speed": speed, points } = state.rules;
  if (++state.players[1 - loser].score >= points) {
    finish(state.players[1 - loser], "won");
    return finish(state.players[loser], "lost");
  }
  const x = state.margin + Math.floor((state.width - size - 2 * state.margin) / 4);
  state.ball = [loser ? x : state.width - size - x, Math.floor((state.height - size) / 2)];
  Object.assign(state, { velocity: [loser ? speed : -speed, 0], rally: 0 });
}

/** @type {Record<string, (state: State, moves: string[]) => void>} */
const GAMES = { tron: playTron, snake: playSnake, maze: playMaze, pong: playPong };

// Tracing a search.

const SEARCH_CODE = [
  "try a move, and search below it",
  "at a leaf: score the position",
  "otherwise: back up a score from below",
  "prune the moves that are left",
];
const [TRY, LEAF, BACK_UP, PRUNE] = [1, 2, 3, 4];

/**
 * A node on the way from the root to where the search is.
 * @typedef {object} Visit
 * @property {Entry} entry what the reply says of it
 * @property {boolean} showsChildren
 * @property {string[]} tried the moves of its children so far
 * @property {number} [best] of their scores
 * @property {number} low the α that the nodes above it justify
 * @property {number} high the β
 * @property {boolean} [hasCut] at it, or below it
 */

/**
 * Builds the tree, the steps and the scores of a recursive search:
 *
 *     trace.enter(move, position, alpha, beta);
 *     const score = trace.leave(value(afterTurn(position, move)));
 *
 * Every score is from your own side, whoever moves. At the end, return trace.reply(move).
 */
class Trace {
  /** @param {Position} position */
  constructor(position) {
    this.position = position;
    this.you = position.you;
    this.nodes = 0;
    /** How scores rise. enter() finds "max" and "minimax"; set "mean" before you search. */
    this.backup = "max";
    /** @type {Record<string, number>} */
    this.scores = {};
    /** @type {string[]} the options whose scores are only bounds */
    this.atMost = [];
    /** @type {Entry[]} */
    this.tree = [];
    /** @type {Entry[]} */
    this.steps = [];
    /** @type {Visit[]} */
    this.line = [];
    this.push({ id: 0 }, position.draw, -Infinity, Infinity);
  }

  /** The node that the search has reached. You may give it a `note`, `values` or `draw`. */
  get here() {
    return this.line[this.line.length - 1].entry;
  }

  /**
   * Begins to try a move of the player whose turn it is in `position`.
   * @type {(move: string, position: Position, alpha?: number, beta?: number) => void}
   */
  enter(move, position, alpha, beta) {
    this.nodes++;
    const parent = this.line[this.line.length - 1];
    const player = turnOf(position);
    let { low, high } = parent;
    if (parent.best !== undefined && player === this.you) low = Math.max(low, parent.best);
    if (parent.best !== undefined && player !== this.you) high = Math.min(high, parent.best);
    if (player !== this.you && this.backup === "max") this.backup = "minimax";
    parent.tried.push(move);
    if (!parent.showsChildren) return this.push({ move, player }, false, low, high);
    const entry = this.addChild(parent, move, position, [], this.steps.length + 1);
    this.push(entry, this.tree.length < MAX_NODES, low, high);
    this.step(TRY, `player ${player} goes ${move}`);
    if (alpha === undefined || beta === undefined) return;
    entry.values = { alpha, beta };
    this.update(parent.entry, { values: { alpha, beta } });
  }

  /**
   * Gives the move being tried its score, which it returns.
   * @type {(score: number) => number}
   */
  leave(score) {
    const { entry, tried, low, high, hasCut } = this.line[this.line.length - 1];
    const parent = this.line[this.line.length - 2];
    if (parent.showsChildren) {
      this.step(tried.length ? BACK_UP : LEAF, `it scores ${score}`);
      Object.assign(entry, { score, scored: this.steps.length });
      if (hasCut && (score <= low || score >= high)) {
        entry.flags.push(score <= low ? "upper" : "lower");
      }
      if (!tried.length) entry.values = { ...entry.values, alpha: undefined, beta: undefined };
    }
    this.line.pop();
    if (this.line.length === 1) this.scores[entry.move] = score;
    if (this.line.length === 1 && hasCut && score <= low) this.atMost.push(entry.move);
    const better = entry.player === this.you ? Math.max : Math.min;
    parent.best = parent.best === undefined ? score : better(parent.best, score);
    parent.hasCut = parent.hasCut || hasCut;
    if (parent.showsChildren && this.backup !== "mean") {
      this.update(parent.entry, { score: parent.best });
    }
    return score;
  }

  /**
   * Crosses out the moves that the search will not try in `position`.
   * @type {(position: Position, alpha?: number, beta?: number) => void}
   */
  cut(position, alpha, beta) {
    const visit = this.line[this.line.length - 1];
    const rest = optionsOf(position, turnOf(position)).filter((m) => !visit.tried.includes(m));
    if (rest.length > 0) visit.hasCut = true;
    if (!visit.showsChildren) return;
    if (rest.length > 0) this.step(PRUNE, rest.join(", "));
    if (alpha !== undefined) this.update(visit.entry, { values: { alpha, beta } });
    for (const move of rest) this.addChild(visit, move, position, ["pruned"], this.steps.length);
  }

  /**
   * The reply that plays `move`, with any more parts, such as { note }.
   * @type {(move: string, parts?: object) => Reply}
   */
  reply(move, parts) {
    const { scores, nodes, tree, steps, backup } = this;
    const decision = { move, scores, at_most: this.atMost.filter((m) => m !== move), nodes };
    if (tree.length === 0) return { ...decision, ...parts };
    const isBound = (/** @type {Entry} */ node) => /upper|lower/.test(node.flags.join());
    let heirs = tree.filter((node) => node.parent === 0 && node.move === move);
    while (heirs.length > 0) {
      const heir = heirs.find((node) => !isBound(node)) || heirs[0];
      heir.flags.push("best");
      heirs = tree.filter((node) => node.parent === heir.id && node.score === heir.score);
    }
    const cut = tree.length < MAX_NODES ? undefined
      : `After its first ${MAX_NODES} nodes, the tree shows the rest of the search as leaves.`;
    const root = this.line[0].entry;
    const draw = this.drawBestLine();
    return { ...decision, backup, cut, draw, code: SEARCH_CODE, steps, root, tree, ...parts };
  }

  /** @private */
  drawBestLine() {
    const line = this.tree.filter((node) => node.at && node.flags.includes("best"));
    return [...new Set(line.map((node) => node.player))].map((player) => {
      /** @type {Entry} */
      const { body } = this.position.players[player - 1];
      const path = [body[0], ...line.filter((node) => node.player === player).map((n) => n.at)];
      return { path, layer: "Expected line", role: `player${player}`, dashed: true, arrow: true };
    });
  }

  /**
   * @private
   * @type {(entry: Entry, showsChildren: boolean, low: number, high: number) => void}
   */
  push(entry, showsChildren, low, high) {
    this.line.push({ entry, showsChildren, tried: [], low, high });
  }

  /**
   * @private
   * @type {(parent: Visit, move: string, at: Position, flags: string[], step: number) => Entry}
   */
  addChild(parent, move, position, flags, step) {
    const player = turnOf(position);
    /** @type {Entry} */
    const mover = position.players[player - 1];
    /** @type {Entry} */
    const entry = { id: this.tree.length + 1, parent: parent.entry.id, move, player, flags, step };
    if (isFatal(position, mover, move)) flags.push("fatal");
    else if (mover.body) entry.at = beside(mover.body[0], move);
    this.tree.push(entry);
    return entry;
  }

  /**
   * @private
   * @type {(line: number, remark: string) => void}
   */
  step(line, remark) {
    const option = this.line.length > 1 ? this.line[1].entry.move : undefined;
    this.steps.push({ line, remark, node: this.here.id, option });
  }

  /**
   * @private
   * @type {(entry: Entry, change: object) => void}
   */
  update(entry, change) {
    entry.updates = entry.updates || [];
    entry.updates.push({ step: this.steps.length, ...change });
  }
}

/**
 * Answers each position with decide(), which returns a move or { move, scores, note, draw, … }.
 * It may be async: the next position waits for the answer. When a game ends, onEnd() is given your
 * outcome, such as "won", and your score.
 * @type {<P extends Position>(decide: (position: P) => Reply | Promise<Reply>,
 *   onEnd?: (outcome: string, score: number) => unknown) => void}
 */
function play(decide, onEnd = undefined) {
  global.console = new Console(process.stderr);
  const answer = async (/** @type {any} */ request) => {
    try {
      if (onEnd && request.end) await onEnd(request.outcome, request.score);
      else send(await decide(request), Boolean(onEnd));
    } catch (error) {
      // A bot for another game soon reads a member that is not there.
      const isUnknown = error instanceof TypeError && request.game && !(request.game in GAMES);
      if (isUnknown) console.error(`Note: ${describeUnknown(request.game)}`);
      throw error;
    }
  };
  let answered = Promise.resolve();
  readline.createInterface({ input: process.stdin }).on("line", (line) => {
    answered = answered.then(() => answer(JSON.parse(line))).catch(crash);
  });
}

/**
 * A part that cannot be written, or that is too long, is left out so that the move still counts.
 * @type {(reply: Reply | undefined, wantsEnd: boolean) => void}
 */
function send(reply, wantsEnd) {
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
  if (declared.size > 0) members.push(write("params", [...declared.values()]));
  if (wantsEnd) members.push(write("tell_end", true));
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

module.exports = {
  DIRECTIONS, Trace, after, afterTurn, at, beside, choice, costOf, optionsOf, outcomeOf, param,
  pick, play, playing, safeOf, turnOf,
};
