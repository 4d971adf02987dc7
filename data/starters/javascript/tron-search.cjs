// Tron by alpha-beta search. It plays as the built-in agent `alpha-beta` does.
//
// Every score is from my side: I want it high, and my opponents want it low. On the way down to a
// position, alpha is the most that I am already sure of, and beta is the least that they can
// already hold me to. Once alpha reaches beta, one of us would never let the game come here.
"use strict";

const {
  Trace, afterTurn, optionsOf, outcomeOf, param, play, playing, turnOf,
} = require("./plyglass.cjs");

/** @typedef {import("./plyglass.cjs").Board} Board */
/** @typedef {import("./plyglass.cjs").Reply} Reply */

/** @type {(board: Board) => Reply} */
function decide(board) {
  const depth = param(board, "depth", 2, 1, 8); // in ticks; in each, every player moves
  const trace = new Trace(board);
  let [bestMove, alpha] = [board.options[0], -Infinity];
  for (const move of board.safe) {
    const score = value(board, move, depth, alpha, Infinity, trace);
    if (score > alpha) [bestMove, alpha] = [move, score];
  }
  const note = `Looking ahead to depth ${depth}, no move has a better worst case than ${bestMove}.`;
  return trace.reply(bestMove, { note });
}

/**
 * What a move is worth. I choose first, then each opponent, and then the tick is played.
 * @type {(board: Board, move: string, depth: number, alpha: number, beta: number,
 *   trace: Trace) => number}
 */
function value(board, move, depth, alpha, beta, trace) {
  trace.enter(move, board, alpha, beta);
  const child = afterTurn(board, move);
  let score;
  if (turnOf(child) !== child.you) score = minValue(child, depth, alpha, beta, trace);
  else if (depth > 1 && !outcomeOf(child)) score = maxValue(child, depth - 1, alpha, beta, trace);
  else score = evaluate(child, depth - 1);
  return trace.leave(score);
}

/**
 * My turn: the highest score that I can get.
 * @type {(board: Board, depth: number, alpha: number, beta: number, trace: Trace) => number}
 */
function maxValue(board, depth, alpha, beta, trace) {
  let best = -Infinity;
  for (const move of optionsOf(board, turnOf(board))) {
    best = Math.max(best, value(board, move, depth, alpha, beta, trace));
    alpha = Math.max(alpha, best);
    if (alpha >= beta) {
      trace.cut(board, alpha, beta);
      break;
    }
  }
  return best;
}

/**
 * An opponent's turn: the lowest score that it can hold me to.
 * @type {(board: Board, depth: number, alpha: number, beta: number, trace: Trace) => number}
 */
function minValue(board, depth, alpha, beta, trace) {
  let best = Infinity;
  for (const move of optionsOf(board, turnOf(board))) {
    best = Math.min(best, value(board, move, depth, alpha, beta, trace));
    beta = Math.min(beta, best);
    if (alpha >= beta) {
      trace.cut(board, alpha, beta);
      break;
    }
  }
  return best;
}

/**
 * A win beats any territory. The sooner a win and the later a loss, the better.
 * @type {(board: Board, ticksLeft: number) => number}
 */
function evaluate(board, ticksLeft) {
  const win = board.width * board.height + ticksLeft;
  const outcome = outcomeOf(board);
  if (!outcome) return territory(board);
  return outcome === "won" ? win : outcome === "lost" ? -win : 0;
}

/**
 * The cells that I reach first, less those that an opponent does. A cell is an index into the
 * rows, which are joined by walls, and both sides spread one ring at a time.
 * @type {(board: Board) => number}
 */
function territory(board) {
  const marks = [...board.board.join("#")];
  const stride = board.width + 1;
  /** @type {(cells: number[]) => number[]} */
  const spread = (cells) => {
    const ring = new Set();
    for (const cell of cells) {
      for (const next of [cell - stride, cell + 1, cell + stride, cell - 1]) {
        if (marks[next] === ".") ring.add(next);
      }
    }
    return [...ring];
  };
  const headOf = (/** @type {number} */ player) => marks.indexOf(String(player));
  let mine = [headOf(board.you)];
  let theirs = playing(board).filter((player) => player !== board.you).map(headOf);
  let score = 0;
  while (mine.length > 0 || theirs.length > 0) {
    [mine, theirs] = [spread(mine), spread(theirs)];
    for (const cell of [...mine, ...theirs]) marks[cell] = "#";
    score += mine.length - theirs.length; // A tied cell cancels out.
  }
  return score;
}

play(decide);
