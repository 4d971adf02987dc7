"""plyglass-cli render. How pictures look is for the renderer's own tests."""

import re
import struct
import subprocess
import xml.etree.ElementTree as ElementTree

import tap
from harness import ROOMS, SOURCE, CliTest

# Player 1 goes left three times, and leaves the board.
LOST = ROOMS + "moves 1: LLL\nmoves 2: ULL\n"
SNAKE = ("--game", "snake", "--size", "6x6", "--player", "lookahead depth=2")


def count_frames(gif):
    def skip_palette(at, flags):
        return at + (3 << ((flags & 7) + 1) if flags & 0x80 else 0)

    at, frames = skip_palette(13, gif[10]), 0
    while gif[at] != 0x3B:
        is_image = gif[at] == 0x2C
        frames += is_image
        at = skip_palette(at + 10, gif[at + 9]) + 1 if is_image else at + 2
        while gif[at]:
            at += gif[at] + 1
        at += 1
    return frames


class Render(CliTest):
    def setUp(self):
        super().setUp()
        self.lost = self.write("lost.scenario", "title: <b>&\n" + LOST)

    def render(self, name, *words):
        self.assertEqual(self.cli("render", *words, "-o", name).stdout, "")
        return (self.folder / name).read_bytes()

    def test_a_learning_curve_grows_with_the_step(self):
        maze = ("--game", "maze", "--size", "5x5", "--view", "curve", "--bare")
        learner = (*maze, "--player", "value-iteration")
        self.assertNotEqual(self.render("a.png", *learner, "--step", "40"),
                            self.render("b.png", *learner))
        refusal = self.cli("render", *maze, "--player", "bfs", "-o", "c.png", status=2)
        self.assertIn("bfs has no learning curve", refusal.stderr)

    def test_the_extension_picks_the_format(self):
        png = self.render("a.PNG", self.lost, "--width", "320", "--height", "200")
        self.assertEqual((png[1:4], struct.unpack(">II", png[16:24])), (b"PNG", (320, 200)))
        self.assertTrue(ElementTree.fromstring(self.render("a.svg", self.lost)).tag.endswith("svg"))
        self.assertTrue(self.render("a.pdf", *SNAKE, "--view", "tree").startswith(b"%PDF"))

    def test_a_tree_as_dot_has_an_edge_for_each_node_searched(self):
        dot = self.render("a.dot", *SNAKE, "--levels", "9").decode()
        self.assertEqual(len(re.findall(r" -> ", dot)), self.json("explain", *SNAKE)["nodes"])

    def test_a_script_can_read_the_scores_in_dot(self):
        board = "game: tron\nplayer 1: minimax depth=1\nboard:\n> 1 . . . . .\n. . . . . 2 <\n"
        name = self.write("a.scenario", board)
        scores = [option["score"] for option in self.json("explain", name)["options"]]
        self.assertLess(min(scores), 0)
        self.assertIn(f" {min(scores):g} (+", self.render("a.dot", name).decode())

    def test_a_tree_is_labelled_as_in_the_textbook(self):
        def words(player):
            self.render("a.pdf", SOURCE / "data/examples/tron/21-alpha-beta-on-one-slide.scenario",
                        "--view", "tree", "--bare", "--player", player)
            text = subprocess.check_output(["pdftotext", self.folder / "a.pdf", "-"], text=True)
            return re.sub(r"[^\S\n]", "", text).split()

        self.assertLessEqual({"MAX", "MIN", "≤−22", "≤−6", "β=+∞", "α=−∞", "β=−22"},
                             set(words("1=alpha-beta depth=1")))
        means = words("1=expectimax depth=1")
        self.assertLessEqual({"MAX", "CHANCE", "9.3", "−12.7", "3.3"}, set(means))
        self.assertNotIn("MIN", means)
        playouts = words("1=mcts iterations=5")
        self.assertEqual([playouts.count(word) for word in ("UCB", "MAX", "MIN")], [5, 0, 0])

    def test_a_tree_has_three_forms_and_a_node_has_its_sum(self):
        def words(*options):
            self.render("a.pdf", *SNAKE, *options)
            return subprocess.run(["pdftotext", self.folder / "a.pdf", "-"], capture_output=True,
                                  text=True, check=True).stdout

        self.assertIn("Width is work", words("--view", "tree", "--form", "profile"))
        self.assertIn("tick +2", words("--view", "tree", "--form", "best-line"))
        self.assertNotRegex(words("--view", "tree"), "Width is work|tick \\+2")
        for form in ("textbook", "profile", "best-line"):
            self.render("b.pdf", "--game", "tron", "--player", "1=minimax depth=1", "--view",
                        "tree", "--form", form)
            text = subprocess.check_output(["pdftotext", self.folder / "b.pdf", "-"], text=True)
            self.assertEqual(re.findall("MAX|MIN", text), ["MAX", "MIN"][form != "textbook":])
        self.assertIn("At this node: its best step scores 1", words("--node", "DD"))
        self.refused("no node", "render", *SNAKE, "--node", "DDD", "-o", "a.png")

    def test_each_option_changes_the_picture(self):
        start = (self.lost, "--tick", "0")
        variants = [
            start,
            (self.lost, "--tick", "1"),
            (self.lost, "--tick", "3"),
            (*start, "--seat", "2"),
            (*start, "--step", "4"),
            (*start, "--theme", "dark"),
            (*start, "--large"),
            (*start, "--bare"),
            (*start, "--zoom", "3"),
            (*start, "--layers", "none"),
            (*start, "--layers", "all"),
            (*start, "--layers", "scores"),
        ]
        pictures = [self.render("a.png", *words) for words in variants]
        self.assertEqual(len(set(pictures)), len(variants))
        self.assertEqual(self.render("a.png", *start, "--layers", "-regions"), pictures[-1])

    def test_zooming_makes_small_numbers_legible(self):
        words = ("render", "--game", "tron", "--size", "90x90", "--player", "1=flood-fill",
                 "--layers", "+distances", "-o", "a.png")
        self.assertIn("Too small to read: Distances.", self.cli(*words).stderr)
        self.assertEqual(self.cli(*words, "--zoom", "15").stderr, "")

    def test_ranges(self):
        for frames, *words in [
            (4, "--ticks", "all"),
            (2, "--ticks", "2.."),
            (3, "--ticks", "all", "--every", "2"),
            (3, "--tick", "0", "--steps", "2..4"),
        ]:
            with self.subTest(words):
                self.assertEqual(count_frames(self.render("a.gif", self.lost, *words)), frames)
        self.cli("run", "--game", "snake", "--size", "2x2", "-o", "snake.scenario")
        pdf = self.render("a.pdf", "snake.scenario", "--ticks", "all", "--view", "tree")
        self.assertTrue(pdf.startswith(b"%PDF"))

    def test_a_recorded_bot_is_drawn_without_its_program(self):
        bot = self.bot("""print('{"move": "left", "scores": {"left": %d}}' % int(sys.argv[1]))""")
        pictures = set()
        for score in "12":
            words = ("-", "--bot", f"{bot} {score}", "--ticks", "1", "-o", "game")
            self.cli("run", *words, stdin=ROOMS)
            pictures.add(self.render("a.png", "game"))
        self.assertEqual(len(pictures), 2)
        self.assertEqual(count_frames(self.render("a.gif", "game", "--ticks", "all")), 2)

    def test_mistakes_leave_the_old_picture(self):
        self.write("a.png", "old")
        self.refused("-o", "render", self.lost)
        self.refused("(?i)png", "render", self.lost, "-o", "a.jpg")
        self.refused("--ticks", "render", self.lost, "-o", "a.gif", "--ticks", "2..9")
        self.refused("not a range", "render", self.lost, "-o", "a.gif", "--ticks", "2")
        for pattern, *words in [
            ("no tree", "--view", "tree"),
            ("did you mean regions", "--layers", "region"),
            ("did you mean dark", "--theme", "drak"),
            ("pdf or a .gif", "--ticks", "all"),
            ("--width", "--width", "99999"),
        ]:
            with self.subTest(words):
                self.refused(pattern, "render", self.lost, "-o", "a.png", *words)
        self.assertEqual(self.read("a.png"), "old")


tap.main()
