// Pong with a dead zone: chase the ball once it is near. It plays as the built-in agent does.
"use strict";

const { play } = require("./plyglass.cjs");

/** @typedef {import("./plyglass.cjs").Court} Court */

/** @type {(court: Court, boundary: number) => { move: string, note: string }} */
function decide({ you, width, height, ball, velocity, paddles, rules }, boundary) {
  // Seen from the right-hand side, whichever side is ours.
  const progress = you === 1 ? width - rules["ball-size"] - ball[0] : ball[0];
  const isComing = you === 1 ? velocity[0] < 0 : velocity[0] > 0;
  if (!isComing) return { move: "stay", note: "The ball is moving away." };
  if (progress < boundary) return { move: "stay", note: "The ball is in the dead zone." };

  const paddle = paddles[you - 1];
  if (ball[1] + rules["ball-size"] / 2 > paddle + rules["paddle-height"] / 2) {
    const move = paddle + rules["paddle-height"] < height ? "down" : "stay";
    return { move, note: "The ball is below the paddle's centre." };
  }
  const move = paddle > 0 ? "up" : "stay";
  return { move, note: "The ball is no lower than the paddle's centre." };
}

play((/** @type {Court} */ position) => {
  const boundary = Math.floor(position.width / 3);
  const zone = [position.you === 1 ? position.width - boundary : 0, 0, boundary, position.height];
  return { ...decide(position, boundary), draw: [{ zone, layer: "Dead zone", hatched: true }] };
});
