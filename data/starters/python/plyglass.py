"""All that a Python bot needs to play in Plyglass and show its reasoning.

    from plyglass import Board, Trace, play

    def decide(board: Board, trace: Trace) -> str:
        return board.safe[0] if board.safe else "up"

    play(Board, decide)  # or Maze, or Court for Pong

print() goes to the tick's log. With the timeout off, breakpoint() opens pdb in the terminal.

This file has the positions, then the rules by which they look ahead, then the trace, then play(),
and last load(), which reads a scenario for a test. The manual's page "Kits" describes them all.
"""

from __future__ import annotations

import json
import math
import os
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import wraps
from itertools import accumulate, chain, repeat
from typing import Any, Dict, NamedTuple, Tuple, TypeVar, cast

Cell = Tuple[int, int]
Point = Tuple[float, float]
Json = Dict[str, Any]

DIRECTIONS = {"up": (0, -1), "right": (1, 0), "down": (0, 1), "left": (-1, 0)}
ROOT = -1  # of the search tree. Node 0 is one that is not shown, so calls about it do nothing.

# Writing more than this would take a move's time. Plyglass keeps 4 MiB of a reply in any case.
_MAX_NODES = 50_000
_MAX_STEPS = 20_000
_MAX_REPLY_BYTES = 32 * 1024 * 1024

_ARROWS = {"up": "^", "right": ">", "down": "v", "left": "<"}
_OPTIONS = {  # by heading
    None: ("up", "right", "down", "left"),
    "up": ("up", "left", "right"),
    "right": ("right", "up", "down"),
    "down": ("down", "right", "left"),
    "left": ("left", "down", "up"),
}
_PADDLE_MOVES = {"up": -1, "down": 1, "stay": 0}
_GROUND_AS_ONE = bytes(b"01"[mark in b".*123456789"] for mark in range(256))
_EMPTY_AS_ONE = bytes(b"01"[mark in b".*"] for mark in range(256))

_params: dict[str, Json] = {}  # those that the bot has declared, by name

P = TypeVar("P", bound="Position")


def beside(cell: Cell, move: str) -> Cell:
    """The cell that a move leads to. It may be off the board."""
    dx, dy = DIRECTIONS[move]
    return cell[0] + dx, cell[1] + dy


class Position:
    """What every game tells a bot. Players are numbered from 1."""

    def __init__(self, request: Json) -> None:
        self.request = request
        self.tick: int = request["tick"]
        self.you: int = request["you"]  # 1 for the first player
        self.width: int = request["width"]
        self.height: int = request["height"]
        self.rules: Json = request["rules"]
        self.options: list[str] = request["options"]  # on a grid: straight, left turn, right turn
        self.safe: list[str] = request["safe"]  # the options that are not fatal at once
        self.timeout: int | None = request.get("timeout")  # the milliseconds for this move
        self.outcome = _outcome(request["players"][self.you - 1])  # None while you are playing
        self.turn = self.you  # who chooses next, for after_turn()
        self._chosen: dict[int, str] = {}

    def pick(self, moves: Sequence[str]) -> str:
        """One of the moves at random, yet the same whenever this position is asked again."""
        seed: int = self.request["seed"]
        return moves[seed * len(moves) >> 31]

    def param(self, name: str, default: float, low: float | None = None,
              high: float | None = None) -> Any:
        """Declares a number, or True or False, that the user may set, and gives its value."""
        return self._declare(name=name, default=default, min=low, max=high)

    def choice(self, name: str, default: str, *others: str) -> str:
        """Declares a choice among words that the user may make, and gives the word."""
        return str(self._declare(name=name, default=default, choices=[default, *others]))

    def _declare(self, **param: Any) -> Any:
        _params[param["name"]] = param
        return (self.request.get("params") or {}).get(param["name"], param["default"])

    def playing(self) -> list[int]:
        """The players who are still in the game."""
        return [n for n, player in enumerate(self.request["players"], 1) if player["alive"]]

    def options_of(self, player: int) -> list[str]:
        _check_game(self.request)
        return _options(self.request, self._player(player))

    def safe_of(self, player: int) -> list[str]:
        _check_game(self.request)
        return _safe(self.request, self._player(player))

    def outcome_of(self, player: int) -> str | None:
        """One of "won", "lost", "drawn" and "stalled", or None for a player who is still in."""
        return _outcome(self._player(player))

    def score_of(self, player: int) -> int:
        """Apples in Snake, points in Pong, and the cost paid in the maze."""
        return int(self._player(player)["score"])

    def _player(self, player: int) -> Json:
        players: list[Json] = self.request["players"]
        if not 1 <= player <= len(players):
            raise ValueError(f"there is no player {player}; they run from 1 to {len(players)}")
        return players[player - 1]

    def after(self: P, moves: str | Sequence[str | None] | Mapping[int, str]) -> P:
        """The position one tick later. This one stays as it is.

        Give {player: move}, or a list in the players' order, or a lone player's move. Nothing is
        left to chance: no new apple falls, nobody slips, and a serve is level.
        """
        if isinstance(moves, str):
            moves = {self.you: moves}
        if isinstance(moves, Mapping):
            return type(self)(_advance(self.request, moves))
        return type(self)(_advance(self.request, dict(enumerate(moves, 1))))

    def after_turn(self: P, move: str) -> P:
        """The position once the player whose `turn` it is has chosen a move, for a search.

        You choose first, and then each of the others. Nothing moves until the last has chosen.
        Then the tick is played, and it is your turn again.
        """
        chosen = {**self._chosen, self.turn: move}
        waiting = [player for player in self.playing() if player not in chosen]
        if not waiting:
            return type(self)(_advance(self.request, chosen))
        position = object.__new__(type(self))
        position.__dict__.update(self.__dict__, _chosen=chosen)
        position.turn = next((player for player in waiting if player > self.turn), waiting[0])
        return position


class Board(Position):
    """Tron or Snake. A cell is (x, y), from (0, 0) at the top left."""

    def __init__(self, request: Json) -> None:
        super().__init__(request)
        _check_game(request)
        players = request["players"]
        self.rows: list[str] = request["board"]
        self.bodies: list[list[Cell]] = [[(x, y) for x, y in p["body"]] for p in players]
        self.body = self.bodies[self.you - 1]  # head first
        self.head = self.body[0]
        self.heading: str | None = players[self.you - 1]["heading"]
        self.opponents: list[Cell] = [  # the heads of those that are alive
            body[0]
            for body, player in zip(self.bodies, players)
            if player["alive"] and body is not self.body
        ]
        apple = request.get("apple")
        self.apple: Cell | None = (apple[0], apple[1]) if apple else None

    def __getitem__(self, cell: Cell) -> str:
        """The cell as a scenario draws it; beyond the edge, a wall."""
        x, y = cell
        return self.rows[y][x] if 0 <= x < self.width and 0 <= y < self.height else "#"

    def __str__(self) -> str:
        return "\n".join(" ".join(row) for row in self.rows)

    def is_free(self, cell: Cell) -> bool:
        return self[cell] in ".*"

    def target(self, move: str) -> Cell:
        return beside(self.head, move)

    def free_neighbours(self, cell: Cell) -> Iterator[Cell]:
        return filter(self.is_free, (beside(cell, move) for move in DIRECTIONS))

    # A bitboard is a set of cells held in one integer, with a bit for each cell. A spare bit ends
    # each row. Join two with |, and intersect them with &.

    def bits(self, cells: Iterable[Cell]) -> int:
        return sum({1 << y * (self.width + 1) + x for x, y in cells})

    def free_bits(self) -> int:
        table = _GROUND_AS_ONE if self.request["game"] == "maze" else _EMPTY_AS_ONE
        return int("#".join(self.rows).encode().translate(table)[::-1], 2)

    def spread(self, bits: int) -> int:
        """The neighbours of all these cells at once. Some are off the board, so use & after it."""
        return bits << 1 | bits >> 1 | bits << self.width + 1 | bits >> self.width + 1

    @staticmethod
    def count_bits(bits: int) -> int:
        return bin(bits).count("1")


class Maze(Board):
    """The maze. A cell is free unless it is a wall or a pit."""

    def __init__(self, request: Json) -> None:
        super().__init__(request)
        self.walker = self.head
        self.ground: str = request["ground"]  # what the walker stands on
        self.slip: float = self.rules["slip"]  # the chance that a move veers, half to each side

    @property
    def goals(self) -> list[Cell]:
        return self._find("*")

    @property
    def pits(self) -> list[Cell]:
        return self._find("!")

    def is_free(self, cell: Cell) -> bool:
        return self[cell] not in "#!"

    def is_goal(self, cell: Cell) -> bool:
        return self[cell] == "*"

    def is_pit(self, cell: Cell) -> bool:
        return self[cell] == "!"

    def cost(self, cell: Cell) -> int:
        """What it costs to enter the cell or, if it is a wall, to walk into it."""
        mark = self.ground if cell == self.walker else self[cell]
        return int(mark) if mark.isdigit() else 1

    def _find(self, mark: str) -> list[Cell]:
        return [(x, y) for y, row in enumerate(self.rows) for x, m in enumerate(row) if m == mark]


class Court(Position):
    """Pong. Places are top-left corners, in pixels."""

    def __init__(self, request: Json) -> None:
        super().__init__(request)
        _check_game(request)
        self.ball: Cell = (request["ball"][0], request["ball"][1])
        self.velocity: Cell = (request["velocity"][0], request["velocity"][1])
        self.paddles: list[int] = request["paddles"]
        self.paddle = self.paddles[self.you - 1]
        self.margin: int = request["margin"]  # from each side to its paddle's face
        self.ball_size: int = self.rules["ball-size"]
        self.paddle_height: int = self.rules["paddle-height"]


# The rules. They work on a request, and on a player's entry in it.


def _outcome(player: Json) -> str | None:
    return None if player["alive"] else str(player.get("outcome") or "lost")


def _finish(player: Json, outcome: str) -> None:
    player.update(alive=False, outcome=outcome)


def _mark(state: Json, cell: Cell) -> str:
    x, y = cell
    rows: list[str] = state["board"]
    return rows[y][x] if 0 <= x < state["width"] and 0 <= y < state["height"] else "#"


def _put(state: Json, cell: Cell, mark: str) -> None:
    x, y = cell
    row = state["board"][y]
    state["board"][y] = row[:x] + mark + row[x + 1:]


def _check_game(state: Json) -> None:
    if state.get("game", "tron") not in _GAMES:
        game = state["game"]
        raise ValueError(f"this kit does not know the rules of {game}; read the request through a "
                         f"Position, or start from “plyglass-cli new-bot {game}”")


def _options(state: Json, player: Json) -> list[str]:
    if not player["alive"]:
        return []
    return list(_PADDLE_MOVES if state["game"] == "pong" else _OPTIONS[player["heading"]])


def _safe(state: Json, player: Json) -> list[str]:
    return [move for move in _options(state, player) if not _is_fatal(state, player, move)]


def _is_fatal(state: Json, player: Json, move: str) -> bool:
    if state["game"] == "pong":
        return False
    body = player["body"]
    target = beside(body[0], move)
    if state["game"] == "maze":
        return _mark(state, target) == "!" and not state["rules"]["slip"]
    tail_leaves = state["rules"].get("tail") == "follow" and len(body) > 2
    return _mark(state, target) not in ".*" and not (tail_leaves and target == tuple(body[-1]))


def _grow(state: Json, player: Json, move: str) -> None:
    head = player["body"][0]
    target = beside(head, move)
    _put(state, target, _mark(state, head))
    _put(state, head, _ARROWS[move])
    player.update(body=[target, *player["body"]], heading=move)


def _play_tron(state: Json, moves: dict[int, str]) -> None:
    movers = [(state["players"][number - 1], move) for number, move in moves.items()]
    targets = [beside(player["body"][0], move) for player, move in movers]
    for (player, move), target in zip(movers, targets):
        if _mark(state, target) == "." and targets.count(target) == 1:
            _grow(state, player, move)
        else:
            _finish(player, "lost")
    survivors = [player for player, _ in movers if player["alive"]]
    if len(state["players"]) == 1:
        state["to_fill"] -= len(survivors)
        if state["to_fill"] == 0:
            _finish(survivors[0], "won")
    elif len(survivors) == 1:
        _finish(survivors[0], "won")
    elif not survivors:
        for player, _ in movers:
            _finish(player, "drawn")


def _play_snake(state: Json, moves: dict[int, str]) -> None:
    snake, move = state["players"][0], moves[1]
    if _is_fatal(state, snake, move):
        return _finish(snake, "lost")
    eats = _mark(state, beside(snake["body"][0], move)) == "*"
    _grow(state, snake, move)
    if eats:
        state.update(apple=None, hunger=0)
        snake["score"] += 1
        if not any("." in row for row in state["board"]):
            _finish(snake, "won")
        return
    tail = snake["body"].pop()
    if _mark(state, tail) != "1":
        _put(state, tail, ".")
    if len(snake["body"]) == 1:
        snake["heading"] = None
    state["hunger"] += 1
    if state["hunger"] >= 20 * state["width"] * state["height"]:
        _finish(snake, "stalled")


def _play_maze(state: Json, moves: dict[int, str]) -> None:
    walker = state["players"][0]
    target = beside(walker["body"][0], moves[1])
    mark = _mark(state, target)
    walker["score"] += int(mark) if mark.isdigit() else 1
    if mark != "#":
        _put(state, walker["body"][0], state["ground"])
        _put(state, target, "1")
        state["ground"], walker["body"] = mark, [target]
    if mark in "*!":
        _finish(walker, "won" if mark == "*" else "lost")
    elif not state["way_out"] or state["tick"] >= max(2 * state["width"] * state["height"], 1000):
        _finish(walker, "stalled")


def _fly(y: int, dy: int, travel: int, room: int) -> tuple[int, int]:
    """The ball's y and dy once it has gone `travel` pixels up and down, between 0 and `room`."""
    along = (y if dy > 0 else room - y) + travel
    if along > room:
        bounces, rest = divmod(along - 1, room)
        along, dy = rest + 1, -dy if bounces % 2 else dy
    return along if dy > 0 else room - along, dy


def _play_pong(state: Json, moves: dict[int, str]) -> None:
    rules, before = state["rules"], state["paddles"]
    size, length, spin = rules["ball-size"], rules["paddle-height"], rules["spin"]
    state["paddles"] = [
        max(0, min(y + _PADDLE_MOVES[moves[n]] * rules["paddle-speed"], state["height"] - length))
        for n, y in enumerate(before, 1)
    ]
    (x, y), (dx, dy) = state["ball"], state["velocity"]
    max_x, max_y, receiver = state["width"] - size, state["height"] - size, int(dx > 0)
    face = max_x - state["margin"] if receiver else state["margin"]
    distance = face - x if receiver else x - face
    if 0 <= distance <= abs(dx):
        impact = _fly(y, dy, abs(dy) * distance // abs(dx), max_y)[0]
        part = impact + size - 1 - (state["paddles"] if distance else before)[receiver]
        if 0 <= part < length + size - 1:
            zone = (2 * part + 1) * (2 * spin + 1) // (2 * (length + size - 1))
            state.update(ball=[face, impact], velocity=[-dx, zone - spin], rally=state["rally"] + 1)
            for player in state["players"] if state["rally"] >= 200 else ():
                _finish(player, "stalled")
            return
    y, dy = _fly(y, dy, abs(dy), max_y)
    state.update(ball=[max(0, min(x + dx, max_x)), y], velocity=[dx, dy])
    if not 0 <= x + dx <= max_x:
        _score_point(state, receiver)


def _score_point(state: Json, loser: int) -> None:
    rules, winner = state["rules"], state["players"][1 - loser]
    winner["score"] += 1
    if winner["score"] >= rules["points"]:
        _finish(winner, "won")
        return _finish(state["players"][loser], "lost")
    max_x, max_y = state["width"] - rules["ball-size"], state["height"] - rules["ball-size"]
    x = state["margin"] + (max_x - 2 * state["margin"]) // 4
    dx = rules["ball-speed"] if loser else -rules["ball-speed"]
    state.update(ball=[x if loser else max_x - x, max_y // 2], velocity=[dx, 0], rally=0)


_GAMES = {"tron": _play_tron, "snake": _play_snake, "maze": _play_maze, "pong": _play_pong}


def _advance(request: Json, given: Mapping[int, Any]) -> Json:
    _check_game(request)
    known = list(_PADDLE_MOVES) if request["game"] == "pong" else list(DIRECTIONS)
    players = [player.copy() for player in request["players"]]
    moves: dict[int, Any] = {n: given.get(n) for n, p in enumerate(players, 1) if p["alive"]}
    if not moves:
        raise ValueError("the game is over; look at `outcome` before you play on")
    for player, move in moves.items():
        if move not in known:
            raise ValueError(
                f"player {player} needs a move ({', '.join(known)}), and has {move!r}; "
                "give after() a move for each player, or use after_turn() for one at a time"
            )
    state = {**request, "tick": request["tick"] + 1, "players": players}
    if "board" in state:
        state["board"] = state["board"].copy()
    _GAMES[state["game"]](state, moves)
    return _with_options(state)


def _with_options(state: Json) -> Json:
    you = state["players"][state["you"] - 1]
    state.update(options=_options(state, you), safe=_safe(state, you))
    return state


# The trace.


def _finite(number: float) -> float | None:
    """Keeps a value within what `explain --json` can print. Anything else earns a warning."""
    try:
        return None if math.isnan(number) else max(-1e9, min(number, 1e9))
    except TypeError:
        return number


def _score(number: float) -> float | None:
    """NaN means that there is no score. Infinity is one."""
    return number if number == number else None


def _best_lines(tree: list[Json]) -> set[int]:
    """The ids of the options, and of the nodes on the best line below each."""
    heirs: dict[int, tuple[int, int]] = {}  # by parent: the claim and the id of its best child
    for node in range(len(tree), 0, -1):
        entry = tree[node - 1]
        parent = tree[entry["parent"] - 1] if entry["parent"] in range(1, node) else entry
        claim = 4 * ("best" in str(entry.get("flags"))) + 2 * (heirs.get(node, (0,))[0] >= 2)
        claim += entry.get("score", entry["own"]) == parent.get("score", parent["own"])
        if parent is not entry and claim >= heirs.get(entry["parent"], (1,))[0]:
            heirs[entry["parent"]] = claim, node
    lines: set[int] = set()
    for option in (node for node, entry in enumerate(tree, 1) if not entry["parent"]):
        while option:
            lines.add(option)
            option = heirs.get(option, (0, 0))[1]
    return lines


def _prune(tree: list[Json]) -> tuple[list[Json], str]:
    """Keeps whole levels from the top, so that every option is shown alike, and the best lines."""
    depths: list[int] = []
    for node, entry in enumerate(tree, 1):
        depths.append(depths[entry["parent"] - 1] + 1 if entry["parent"] in range(1, node) else 1)
    totals = accumulate(count for _, count in sorted(Counter(depths).items()))
    depth = sum(total <= _MAX_NODES for total in totals)
    lines = _best_lines(tree)
    kept = [
        {**entry, "id": node}
        for node, entry in enumerate(tree, 1)
        if depths[node - 1] <= depth or node in lines
    ]
    loss = (
        f"The tree was cut to {len(kept)} of its {len(tree)} nodes: "
        f"those down to depth {depth}, and the best line of each option."
    )
    return kept, loss


def _settled(entry: Json) -> Json:
    """A node with its last values, and no updates."""
    values = dict(entry.get("values") or {})
    for update in entry.get("updates") or ():
        values.update(update.get("values", {}))
    return {**_without(entry, "updates"), **({"values": values} if values else {})}


def _without(entry: Json, part: str) -> Json:
    return {name: value for name, value in entry.items() if name != part}


F = TypeVar("F", bound=Callable)  # type: ignore[type-arg]


def _forgiving(method: F) -> F:
    """A slip in a call that only explains the move earns a warning, and the bot plays on."""

    @wraps(method)
    def call(trace: Trace, /, *arguments: Any, **named: Any) -> Any:
        try:
            return method(trace, *arguments, **named)
        except Exception as error:
            name = method.__name__
            trace._losses.setdefault(name, f"A call of trace.{name}() was left out: {error}.")
            return 0

    return cast(F, call)


_SEARCH_CODE = """
try a move, and search below it
at a leaf: score the position
otherwise: back up a score from below
prune the moves that are left
"""
_TRY, _LEAF, _BACK_UP, _PRUNE = 1, 2, 3, 4


class Node:
    """A move that a search is trying. Set its `score` before the `with` block ends."""

    score = math.nan
    id = 0  # for the calls of a trace that take a node

    def __enter__(self) -> Node:
        return self

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        pass


class _ShownNode(Node):
    def __init__(self, trace: Trace, move: str = "", player: int = 0) -> None:
        self.trace, self.move, self.player = trace, move, player
        self.id = 0 if move else ROOT
        self.children: list[_ShownNode] = []
        self.position: Position | None = None  # from which its children move, if the bot says
        self.best = math.nan  # of its children so far
        self.window = -math.inf, math.inf  # the α and β that the nodes above it justify
        self.has_cut = self.is_bound = False

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        self.trace._line.pop()
        if error is None:
            self.trace._leave(self)


class Trace:
    """Your reasoning, for Plyglass to show. Each call costs little when nobody is watching.

    Shapes take a `layer`, which gets a toggle in the window, and a look: role="danger" (or safe,
    prize, chosen, focus, neutral, ink, player1…, region1…), and solid, outline, hatched, dashed or
    arrow=True. With node=…, a shape explains that node of the tree, and shows only with it.
    """

    def __init__(self, is_watched: bool = True, you: int = 1) -> None:
        self.is_watched = is_watched
        self.nodes = 0  # the positions searched; move() counts them
        self.backup: str | None = None  # "minimax", "max" or "mean"; move() finds the first two
        self._you = you
        self._reply: Json = {}
        self._step: Json = self._reply  # what is drawn belongs to the step begun last
        self._losses: dict[str, str] = {}  # sentences, by what was left out
        self._has_opponent = False
        self._line = [_ShownNode(self)]  # from the root to the node being searched

    def move(self, move: str, player: Position | int | None = None,
             alpha: float | None = None, beta: float | None = None) -> Node:
        """Traces one move of a recursive search. Nest these as the search nests:

            with trace.move(move, board, alpha, beta) as node:
                node.score = value(board.after_turn(move))

        `player` is who moves: a number, or the position in which it is that player's turn. Every
        score is from your own side, whoever moves.
        """
        self.nodes += 1
        if not self.is_watched and len(self._line) > 1:
            return Node()
        parent = self._line[-1]
        if isinstance(player, Position):
            parent.position, player = player, player.turn
        node = _ShownNode(self, move, self._you if player is None else player)
        self._enter(node, alpha, beta)
        self._line.append(node)
        return node

    def cut(self, alpha: float | None = None, beta: float | None = None,
            moves: Iterable[str] | None = None) -> None:
        """Crosses out the moves that the search will not try here.

        If move() was given no position, list this node's `moves`, whether tried or not.
        """
        if self.is_watched:
            self._prune_rest(self._line[-1], alpha, beta, moves)
        else:
            self._line[-1].has_cut = True  # for the option, which is all that is followed

    @property
    def here(self) -> int:
        """The node that the search has reached, as in note("3 − 1", node=trace.here)."""
        return self._line[-1].id

    @contextmanager
    def iteration(self) -> Iterator[None]:
        """One round of iterative deepening. Its search replaces the last, unless it raises."""
        before = self._reply, self._step, self._line
        parts = "tree", "root", "steps", "scores"
        self._reply = self._step = {k: v for k, v in self._reply.items() if k not in parts}
        self._line = [_ShownNode(self)]
        try:
            yield
        except BaseException:
            self._reply, self._step, self._line = before
            raise

    def _search_step(self, line: int, node: _ShownNode, remark: str) -> None:
        if self._now() >= _MAX_STEPS:
            self._losses["steps"] = f"The search has no steps after its first {_MAX_STEPS}."
        elif self.is_watched:
            code = _SEARCH_CODE.strip().splitlines()
            is_ours = self._reply.setdefault("code", code) == code
            option = (self._line[1:] or [node])[0].move or None
            self.step(line if is_ours else None, remark, node=node.id, option=option)

    def _show_window(self, node: _ShownNode, alpha: float | None, beta: float | None) -> None:
        if alpha is not None and beta is not None:
            self.update(node.id, alpha=alpha, beta=beta)

    def _add_child(self, parent: _ShownNode, move: str, player: int, *flags: str) -> int:
        details: Json = {"player": player}
        position = parent.position
        if position and move in position.options_of(player):
            if move not in position.safe_of(player):
                flags += ("fatal",)
            elif isinstance(position, Board):
                details["at"] = beside(position.bodies[player - 1][0], move)
        return self.node(move, parent.id, flags=list(flags), **details)

    @_forgiving
    def _enter(self, node: _ShownNode, alpha: float | None, beta: float | None) -> None:
        parent = self._line[-1]
        parent.children.append(node)
        self._has_opponent |= node.player != self._you
        low, high = parent.window  # max() and min() ignore a NaN that comes second
        is_mine = node.player == self._you
        node.window = (max(low, parent.best), high) if is_mine else (low, min(high, parent.best))
        self._search_step(_TRY, node, f"player {node.player} goes {node.move}")
        node.id = self._add_child(parent, node.move, node.player)
        self._show_window(parent, alpha, beta)
        self._show_window(node, alpha, beta)

    @_forgiving
    def _leave(self, node: _ShownNode) -> None:
        parent = self._line[-1]
        score = node.score = node.score if node.score == node.score else node.best
        self._search_step(_BACK_UP if node.children else _LEAF, node, f"it scores {score:g}")
        low, high = node.window
        node.is_bound = node.has_cut and (score <= low or score >= high)
        self.rescore(node.id, score, *["upper" if score <= low else "lower"] * node.is_bound)
        if not node.children:
            for name in "alpha", "beta":
                self._entry(node.id).get("values", {}).pop(name, None)
        if parent.id == ROOT:
            self.score(node.move, score)
        parent.has_cut |= node.has_cut
        if score == score:
            parent.best = (max if node.player == self._you else min)(score, parent.best)
            if self.backup != "mean":
                self.rescore(parent.id, parent.best)

    @_forgiving
    def _prune_rest(self, node: _ShownNode, alpha: float | None, beta: float | None,
                    moves: Iterable[str] | None) -> None:
        player = node.children[-1].player
        if moves is None and node.position:
            moves = node.position.options_of(player)
        tried = [child.move for child in node.children]
        rest = [move for move in moves or () if move not in tried]
        if rest or moves is None:
            node.has_cut = True
            self._search_step(_PRUNE, node, ", ".join(rest))
        self._show_window(node, alpha, beta)
        for move in rest:
            self._add_child(node, move, player, "pruned")

    @_forgiving
    def _end_search(self, move: str) -> None:
        """The best line is the move played, and then each child that gave its score."""
        options = self._line[0].children
        self._reply["at_most"] = [n.move for n in options if n.is_bound and n.move != move]
        heirs = [node for node in options if node.move == move]
        line = []
        while heirs and self.is_watched:
            node = min(heirs, key=lambda heir: heir.is_bound)
            line.append(self._entry(node.id))
            line[-1]["flags"].append("best")
            heirs = [child for child in node.children if child.score == node.score]
        if self.is_watched:
            self._reply["backup"] = "minimax" if self._has_opponent else "max"
            self._draw_line(line)

    def _draw_line(self, line: list[Json]) -> None:
        board = self._line[0].position
        for player, body in enumerate(board.bodies if isinstance(board, Board) else (), 1):
            cells = [entry["at"] for entry in line if entry["player"] == player and "at" in entry]
            if cells:
                self.path([body[0], *cells], layer="Expected line", role=f"player{player}",
                          dashed=True, arrow=True)

    @_forgiving
    def score(self, move: str, score: float) -> None:
        name = move if isinstance(move, str) else str(move)
        for owner in self._reply, self._step:
            owner.setdefault("scores", {})[name] = _score(score)

    @_forgiving
    def note(self, sentence: str, node: int | None = None) -> None:
        """Why the move was played, or why a node has its score."""
        (self._reply if node is None else self._entry(node))["note"] = sentence

    @_forgiving
    def values(self, **values: float) -> None:
        """Numbers to show, which a breakpoint can name."""
        self._step.setdefault("values", {}).update({k: _finite(v) for k, v in values.items()})

    @_forgiving
    def region(self, cells: Iterable[Cell], option: str | None = None, **look: Any) -> None:
        """Cells in a colour of their own, which `option` takes too."""
        if self.is_watched:
            self._draw(region=list(cells), option=option, **look)

    @_forgiving
    def cells(self, cells: Iterable[Cell], **look: Any) -> None:
        if self.is_watched:
            self._draw(cells=list(cells), **look)

    @_forgiving
    def heat(self, values: Mapping[Cell, float], **look: Any) -> None:
        """Darker for larger values; numbers=True writes them too."""
        if self.is_watched:
            known = [(x, y, _finite(v)) for (x, y), v in values.items() if v == v]
            self._draw(heat=known, **look)

    @_forgiving
    def path(self, points: Iterable[Point], **look: Any) -> None:
        if self.is_watched:
            self._draw(path=list(points), **look)

    @_forgiving
    def label(self, at: Point, text: object, **look: Any) -> None:
        self._draw(label=str(text), at=at, **look)

    @_forgiving
    def zone(self, x: float, y: float, width: float, height: float, **look: Any) -> None:
        """A rectangle; text="…" gives it a caption."""
        self._draw(zone=(x, y, width, height), **look)

    @_forgiving
    def legend(self, layer: str, meaning: str) -> None:
        self._reply.setdefault("layers", {})[layer] = meaning

    @_forgiving
    def code(self, pseudo_code: str) -> None:
        """The lines that step() points at."""
        if self.is_watched:
            self._reply["code"] = pseudo_code.strip("\n").splitlines()

    @_forgiving
    def step(self, line: int | None = None, remark: str | None = None, **details: Any) -> None:
        """Begins a step.

        Details are option, level, node (the one that it is about), focus (a cell), and enqueue and
        dequeue (cells).
        """
        node = details.pop("node", None)
        self._step = {"line": line, "remark": remark, **details}
        if node:
            self._step["node"] = 0 if node == ROOT else node
        if self.is_watched:
            self._reply.setdefault("steps", []).append(self._step)

    @_forgiving
    def node(self, move: str, parent: int = 0, score: float = math.nan, **details: Any) -> int:
        """Adds a node to the search tree, under the root by default, and returns its id.

        Details are at (a cell), player, note, values (a dict of named numbers), and flags, a list
        from fatal, prize, best, dead-end, pruned, upper and lower.
        """
        if not self.is_watched:
            return 0
        tree: list[Json] = self._reply.setdefault("tree", [])
        parent = 0 if parent == ROOT else parent or 0
        entry = {"move": move, "parent": parent, "own": _score(score), "step": self._now()}
        tree.append({**entry, **details})
        return len(tree)

    @_forgiving
    def rescore(self, node: int, score: float, *flags: str) -> None:
        """Gives a node, from this step on, the score that rose from below; and any more flags."""
        entry = self._entry(node)
        if "scored" in entry and entry["scored"] != self._now():
            self._update_at(entry, entry["scored"])["score"] = entry["score"]
        entry.update(score=_score(score), scored=self._now())
        if flags:
            entry["flags"] = [*(entry.get("flags") or ()), *flags]

    @_forgiving
    def update(self, node: int, /, **values: float) -> None:
        """Gives a node named values from this step on, as in update(node, visits=12)."""
        if not (node and self.is_watched):
            return
        entry = self._entry(node)
        is_new = entry.get("step", 0) == self._now()
        owner = entry if is_new else self._update_at(entry, self._now())
        known = {name: _score(value) for name, value in values.items()}
        owner["values"] = {**(owner.get("values") or {}), **known}

    def _update_at(self, entry: Json, step: int) -> Json:
        updates: list[Json] = entry.setdefault("updates", [])
        for update in updates[-2:]:
            if update["step"] == step:
                return update
        updates.append({"step": step})
        return updates[-1]

    def _entry(self, node: int) -> Json:
        if not (node and self.is_watched):
            return {}
        entry: Json = (
            self._reply.setdefault("root", {}) if node == ROOT else self._reply["tree"][node - 1]
        )
        return entry

    def _now(self) -> int:
        return len(self._reply.get("steps", ()))

    def _draw(self, node: int | None = None, **shape: Any) -> None:
        if self.is_watched:
            (self._step if node is None else self._entry(node)).setdefault("draw", []).append(shape)

    @_forgiving
    def _cut_tree(self) -> None:
        self._reply["tree"], self._losses["tree"] = _prune(self._reply["tree"])

    @_forgiving
    def _lighten_tree(self, members: dict[str, str]) -> None:
        """What the nodes hold goes before they do."""
        tree = self._reply["tree"]
        for part in "draw", "updates", "values":
            if _is_too_long(members) and any(part in entry for entry in tree):
                tree = [_settled(e) if part == "updates" else _without(e, part) for e in tree]
                members["tree"] = _dump(tree)
                self._losses[f"tree.{part}"] = f"“{part}” was cut from every node, for its size."

    def reply(self, move: str) -> str:
        """The line to send, less any part that cannot be written or would make it too long."""
        if self._line[0].children:
            self._end_search(move)
        extras = {"nodes": self.nodes, "backup": self.backup, "params": list(_params.values())}
        self._reply.update({part: value for part, value in extras.items() if value})
        if len(self._reply.get("tree", ())) > _MAX_NODES:
            self._cut_tree()
        members = {"move": _dump(move)}
        for part, value in self._reply.items():
            try:
                members[part] = _dump(value)
            except Exception as error:
                self._losses[part] = f"“{part}” was left out: {error}."
        if len(members.get("tree", "")) > _MAX_REPLY_BYTES // 2:
            self._lighten_tree(members)
        for part in "steps", "draw", "tree", "root":
            if _is_too_long(members) and members.pop(part, ""):
                self._losses[part] = f"All of “{part}” was cut, for its size."
        if self._losses:
            members["cut"] = _dump(" ".join(self._losses.values()))
        return "{" + ",".join(f'"{part}":{text}' for part, text in members.items()) + "}"


def _is_too_long(members: dict[str, str]) -> bool:
    return sum(map(len, members.values())) > _MAX_REPLY_BYTES


def _dump(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"), default=_to_json, skipkeys=True)


def _to_json(value: Any) -> Any:
    """Sets, deques and NumPy's numbers. Anything else goes as text, for Plyglass to judge."""
    if isinstance(value, Iterable):
        return list(value)
    return float(value) if hasattr(value, "__float__") else str(value)


def _debug_in_terminal() -> None:
    import pdb

    debugger = pdb.Pdb(stdin=open("/dev/tty"), stdout=open("/dev/tty", "w"))
    debugger.set_trace(sys._getframe(1))


def play(kind: type[P], decide: Callable[[P, Trace], str],
         on_end: Callable[[str, int], object] | None = None) -> None:
    """Answers each position with decide(), until the input closes.

    When a game ends, on_end() is given your outcome, such as "won", and your score.
    """
    # Only replies keep the real standard output, so no print(), even in C, can be taken for one.
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    sys.stdout.flush()
    sys.stdout = sys.stderr
    if not os.environ.get("PYTHONBREAKPOINT"):
        sys.breakpointhook = _debug_in_terminal

    for line in sys.stdin:
        request = json.loads(line)
        if on_end and request.get("end"):
            on_end(request["outcome"], request["score"])
            continue
        trace = Trace(request["draw"], request["you"])
        move = decide(kind(request), trace)
        if not isinstance(move, str):
            raise TypeError(f"decide() returned {move!r}; return a move, such as 'up'")
        if on_end:
            trace._reply["tell_end"] = True
        sys.stderr.flush()
        print(trace.reply(move), file=replies, flush=True)


# Scenarios, for tests.


class ScenarioError(ValueError):
    """The file is not a scenario that load() can read."""


class Expectation(NamedTuple):
    """What a scenario asks of the next decision."""

    kind: str  # "move", "avoid" or "score"
    moves: list[str]
    score: float | None
    text: str

    def is_met(self, move: str, scores: Mapping[str, float | None]) -> bool:
        if self.score is None:
            return (move in self.moves) == (self.kind == "move")
        given = scores.get(self.moves[0])
        return given is not None and abs(given - self.score) <= 0.05 + 1e-9


class Scenario(NamedTuple):
    position: Any  # a Board, a Maze or a Court
    expectations: list[Expectation]

    def check(self, decide: Callable[[Any, Trace], str]) -> None:
        """Asks decide() for its move, and raises AssertionError unless it does as expected."""
        if not self.expectations:
            raise ScenarioError("it expects no move or score; run it with plyglass-cli check")
        position = self.position
        if position.outcome:
            raise AssertionError(f"there is no move to make, since the game is {position.outcome}")
        trace = Trace(False, position.you)
        fatal = {move: 0 for move in position.options if move not in position.safe}
        move = decide(position, trace)
        if not isinstance(move, str) or move.lower() not in {*DIRECTIONS, *position.options}:
            raise AssertionError(f"decide() returned {move!r}; return a move, such as 'up'")
        scores = {**trace._reply.get("scores", {}), **fatal}
        for wanted in self.expectations:
            if not wanted.is_met(move.lower(), scores):
                raise AssertionError(
                    f"expected “{wanted.text}”, but it played {move}, with the scores {scores}"
                )


_RULES: dict[str, Json] = {
    "tron": {},
    "snake": {"tail": "follow", "apples": "random", "start": "corner"},
    "maze": {"slip": 0.0},
    "pong": {"points": 5, "ball-size": 4, "paddle-height": 24, "paddle-speed": 1, "ball-speed": 1,
             "spin": 1},
}
_RULE_WORDS = {"tail": "follow solid", "apples": "random safe", "start": "corner random"}
_MARKS = {"tron": ".#^>v<1234", "snake": ".#^>v<1*", "maze": ".#123456789*!"}
_BRANCH_KEYS = """branch parent from seed seeded player earlier memory moves memories efforts output
    failure bookmark apples serves""".split()
_OTHER_KEYS = """game title note name expect break seat showing cursor rules size players tick
    points ended board heading hunger ground ball velocity paddle rally weight hidden
    """.split() + ["to fill"]


class _Fields:
    """The lines of a scenario, without those of its branches."""

    def __init__(self, text: str) -> None:
        self.lines: list[tuple[str, int, str]] = []  # the key, its player and the value
        self.rows: list[str] = []
        key, is_branch = "", False
        for number, line in enumerate(text.lower().split("\n"), 1):
            line = " ".join(line.split())
            if not line or line.startswith("//") or re.fullmatch("plyglass [123]", line):
                continue
            field = re.fullmatch(r"([a-z ]+?) ?(\d*) ?: ?(.*)", line)
            if not field and key == "board":
                self.rows.append(line.replace(" ", ""))
                continue
            if not field or field[1] not in _BRANCH_KEYS + _OTHER_KEYS:
                raise ValueError(f"line {number}, “{line[:40]}”, has no key that this kit knows")
            key = field[1]
            is_branch |= key == "branch"
            if not (is_branch and key in _BRANCH_KEYS):
                self.lines.append((key, int(field[2] or 1), field[3]))

    def get(self, key: str, default: str = "", player: int = 1) -> str:
        """The values of a key that repeats are joined."""
        return " ".join(value for *name, value in self.lines if name == [key, player]) or default

    def numbers(self, key: str, *defaults: int, player: int = 1) -> list[int]:
        text = self.get(key, player=player)
        words = re.split(" ?[,x×] ?| ", text)
        is_right = all(re.fullmatch(r"[-+]?\d+", word) for word in words)
        if text and not (is_right and len(words) == len(defaults or words)):
            raise ValueError(f"“{key}: {text}” does not have the numbers that it needs")
        return list(map(int, words) if text else defaults)


def _read_rules(game: str, text: str) -> Json:
    rules = _RULES[game].copy()
    for rule in re.sub(" ?= ?", "=", text).replace(",", " ").split():
        name, _, value = rule.partition("=")
        if name not in rules or value not in _RULE_WORDS.get(name, value).split():
            raise ValueError(f"{game} has no rule “{rule}”")
        rules[name] = type(rules[name])(value)
    return rules


def _read_body(state: Json, head: Cell) -> Json:
    """Walks from the head to the tail, each time to the neighbour that points here."""
    body, moves = [head], []
    for x, y in body:
        for move, (dx, dy) in DIRECTIONS.items():
            if _mark(state, (x - dx, y - dy)) == _ARROWS[move]:
                if body[-1] != (x, y):
                    raise ValueError(f"two pieces point to {x},{y}; a body has no fork")
                body.append((x - dx, y - dy))
                moves.append(move)
    return {"alive": True, "score": 0, "heading": moves[0] if moves else None, "body": body}


def _reach(state: Json, marks: str) -> list[str]:
    """The marks of the cells that player 1 can reach, by way of these marks."""
    queue = state["players"][0]["body"][:1]
    seen = set(queue)
    for cell in queue:
        for onward in (beside(cell, move) for move in DIRECTIONS):
            if onward not in seen and _mark(state, onward) in marks:
                seen.add(onward)
                queue.append(onward)
    return [_mark(state, cell) for cell in queue[1:]]


def _read_board(state: Json, fields: _Fields) -> None:
    game, rows, marks = state["game"], fields.rows, "".join(fields.rows)
    if set(marks) - set(_MARKS[game]) or len(set(map(len, rows))) > 1:
        raise ValueError(f"the board needs rows of one length, made of {' '.join(_MARKS[game])}")
    heads = sorted(mark for mark in marks if mark in ("1" if game == "maze" else "1234"))
    if not heads or heads != list("1234"[:len(heads)]):
        raise ValueError("the board needs one head for each player, numbered from 1")
    width = len(rows[0])
    state.update(board=rows, width=width, height=len(rows))
    cells = {mark: (i % width, i // width) for i, mark in enumerate(marks)}
    players = state["players"] = [_read_body(state, cells[head]) for head in heads]
    if sum(len(p["body"]) - 1 for p in players) != sum(map(marks.count, "^>v<")):
        raise ValueError("a piece leads to no head; each of ^ > v < points to the next piece")
    for number, player in enumerate(players, 1):
        player["heading"] = player["heading"] or fields.get("heading", player=number) or None
        if player["heading"] not in _OPTIONS:
            raise ValueError(f"“{player['heading']}” is not a heading")
    if game == "snake":
        state.update(apple=cells.get("*"), hunger=fields.numbers("hunger", 0)[0])
    elif game == "maze":
        state["ground"] = fields.get("ground", ".")
        state["way_out"] = "*" in _reach(state, ".23456789*")
        if state["ground"] in "*!":
            _finish(players[0], "won" if state["ground"] == "*" else "lost")
    elif len(players) == 1:
        state["to_fill"] = fields.numbers("to fill", len(_reach(state, ".")))[0]
        if state["to_fill"] == 0:
            _finish(players[0], "won")


def _read_court(state: Json, fields: _Fields) -> None:
    width, height = fields.numbers("size", 160, 192)
    size, length = state["rules"]["ball-size"], state["rules"]["paddle-height"]
    state.update(
        width=width, height=height, margin=8, rally=fields.numbers("rally", 0)[0],
        ball=fields.numbers("ball", (width - size) // 2, (height - size) // 2),
        velocity=fields.numbers("velocity", state["rules"]["ball-speed"], 0),
        paddles=[fields.numbers("paddle", (height - length) // 2, player=n)[0] for n in (1, 2)],
        players=[{"alive": True, "score": 0} for _ in range(2)],
    )
    if state["velocity"][0] == 0:
        raise ValueError("this ball would never reach a paddle; give it a dx other than 0")


def _left_to_chance(what: str) -> ValueError:
    return ValueError(f"{what} is left to chance, which only Plyglass can draw; "
                      "write it in the file, or run this test with plyglass-cli check")


def _read_start(fields: _Fields, you: int) -> Json:
    game = fields.get("game")
    if game not in _RULES:
        raise ValueError(f"it needs a line such as “game: tron”, with one of {', '.join(_RULES)}")
    if not (fields.get("ball") or fields.get("velocity") if game == "pong" else fields.rows):
        raise _left_to_chance("the first serve" if game == "pong" else "the board")
    state: Json = {"game": game, "tick": fields.numbers("tick", 0)[0], "you": you, "draw": False}
    state["rules"] = _read_rules(game, fields.get("rules"))
    (_read_court if game == "pong" else _read_board)(state, fields)
    if not 1 <= you <= len(state["players"]):
        raise ValueError(f"there is no player {you}")
    for number, player in enumerate(state["players"], 1):
        player["score"] = fields.numbers("points", 0, player=number)[0]
        for outcome in fields.get("ended", player=number).split()[:1]:
            _finish(player, outcome)
    return state


def _read_moves(text: str) -> Iterator[str]:
    names = {move[0]: move for move in (*DIRECTIONS, "stay")}
    if not re.fullmatch(r"(\d*[urdls])*", text.replace(" ", "")):
        raise ValueError(f"“{text[:40]}” is not a list of moves, such as 3R2D")
    runs = re.findall(r"(\d*)([urdls])", text.replace(" ", ""))
    return chain.from_iterable(repeat(names[letter], int(count or 1)) for count, letter in runs)


def _drop_apple(state: Json, apple: Cell | None) -> None:
    if not apple or _mark(state, apple) != ".":
        raise _left_to_chance(f"the apple at tick {state['tick']}")
    state["apple"] = apple
    _put(state, apple, "*")


def _replay(state: Json, fields: _Fields) -> Json:
    """Plays the main line, with the apples or serves that the file gives."""
    numbers = iter(fields.numbers("apples") + fields.numbers("serves"))
    draws = zip(numbers, numbers)
    players = range(1, len(state["players"]) + 1)
    scripts = {n: _read_moves(fields.get("moves", player=n)) for n in players}
    while True:
        if state["game"] == "snake" and not state["apple"] and state["players"][0]["alive"]:
            _drop_apple(state, next(draws, None))
        moves = {n: next(script, None) for n, script in scripts.items()}
        if not any(moves.values()):
            return state
        if state["rules"].get("slip"):
            raise _left_to_chance("whether a move slips")
        if any(state["players"][n - 1]["alive"] != bool(moves[n]) for n in players):
            raise ValueError(f"at tick {state['tick']}, the moves are not one for each player")
        scores = [player["score"] for player in state["players"]]
        state = _advance(state, moves)
        has_scored = scores != [player["score"] for player in state["players"]]
        if state["game"] == "pong" and has_scored and state["players"][0]["alive"]:
            serve = next(draws, None)
            if not serve:
                raise _left_to_chance(f"the serve at tick {state['tick']}")
            state["ball"][1], state["velocity"][1] = serve


def _request_seed(seed: int, tick: int, you: int) -> int:
    """By SplitMix64, as in Plyglass, so that pick() breaks a tie as it would there."""
    for salt in 0, tick << 8 | you - 1, 0:
        seed = ((seed ^ salt) + 0x9E3779B97F4A7C15) % 2**64
        seed = (seed ^ seed >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        seed = (seed ^ seed >> 27) * 0x94D049BB133111EB % 2**64
        seed ^= seed >> 31
    return seed >> 33


def _read_expectations(fields: _Fields, you: int) -> Iterator[Expectation]:
    move = "(?:up|right|down|left|stay)"
    for text in (text for *name, text in fields.lines if name == ["expect", you]):
        kind, *words = text.split() or [""]
        if re.fullmatch(f"(move|avoid) {move}( or {move})*", text):
            yield Expectation(kind, words[::2], None, text)
        elif re.fullmatch(rf"score {move} \S+", text):
            yield Expectation(kind, words[:1], float(words[1].replace("−", "-")), text)
        elif kind not in "survive eat win lose draw return miss nodes cost behaves".split():
            raise ValueError(f"“{text}” is not an expectation, such as “move left or up”")


def load(path: str | os.PathLike[str], player: int | None = None, **params: Any) -> Scenario:
    """Reads a scenario for a test, as in load("tests/trap.scenario").check(decide).

    The position is the one after any recorded moves. It is seen by `player`, or else by the one
    that the first expectation is about. `params` are values for the bot's parameters.
    """
    try:
        with open(path, encoding="utf-8-sig") as file:
            fields = _Fields(file.read())
        tested = [number for key, number, _ in fields.lines if key == "expect"]
        you = player or (tested or fields.numbers("seat", 1))[0]
        state = _with_options(_replay(_read_start(fields, you), fields))
        state["seed"] = _request_seed(fields.numbers("seed", 1)[0], state["tick"], you)
        kind = {"maze": Maze, "pong": Court}.get(state["game"], Board)
        return Scenario(kind({**state, "params": params}), list(_read_expectations(fields, you)))
    except UnicodeError:
        raise ScenarioError(f"{path}: it is not UTF-8; save it in that encoding") from None
    except ValueError as error:
        raise ScenarioError(f"{path}: {error}") from None
