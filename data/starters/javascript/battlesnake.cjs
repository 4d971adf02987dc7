// A Battlesnake by flood-fill. It plays as the built-in agent `flood-fill` does.
//
// It is a web server that needs only Node.js, and it plays on Battlesnake's site as it is. It
// listens on $PORT, for this computer alone. To deploy it, set HOST=0.0.0.0.
"use strict";

const http = require("http");

/** @typedef {{ x: number, y: number }} Point 0,0 is at the bottom left. */
/** @typedef {{ id: string, health: number, body: Point[] }} Snake */
/** @typedef {number} Cell It is y × width + x. */

const INFO = { apiversion: "1", author: "", color: "#3584e4", head: "default", tail: "default" };
const MOVES = { up: [0, 1], right: [1, 0], down: [0, -1], left: [-1, 0] };

class Board {
  /** @param {{ game: any, board: any, you: Snake }} request */
  constructor({ game: { ruleset }, board, you }) {
    const { hazardDamagePerTurn = 14 } = ruleset.settings || {};
    /** @type {(points: Point[]) => Cell[]} */
    const cells = (points) => points.map(({ x, y }) => y * board.width + x);
    this.width = board.width;
    this.height = board.height;
    this.wraps = ruleset.name.includes("wrapped");
    this.constricts = ruleset.name.includes("constrictor");
    this.body = cells(you.body);
    this.health = you.health;
    this.food = new Set(cells(board.food));
    this.damage = Array(board.width * board.height).fill(0);
    for (const cell of cells(board.hazards)) this.damage[cell] += hazardDamagePerTurn;
    this.contested = new Set(); // where a head that is not shorter could go
    this.freeAt = Array(board.width * board.height).fill(0); // the turn on which a body leaves
    for (const snake of board.snakes) {
      const body = cells(snake.body);
      if (snake.id !== you.id && body.length >= this.body.length) {
        for (const cell of this.neighbours(body[0]).values()) this.contested.add(cell);
      }
      body.reverse().forEach((cell, i) => {
        this.freeAt[cell] = this.constricts && i > 0 ? Infinity : i + 1;
      });
    }
  }

  /** @type {(cell: Cell) => Point} */
  point(cell) {
    return { x: cell % this.width, y: Math.floor(cell / this.width) };
  }

  /**
   * Where each move leads, if that is on the board.
   * @type {(cell: Cell) => Map<string, Cell>}
   */
  neighbours(cell) {
    const { width, height } = this;
    const from = this.point(cell);
    const found = new Map();
    for (const [move, [dx, dy]] of Object.entries(MOVES)) {
      const [x, y] = [from.x + dx, from.y + dy];
      if (this.wraps || (x >= 0 && x < width && y >= 0 && y < height)) {
        found.set(move, ((y + height) % height) * width + ((x + width) % width));
      }
    }
    return found;
  }

  /**
   * Where the head can go, in the order that breaks ties: straight on, left, right, back.
   * @type {() => [string, Cell][]}
   */
  options() {
    const moves = Object.keys(MOVES);
    const [head, neck = head] = this.body;
    const [ahead] = [...this.neighbours(neck)].find(([, cell]) => cell === head) || ["up"];
    const order = [0, 3, 1, 2].map((turn) => moves[(moves.indexOf(ahead) + turn) % 4]);
    return [...this.neighbours(head)].sort(([a], [b]) => order.indexOf(a) - order.indexOf(b));
  }

  /**
   * What is left after a turn that ends in the cell.
   * @type {(cell: Cell, health: number) => number}
   */
  healthIn(cell, health) {
    const left = this.food.has(cell) ? 100 : Math.min(100, health - 1 - this.damage[cell]);
    return this.constricts && left > 0 ? 100 : left;
  }
}

/**
 * The cells that are free by the time we get there, nearest first, with our health before.
 * @type {(board: Board, start: Cell) => Map<Cell, number>}
 */
function flood(board, start) {
  const reached = new Map();
  let ring = new Map([[start, board.health]]);
  for (let turn = 1; ring.size > 0; turn++) {
    const entered = [...ring].filter(
      ([cell, health]) => board.freeAt[cell] <= turn && board.healthIn(cell, health) > 0
    );
    for (const [cell, health] of entered) reached.set(cell, health);
    ring = new Map();
    for (const [cell, health] of entered) {
      const left = board.healthIn(cell, health);
      for (const next of board.neighbours(cell).values()) {
        if (!reached.has(next)) ring.set(next, Math.max(ring.get(next) || 0, left));
      }
    }
  }
  return reached;
}

/**
 * First have room enough, and then get to food in good health.
 * @type {(board: Board, start: Cell, region: Map<Cell, number>) => number}
 */
function score(board, start, region) {
  let room = board.constricts ? region.size : Math.min(region.size, 2 * board.body.length);
  if (board.contested.has(start)) room = Math.floor(room / 2);
  for (const [cell, health] of region) {
    if (board.food.has(cell) && !board.constricts) return 100 * room + health - 1;
  }
  return 100 * room - (board.food.has(start) ? 0 : Math.max(0, board.damage[start]));
}

/** @type {(request: any) => object} */
function decide(request) {
  const board = new Board(request);
  const options = board.options()
    .map(([move, start]) => ({ move, start, region: flood(board, start) }))
    .filter(({ region }) => region.size > 0);
  if (options.length === 0) return { move: "up" };
  /** @type {Record<string, number>} */
  const scores = {};
  for (const { move, start, region } of options) scores[move] = score(board, start, region);
  const { move, region } = options.reduce((a, b) => (scores[b.move] > scores[a.move] ? b : a));

  // Only Plyglass asks for the reasons.
  if (!(request.plyglass && request.plyglass.draw)) return { move };
  const contested = options.map(({ start }) => start).filter((cell) => board.contested.has(cell));
  const points = (/** @type {Cell[]} */ cells) => cells.map((cell) => board.point(cell));
  return {
    move,
    scores,
    note: `Going ${move}, it can reach ${region.size} cells in time.`,
    draw: [
      { layer: "Room", region: points([...region.keys()]), option: move },
      { layer: "Contested", cells: points(contested), role: "danger", hatched: true },
    ],
  };
}

// Battlesnake's API. /start and /end need no answer.
const server = http.createServer((message, response) => {
  let body = "";
  message.setEncoding("utf8");
  message.on("data", (text) => (body += text));
  message.on("end", () => {
    try {
      const wantsMove = message.url.split("?")[0].endsWith("/move");
      const reply = message.method !== "POST" ? INFO : wantsMove ? decide(JSON.parse(body)) : {};
      response.setHeader("Content-Type", "application/json");
      response.end(JSON.stringify(reply));
    } catch (error) {
      console.error(error);
      response.statusCode = 500;
      response.end("");
    }
  });
});
server.listen(Number(process.env.PORT || 8000), process.env.HOST || "127.0.0.1");
