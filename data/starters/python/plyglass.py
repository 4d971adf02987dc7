"""All that a Python bot needs to play in Plyglass and show its reasoning.

    from plyglass import Board, Trace, play

    def decide(board: Board, trace: Trace) -> str:
        return board.safe[0] if board.safe else "up"

    play(Board, decide)  # or Maze, or Court for Pong

print() goes to the tick's log. With the timeout off, breakpoint() opens pdb in the terminal.
"""

from __future__ import annotations

import json
import math
import os
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import wraps
from itertools import accumulate
from typing import Any, Dict, Tuple, TypeVar, cast

Cell = Tuple[int, int]
Point = Tuple[float, float]
Json = Dict[str, Any]

DIRECTIONS = {"up": (0, -1), "right": (1, 0), "down": (0, 1), "left": (-1, 0)}
ROOT = -1  # of the search tree. Node 0 is one that is not shown, so calls about it do nothing.

# Writing more than this would take a move's time. Plyglass keeps 4 MiB of a reply in any case.
_MAX_NODES = 50_000
_MAX_REPLY_BYTES = 32 * 1024 * 1024


def beside(cell: Cell, move: str) -> Cell:
    """The cell that a move leads to. It may be off the board."""
    dx, dy = DIRECTIONS[move]
    return cell[0] + dx, cell[1] + dy


class Position:
    """What every game tells a bot."""

    def __init__(self, request: Json) -> None:
        self.request = request
        self.tick: int = request["tick"]
        self.you: int = request["you"]  # 1 for the first player
        self.width: int = request["width"]
        self.height: int = request["height"]
        self.rules: Json = request["rules"]
        self.options: list[str] = request["options"]  # on a grid: straight, left turn, right turn
        self.safe: list[str] = request["safe"]  # the options that are not fatal at once

    def pick(self, moves: Sequence[str]) -> str:
        """One of the moves at random, yet the same whenever this position is asked again."""
        seed: int = self.request["seed"]
        return moves[seed * len(moves) >> 31]


class Board(Position):
    """Tron or Snake. A cell is (x, y), from (0, 0) at the top left."""

    def __init__(self, request: Json) -> None:
        super().__init__(request)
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
        self.ball: Cell = (request["ball"][0], request["ball"][1])
        self.velocity: Cell = (request["velocity"][0], request["velocity"][1])
        self.paddles: list[int] = request["paddles"]
        self.paddle = self.paddles[self.you - 1]
        self.margin: int = request["margin"]  # from each side to its paddle's face
        self.ball_size: int = self.rules["ball-size"]
        self.paddle_height: int = self.rules["paddle-height"]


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


class Trace:
    """Your reasoning, for Plyglass to show. Each call costs little when nobody is watching.

    Shapes take a `layer`, which gets a toggle in the window, and a look: role="danger" (or safe,
    prize, chosen, focus, neutral, ink, player1…, region1…), and solid, outline, hatched, dashed or
    arrow=True. With node=…, a shape explains that node of the tree, and shows only with it.
    """

    def __init__(self, is_watched: bool = True) -> None:
        self.is_watched = is_watched
        self._reply: Json = {}
        self._step: Json = self._reply  # what is drawn belongs to the step begun last
        self._losses: dict[str, str] = {}  # sentences, by what was left out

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


P = TypeVar("P", bound=Position)


def play(kind: type[P], decide: Callable[[P, Trace], str]) -> None:
    """Answers each position with decide(), until the input closes."""
    # Only replies keep the real standard output, so no print(), even in C, can be taken for one.
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    sys.stdout.flush()
    sys.stdout = sys.stderr
    if not os.environ.get("PYTHONBREAKPOINT"):
        sys.breakpointhook = _debug_in_terminal

    for line in sys.stdin:
        request = json.loads(line)
        trace = Trace(request["draw"])
        move = decide(kind(request), trace)
        if not isinstance(move, str):
            raise TypeError(f"decide() returned {move!r}; return a move, such as 'up'")
        sys.stderr.flush()
        print(trace.reply(move), file=replies, flush=True)
