"""The three kits against the engine: their rules, their searches, and Python's load()."""

import json
import os
import random
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import tap
from harness import CLI, ROOMS, SOURCE, CliTest

STARTERS = SOURCE / "data/starters"
sys.dont_write_bytecode = True
sys.path.insert(0, str(STARTERS / "python"))
import plyglass  # noqa: E402

PYTHON = shlex.join([sys.executable, "-S"])
PATIENT = ("--timeout", "60000")
CC = ["cc", "-std=c99", "-Wall", "-Wextra", "-pedantic", "-Werror"]
LANGUAGES = {"python": ("py", f"{PYTHON} bot.py"), "javascript": ("cjs", "node bot.cjs"),
             "c": ("c", "./bot")}
# Raise it for a longer search for differences.
ROUNDS = int(os.environ.get("PLYGLASS_KIT_ROUNDS", "1"))

# Notes each request, and plays at random: seldom a fatal move, unless it is told to be careful.
SPY = """\
import json, random, sys
for line in sys.stdin:
    request = json.loads(line)
    rng = random.Random(request["seed"])
    moves = request["safe"] or request["options"]
    if request["game"] != "pong" and sys.argv[1] != "careful" and rng.random() < 0.04:
        moves = ["up", "right", "down", "left"]
    move = rng.choice(moves)
    with open("spied", "a") as file:
        file.write(json.dumps([line, move]) + "\\n")
    print(move, flush=True)
"""


def spy_on(text, *words, careful=False):
    """Plays a scenario on. Gives the request and move of each player in each tick, and the end."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "spy.py").write_text(SPY)
        (folder / "spied").touch()

        def run(*more):
            return json.loads(subprocess.check_output(
                [CLI, "run", "-", "--json", *more], cwd=folder, input=text, text=True))

        spy = f"{PYTHON} spy.py {'careful' if careful else 'rash'}"
        seats = [f"--bot={n + 1}={spy}" for n in range(len(run("--ticks=0")["players"]))]
        end = run(*seats, *PATIENT, *words)
        ticks = {}
        for line, move in map(json.loads, (folder / "spied").read_text().splitlines()):
            request = json.loads(line)
            ticks.setdefault(request["tick"], {})[request["you"]] = line, request, move
        return list(ticks.values()), end


def random_board(rng, width, height, marks, pieces):
    cells = rng.choices(marks, k=width * height)
    for piece, place in zip(pieces, rng.sample(range(len(cells)), len(pieces))):
        cells[place] = piece
    return "board:\n" + "".join("".join(cells[y * width:][:width]) + "\n" for y in range(height))


def random_games(rng):
    for pieces in "1", "12", "12", "123", "1234", "1234":
        yield "game: tron\n" + random_board(rng, 5, 4, "......#", pieces)
    for tail in "follow", "solid":
        yield f"game: snake\nrules: tail={tail} apples=safe\nsize: 4x3\n"
        yield f"game: snake\nrules: tail={tail}\n" + random_board(rng, 3, 3, "......#", "1*")
    for slip in 0, 0, 0.3:
        yield f"game: maze\nrules: slip={slip}\n" + random_board(rng, 5, 4, "....29##!", "1*")
    for _ in range(3):
        rules = {"ball-size": 5, "paddle-height": 30, "paddle-speed": 6, "ball-speed": 9, "spin": 9}
        rules = " ".join(f"{name}={rng.randint(1, most)}" for name, most in rules.items())
        yield f"game: pong\nsize: {rng.randint(32, 45)}x33\nrules: points=3 {rules}\n"


# The endings that chance seldom brings.
RARE_GAMES = [
    "game: tron\nboard:\n1 . 2\n",
    "game: tron\nboard:\n1 . 2 # 3 . .\n",
    "game: tron\nboard:\n1 . . # .\n",
    "game: tron\nboard:\n. . 1 . .\n",
    "game: snake\nboard:\n> v\n* 1\n",
    "game: snake\nhunger: 155\nboard:\n> v # .\n^ 1 # *\n",
    "game: maze\nboard:\n1 3 # *\n",
    "game: maze\nboard:\n* ! .\n! 1 !\n. ! .\n",
    "game: maze\ntick: 997\nboard:\n1 2 3 4 5 6 *\n",
    "game: pong\nsize: 32x32\nrules: paddle-height=32 ball-speed=7\nball: 9,9\nrally: 197\n",
    "game: pong\nsize: 40x32\nrules: points=1 paddle-height=4\nball: 8,14\nvelocity: -3,100\n",
]


def summary(request):
    """What the engine says of a position, in the words that each kit's reporter prints."""
    players = request["players"]
    words = [request["tick"], *(player["score"] for player in players)]
    if request["game"] == "pong":
        words += [*request["ball"], *request["velocity"], *request["paddles"], request["rally"]]
    else:
        words += ["".join(request["board"]), request.get("hunger", 0), request.get("ground", ".")]
        for player in players:
            words += [*player["body"][0], *player["body"][-1], len(player["body"])]
    return " ".join(map(str, words))


def is_left_to_chance(before, move, after):
    if before["game"] == "maze":
        start, end = (tuple(r["players"][0]["body"][0]) for r in (before, after))
        return before["rules"]["slip"] > 0 and end != plyglass.beside(start, move)
    return [p["score"] for p in before["players"]] != [p["score"] for p in after["players"]]


def cases_of(text, careful):
    """A request, the moves of up to three ticks, and what the engine then said, line by line."""
    ticks, end = spy_on(text, "--ticks=150", careful=careful)
    count = len(end["players"])
    outcomes = [player["outcome"] for player in end["players"]]
    for start, seats in enumerate(ticks):
        line, before, _ = seats[max(seats)]
        moves = []
        for now in range(start, min(start + 3, len(ticks))):
            played = {n: move for n, (_, _, move) in ticks[now].items()}
            moves.append([played.get(n, "up") for n in range(1, count + 1)])
            if now + 1 == len(ticks):
                if not before["rules"].get("slip"):
                    yield line, moves[:], {1: " ".join(outcomes)}
                break
            then = ticks[now + 1]
            after = then[max(then)][1]
            if is_left_to_chance(before, moves[-1][0], after):
                if before["game"] == "snake":
                    yield line, moves[:], {0: summary(after).replace("*", ".")}
                break
            options = [" ".join([*then[n][1]["options"], "/", *then[n][1]["safe"]])
                       if n in then else "/" for n in range(1, count + 1)]
            alive = ["running" if n in then else "lost" for n in range(1, count + 1)]
            yield line, moves[:], {0: summary(after), 1: " ".join(alive), 2: " ".join(options)}
            before = after


# Each reads a request and a line of moves, plays them, and prints three lines.
REPORT_IN_JAVASCRIPT = """
const { after, optionsOf, outcomeOf, safeOf } = require("./plyglass.cjs");
const lines = require("fs").readFileSync(0, "utf8").trim().split("\\n");
for (let i = 0; i < lines.length; i += 2) {
  const start = JSON.parse(lines[i]);
  const p = JSON.parse(lines[i + 1]).reduce((position, moves) => after(position, moves), start);
  if (JSON.stringify(start) !== JSON.stringify(JSON.parse(lines[i]))) throw new Error("changed");
  const each = (say) => p.players.map((_, seat) => say(seat + 1)).join(" ");
  console.log(JSON.stringify(p));
  console.log(each((n) => outcomeOf(p, n) || "running"));
  console.log(each((n) => [...optionsOf(p, n), "/", ...safeOf(p, n)].join(" ")));
}
"""
REPORT_IN_C = r"""
#include "plyglass.h"
static void print_moves(PlyMoves moves) {
  for (int i = 0; i < moves.count; i++)
    printf(" %s", move_name(moves.items[i]));
}
static void report(const PlyPosition *p) {
  const PlyPlayer *players = p->players;
  printf("%d", p->tick);
  for (int n = 1; n <= p->n_players; n++)
    printf(" %d", players[n].score);
  if (p->game == PLY_PONG)
    printf(" %d %d %d %d %d %d %d", p->ball.x, p->ball.y, p->velocity.x, p->velocity.y,
           players[1].paddle, players[2].paddle, p->rally);
  else
    printf(" %.*s %d %c", p->width * p->height, p->cells, p->hunger, p->ground ? p->ground : '.');
  for (int n = 1; n <= p->n_players && p->game != PLY_PONG; n++)
    printf(" %d %d %d %d %d", players[n].head.x, players[n].head.y, players[n].tail.x,
           players[n].tail.y, players[n].length);
  printf("\n");
  for (int n = 1; n <= p->n_players; n++)
    printf(" %s", (char *[]){"running", "won", "lost", "drawn", "stalled"}[players[n].outcome]);
  printf("\n");
  for (int n = 1; n <= p->n_players; n++) {
    print_moves(ply_options(p, n));
    printf(" /");
    print_moves(ply_safe(p, n));
  }
  printf("\n");
}
int main(void) {
  for (const char *line; (line = read_request());) {
    PlyPosition *position = ply_read(line);
    int moves[PLY_MAX_PLAYERS], count = 0;
    for (const char *at = read_request(); *at; at++) {
      for (int move = UP; move <= PLY_STAY; move++)
        if (*at == '"' && ply_is_word(at, move_name(move)))
          moves[count++] = move;
      if (count == position->n_players) {
        PlyPosition *next = ply_after(position, moves);
        free(position);
        position = next;
        count = 0;
      }
    }
    report(position);
    free(position);
  }
}
"""


def needs(tool):
    return unittest.skipUnless(shutil.which(tool), f"{tool} is not installed")


class Rules(CliTest):
    @classmethod
    def setUpClass(cls):
        rng = random.Random(15)
        games = [(f"{text}seed: {rng.randrange(10**6)}\n", False)
                 for _ in range(ROUNDS) for text in random_games(rng)]
        games += [(text, True) for text in RARE_GAMES]
        cls.cases = [case for game in games for case in cases_of(*game)]

    def compare(self, reports):
        self.assertEqual(len(reports), len(self.cases))
        for (line, moves, expected), report in zip(self.cases, reports):
            found = {part: report[part].strip() for part in expected}
            self.assertEqual(found, expected, f"{line}{moves}")

    def reports_of(self, *command):
        text = "".join(line + json.dumps(moves) + "\n" for line, moves, _ in self.cases)
        lines = subprocess.check_output(command, cwd=self.folder, input=text, text=True).split("\n")
        return [lines[i:i + 3] for i in range(0, len(lines) - 1, 3)]

    def test_the_games_end_in_every_way(self):
        endings = {(json.loads(line)["game"], outcome) for line, _, expected in self.cases
                   for outcome in expected.get(1, "").split()}
        ways = {"tron": "drawn", "snake": "stalled", "maze": "stalled", "pong": "stalled"}
        self.assertEqual(endings, {(game, outcome) for game, way in ways.items()
                                   for outcome in ("running", "won", "lost", way)})

    def test_python(self):
        reports = []
        for line, ticks, _ in self.cases:
            request = json.loads(line)
            kind = {"maze": plyglass.Maze, "pong": plyglass.Court}.get(request["game"])
            position = (kind or plyglass.Board)(request)
            for moves in ticks:
                position = position.after(moves)
            self.assertEqual(request, json.loads(line))
            players = range(1, len(request["players"]) + 1)
            self.assertEqual((position.options, position.safe, position.outcome),
                             tuple(ask(position.you) for ask in (
                                 position.options_of, position.safe_of, position.outcome_of)))
            reports.append([
                summary(position.request),
                " ".join(position.outcome_of(n) or "running" for n in players),
                " ".join(" ".join([*position.options_of(n), "/", *position.safe_of(n)])
                         for n in players)])
        self.compare(reports)

    @needs("node")
    def test_javascript(self):
        shutil.copy(STARTERS / "javascript/plyglass.cjs", self.folder)
        reports = self.reports_of("node", self.write("report.cjs", REPORT_IN_JAVASCRIPT))
        self.compare([[summary(json.loads(position)), *rest] for position, *rest in reports])

    @needs("cc")
    def test_c(self):
        subprocess.run([*CC, f"-I{STARTERS / 'c'}", "-o", "report",
                        self.write("report.c", REPORT_IN_C)], cwd=self.folder, check=True)
        self.compare(self.reports_of("./report"))

    @needs("node")
    @needs("cc")
    def test_a_serve_is_the_one_that_the_engine_is_told_to_make_level(self):
        self.cases = []
        for velocity, x in ("-5,1", 2), ("5,1", 34):
            start = f"game: pong\nsize: 41x34\nball: {x},3\nvelocity: {velocity}\nserves: 15,0\n"
            (first, second), _ = spy_on(start, "--ticks=2")
            self.assertEqual(sum(player["score"] for player in second[1][1]["players"]), 1)
            moves = [[first[1][2], first[2][2]]]
            self.cases.append((first[1][0], moves, {0: summary(second[1][1])}))
        self.test_python()
        self.test_javascript()
        self.test_c()


class BotTest(CliTest):
    def build(self, language):
        """The command of the bot that is in the folder."""
        if not shutil.which({"python": sys.executable, "c": "cc", "javascript": "node"}[language]):
            self.skipTest(f"{language} is not installed")
        if language == "c":
            subprocess.run([*CC, "-o", "bot", "bot.c"], cwd=self.folder, check=True)
        return LANGUAGES[language][1]

    def explain(self, command, scenario, *words):
        return self.json("explain", "-", f"--bot={command}", *PATIENT, *words, stdin=scenario)


OPEN_BOARD = "game: tron\nsize: 6x6\n"


def outline(found):
    return [(node["parent"], node["move"], node["player"], node["score"],
             sorted(node.get("flags", []))) for node in found["tree"]]


class Search(BotTest):
    def start(self, language, old="", new=""):
        self.cli("new-bot", "tron", "--kind", "search", "--language", language, ".")
        name = f"bot.{LANGUAGES[language][0]}"
        self.assertIn(old, self.read(name))
        self.write(name, self.read(name).replace(old, new))
        return self.build(language)

    def check_language(self, language):
        bot = self.start(language)
        self.assertIn("--with alpha-beta\n", self.read("README.md"))
        self.assertIn("3 passed", self.cli("check", "tests", "--bot", bot, *PATIENT).stdout)
        for players, seat, depth in (2, 1, 3), (1, 1, 3), (3, 2, 2), (4, 4, 1):
            game = f"{OPEN_BOARD}players: {players}\nseat: {seat}\n"
            agent, seated = f"alpha-beta depth={depth}", f"{seat}={bot}"
            given = ("--seat", str(seat), "--set", f"{seat}=depth={depth}")
            found = self.explain(seated, game, *given)
            wanted = self.json("explain", "-", f"--player={seat}={agent}", *given[:2], stdin=game)
            self.assertEqual(outline(found), outline(wanted))
            for key in "move", "options", "nodes", "warnings":
                self.assertEqual(found[key], wanted[key], key)
            self.assertEqual(found["audit"], [])
        played = self.json("diff", "--game", "tron", "--size", "8x7", "--bot", bot, *PATIENT,
                           "--with", "alpha-beta", "--ties")
        self.assertGreater(played["compared"], 5)

        self.cli("run", "-", "--bot", bot, *PATIENT, "--ticks", "1", "-o", "game",
                 stdin="game: tron\nboard:\n1 . . # 2\n# # # # .\n")
        self.assertRegex(self.read("game"), r'"path":\[\[0,0\],\[1,0\],\[2,0\]\],"layer":"Expected')

        # Two moves down the first line, with nothing scored yet; and then its first leaf.
        early, later = (self.explain(bot, OPEN_BOARD, "--step", step)["step"] for step in "25")
        self.assertEqual([node["score"] for node in early["tree"]], [None] * 3)
        self.assertEqual((later["code"], later["node"]), ("at a leaf: score the position", 4))

    def test_python_searches_as_the_agent_does(self):
        self.check_language("python")

    def test_javascript_searches_as_the_agent_does(self):
        self.check_language("javascript")

    def test_c_searches_as_the_agent_does(self):
        self.check_language("c")

    def problems(self, old, new):
        found = self.explain(self.start("python", old, new), OPEN_BOARD)
        return {finding["problem"] for finding in found["audit"]}

    def test_the_audit_finds_a_wrong_sign(self):
        self.assertIn("wrong-backup", self.problems("= min_value(", "= -min_value("))

    def test_the_diagnosis_names_a_wrong_sign(self):
        for old, new in ("= min_", "= -min_"), ("return node.score", "return -node.score"):
            with self.subTest(new), tempfile.TemporaryDirectory() as folder:
                self.cli("new-bot", "tron", "--kind", "search", folder)
                bot = Path(folder, "bot.py")
                bot.write_text(bot.read_text().replace(old, new))
                found = self.json("diagnose", "--game", "tron", "--bot", f"python3 {bot}", "--as",
                                  "alpha-beta", "--timeout", "0", status=1)
                self.assertEqual(found["cause"], "sign-flipped")

    def test_the_audit_finds_a_wrong_cut(self):
        self.assertIn("unsound-cut", self.problems("alpha >= beta", "alpha <= beta"))

    def test_only_tron_has_one(self):
        self.refused("no searching starter for Snake", "new-bot", "snake", "--kind", "search", "x")
        self.refused("did you mean search", "new-bot", "tron", "--kind", "serch", "x")
        self.assertEqual(os.listdir(self.folder), [])


class Tracing(unittest.TestCase):
    """The tree of Russell and Norvig's figure of alpha-beta, with no game behind it."""

    LEAVES = {"up": (3, 12, 8), "left": (2, 4, 6), "right": (14, 5, 2)}

    def search(self, trace):
        alpha = -99
        for move, leaves in self.LEAVES.items():
            with trace.move(move) as node:
                node.score = 99
                for reply, score in zip(self.LEAVES, leaves):
                    with trace.move(reply, 2) as leaf:
                        leaf.score = score
                    node.score = min(node.score, leaf.score)
                    if node.score <= alpha:
                        trace.cut(moves=self.LEAVES)
                        break
            alpha = max(alpha, node.score)

    def test_the_books_tree(self):
        trace = plyglass.Trace()
        self.search(trace)
        reply = json.loads(trace.reply("up"))
        self.assertEqual((reply["nodes"], reply["backup"]), (10, "minimax"))
        self.assertEqual([(node.get("score"), *node["flags"]) for node in reply["tree"]], [
            (3, "best"), (3, "best"), (12,), (8,),
            (2, "upper"), (2,), (None, "pruned"), (None, "pruned"),
            (2,), (14,), (5,), (2,)])

    def test_only_scores_and_the_count_are_sent_when_nobody_watches(self):
        trace = plyglass.Trace(False)
        self.search(trace)
        reply = json.loads(trace.reply("up"))
        reply.pop("params", None)
        self.assertEqual(reply, {"move": "up", "nodes": 10, "at_most": ["left", "right"],
                                 "scores": {"up": 3, "left": 2, "right": 2}})

    def test_a_round_that_is_interrupted_leaves_the_one_before(self):
        trace = plyglass.Trace()
        for _ in range(2):
            with trace.iteration():
                self.search(trace)
        with self.assertRaises(TimeoutError), trace.iteration(), trace.move("left"):
            raise TimeoutError
        reply = json.loads(trace.reply("up"))
        self.assertEqual((len(reply["tree"]), reply["nodes"], reply["root"]["score"]), (12, 21, 3))


class Manual(BotTest):
    def test_its_alpha_beta_is_a_whole_and_sound_bot(self):
        page = (SOURCE / "docs/kits.md").read_text("utf-8").partition("## The Python kit")[0]
        self.cli("new-bot", "tron", ".")
        self.write("bot.py", "".join(re.findall(r"```python\n(.*?)```", page, re.S)))
        bot = self.build("python")
        self.assertIn("3 passed", self.cli("check", "tests", "--bot", bot, *PATIENT).stdout)
        found = self.explain(bot, ROOMS, "--set", "depth=3")
        self.assertEqual((found["audit"], found["warnings"]), ([], []))
        self.assertIn(["pruned"], [node.get("flags") for node in found["tree"]])
        self.cli("diagnose", "--game", "tron", "--bot", bot, "--as", "alpha-beta depth=2", *PATIENT)


class Asking(BotTest):
    """A bot that goes the way that it is told, and notes its time and how the game ended."""

    BOTS = {
        "python": """
            from plyglass import Board, play
            def decide(board, trace):
                trace.note(f"{board.param('share', 0.5, 0, 1)} {board.timeout}")
                way = board.choice("way", "left", "right")
                return "up" if board.param("gives_up", False) else way
            play(Board, decide, lambda *end: open("end", "w").write("%s %d" % end))
            """,
        "javascript": """
            const { choice, param, play } = require("./plyglass.cjs");
            play((p) => ({ move: choice(p, "way", "left", "right"),
                           note: `${param(p, "share", 0.5, 0, 1)} ${p.timeout}` }),
                 (...end) => require("fs").writeFileSync("end", end.join(" ")));
            """,
        "c": r"""
            #include "plyglass.h"
            static void on_end(const char *outcome, int score) {
              FILE *file = fopen("end", "w");
              fprintf(file, "%s %d", outcome, score);
              fclose(file);
            }
            int main(void) {
              ply_on_end(on_end);
              for (const char *line; (line = read_request());) {
                int way = ply_choice(line, "way", (const char *[]){"left", "right", NULL});
                print_move(way ? RIGHT : LEFT);
                printf(",\"note\":\"%g %d\"", ply_real_param(line, "share", 0.5, 0, 1),
                       ply_timeout(line));
                end_reply();
              }
            }
            """,
    }

    def check_language(self, language):
        self.cli("new-bot", "tron", "--language", language, ".")
        self.write(f"bot.{LANGUAGES[language][0]}", self.BOTS[language])
        bot = self.build(language)
        for words, wanted in ((), ("left", "0.5 60000", [])), (
                ("--set", "way=right share=0.25"), ("right", "0.25 60000", [])):
            found = self.explain(bot, ROOMS, *words)
            self.assertEqual((found["move"], found["reason"], found["warnings"]), wanted)
        self.cli("run", "-", "--bot", bot, *PATIENT, stdin="game: maze\nboard:\n* 7 1\n")
        self.assertEqual(self.read("end"), "won 8")

    def test_python(self):
        self.check_language("python")

    def test_javascript(self):
        self.check_language("javascript")

    def test_c(self):
        self.check_language("c")


class Released(BotTest):
    def released(self, path):
        shown = subprocess.run(["git", "show", f"9894925:data/starters/{path}"], cwd=SOURCE,
                               capture_output=True) if shutil.which("git") else None
        if not shown or shown.returncode:
            self.skipTest("the history of the source is not here")
        return shown.stdout

    def check_language(self, language, kit):
        extension = LANGUAGES[language][0]
        old, new = self.released(f"{language}/{kit}"), (STARTERS / language / kit).read_bytes()
        for game, size, agent in (("tron", "6x6", "flood-fill"), ("snake", "3x3", "lookahead"),
                                  ("pong", "40x40", "dead-zone")):
            bot = self.released(f"{language}/{game}.{extension}")
            (self.folder / f"bot.{extension}").write_bytes(bot)
            for text in old, new:
                (self.folder / kit).write_bytes(text)
                self.cli("diff", "--game", game, "--size", size, "--ticks", "20", "--with", agent,
                         "--bot", self.build(language), "--ties", *PATIENT)

    def test_python_bots_play_with_either_kit(self):
        self.check_language("python", "plyglass.py")

    def test_javascript_bots_play_with_either_kit(self):
        self.check_language("javascript", "plyglass.cjs")

    def test_c_bots_play_with_either_kit(self):
        self.check_language("c", "plyglass.h")


class Load(CliTest):
    def load(self, text, **options):
        return plyglass.load(self.folder / self.write("test.scenario", text), **options)

    def compare(self, text):
        """With the requests that the engine sends from the same file."""
        for seats in spy_on(text, "--ticks=1")[0]:
            for you, (_, request, _) in seats.items():
                loaded = json.loads(json.dumps(self.load(text, player=you).position.request))
                for player in loaded["players"]:
                    player.pop("outcome", None)
                for name in "id", "timeout", "params", "draw":
                    request.pop(name, None), loaded.pop(name, None)
                self.assertEqual(loaded, request, text)

    def test_shipped_scenarios(self):
        paths = sorted([*SOURCE.glob("data/**/*.scenario"), *SOURCE.glob("tests/scenarios/*io")])
        paths = [path for path in paths if b"game: battlesnake" not in path.read_bytes()]
        loaded = []
        for path in paths:
            try:
                plyglass.load(path)
                loaded.append(path)
            except plyglass.ScenarioError as error:
                self.assertIn("is left to chance", str(error))
        self.assertGreater(len(loaded), len(paths) * 3 // 4)
        for path in loaded[::4 if ROUNDS == 1 else 1]:
            self.compare(path.read_text("utf-8"))

    def test_recordings(self):
        for start, ticks in (("game: tron\nplayers: 4\nsize: 7x7\nplayer 3: random", 12),
                             ("game: snake\nsize: 4x4", 25), ("game: maze\nsize: 9x9", 5),
                             ("game: pong\nsize: 40x90\nrules: ball-speed=5 points=50", 90)):
            self.cli("run", "-", f"--ticks={ticks}", "-o", "game", stdin=start)
            self.compare(self.read("game"))

    def test_other_spellings_and_branches(self):
        text = ("// A note: no key\r\nGAME : Tron\r\nBoard:\r\n\t. V .\u00a0.\r\n\r\n .1.2\r\n"
                "heading 2: UP\r\nseed: 18446744073709551615\r\n"
                "branch: other\r\nfrom: 0\r\nmoves 1: L\r\nmoves 2: U\r\nexpect 2: avoid left\r\n")
        self.compare(text)
        position, expectations = self.load("\ufeff" + text)
        self.assertEqual((position.you, [e.text for e in expectations]), (2, ["avoid left"]))

    def test_check_judges_as_the_engine_does(self):
        def decide(board, trace):
            trace.score("left", board.param("worth", 6, 0, 9))
            return "left"

        bot = self.bot("""print('{"move":"left","scores":{"left":6}}')""")
        for wish in ("move left or up", "move right", "avoid right", "avoid up or left",
                     "score left 6.05", "score left 6.1", "score right 10", "score down 0"):
            scenario = self.load(f"{ROOMS}expect: {wish}\nexpect: survive 1\n")
            try:
                scenario.check(decide)
                status = 0
            except AssertionError as error:
                self.assertIn(wish, str(error))
                status = 1
            self.cli("check", "test.scenario", "--bot", bot, *PATIENT, status=status)
        self.load(f"{ROOMS}expect: score left 2\n", worth=2).check(decide)
        with self.assertRaisesRegex(plyglass.ScenarioError, "expects no move or score"):
            self.load(f"{ROOMS}expect: win\n").check(decide)

    def test_what_cannot_be_loaded_says_why(self):
        for text, why in {
            "": "game: tron",
            "game: tron\nsize: 9x9\n": "the board is left to chance",
            "game: pong\n": "the first serve is left to chance",
            "game: snake\nboard:\n1 * .\nmoves: R\n": "the apple at tick 1 is left to chance",
            "game: maze\nrules: slip=0.1\nboard:\n1 . *\nmoves: R\n": "whether a move slips",
            "game: pong\nball: 0,0\nvelocity: -1,0\nmoves: S\nmoves 2: S\n": "the serve at tick 1",
            "game: pong\nball: 3\n": "“ball: 3” does not have the numbers",
            "game: snake\nrules: tail=long\nboard:\n1 *\n": "no rule “tail=long”",
            "game: tron\nboard:\n1 . .\n. 2\n": "rows of one length",
            "game: tron\nboard:\n1 . 3\n": "one head for each player",
            "game: tron\nboard:\n1 . <\n": "leads to no head",
            "game: tron\nboard:\n> 1 <\n": "no fork",
            ROOMS + "expcet: win\n": "line 6, “expcet: win”",
            ROOMS + "expect: move sideways\n": "not an expectation",
            ROOMS + "expect 3: move up\n": "no player 3",
            ROOMS + "moves 1: L\n": "not one for each player",
        }.items():
            with self.assertRaisesRegex(plyglass.ScenarioError, f"test.scenario: .*{why}"):
                self.load(text)


if __name__ == "__main__":
    tap.main()
