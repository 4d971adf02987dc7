"""`render -o NAME.html`: what a page holds. test_browser.py plays one."""

import base64
import gzip
import json
import re

import tap
from harness import ROOMS, SOURCE, CliTest

FLOOD = ROOMS.replace("board:", "player 1: flood-fill\nboard:")


class Page:
    def __init__(self, html):
        self.html = html
        self.paints, self.outlines, self.runs, self.pictures, self.records = (
            json.loads(gzip.decompress(base64.b64decode(packed)))
            for packed in re.findall(r"class=pool>([^<]*)", html))
        self.replays = [self.records[int(index)] for index in re.findall(r"record=(\d+)", html)]
        self.ticks = [self.records[index] for index in self.replays[0]["ticks"]]
        self.names = [tick["name"] for tick in self.ticks]


class Web(CliTest):
    def page(self, *words, **options):
        self.cli("render", *words, "-o", "page.html", **options)
        return Page(self.read("page.html"))

    def play(self, ticks):
        self.cli("run", "--game", "tron", "--size", "9x9", "--player", "1=voronoi",
                 "--ticks", str(ticks), "-o", "game.scenario")
        return "game.scenario"

    def test_the_ticks_are_those_asked_for(self):
        game = self.play(6)
        for words, ticks, opening in (
            ((), range(7), 0),
            (("--tick", "4"), [4], 0),
            (("--ticks", "2..5", "--tick", "4"), [2, 3, 4, 5], 2),
            (("--every", "4"), [0, 4, 6], 0),
            (("--ticks", "all", "--every", "4", "--tick", "1"), [0, 1, 4, 6], 1),
        ):
            page = self.page(game, "--steps", "none", *words)
            self.assertEqual(page.names, [f"Tick {tick}" for tick in ticks])
            self.assertEqual(page.replays[0]["tick"], opening)
            self.assertEqual({len(tick["frames"]) for tick in page.ticks}, {1})

    def test_a_decision_has_its_steps_or_says_that_it_has_a_sample(self):
        board = self.write("rooms.scenario", FLOOD)
        *steps, finished = self.page(board).ticks[0]["frames"]
        self.assertEqual([step["headline"] for step in steps],
                         [f"Step {i + 1} of {len(steps)}" for i in range(len(steps))])
        self.assertEqual(finished["headline"], "Goes right")
        self.assertLessEqual({("← Left", "6"), ("→ Right", "10")},
                             {(row["name"], row["value"]) for row in finished["options"]})
        page = self.page(board, "--steps", "9", "--step", "17")
        frames = page.ticks[0]["frames"]
        self.assertIn(f"{len(frames) - 1} of {len(steps)}", page.ticks[0]["sample"])
        self.assertLessEqual(len(frames), 9 + 2)
        self.assertEqual(frames[page.replays[0]["frame"]]["headline"], steps[16]["headline"])

    def test_what_pictures_share_is_stored_once(self):
        page = self.page(self.play(6))
        for pool in page.paints, page.outlines, page.runs, page.pictures:
            self.assertEqual(len({str(item) for item in pool}), len(pool))
        marks = sum(len(page.runs[run]) for picture in page.pictures for run in picture[2:]) // 4
        self.assertLess(100 * len(page.outlines), marks)
        self.assertLess(len(page.html), 4 * marks)

    def test_a_theme_is_drawn_alone(self):
        board = self.write("rooms.scenario", FLOOD)
        self.assertTrue(all(-1 in picture for picture in self.page(board).pictures))
        page = self.page(board, "--theme", "dark", "--steps", "none")
        self.assertFalse(any(-1 in picture for picture in page.pictures))
        self.assertIn(":root{color-scheme:dark;", page.html)

    def test_a_recorded_bot_is_not_started_and_a_given_one_is_asked_once(self):
        bot = self.bot("""\
            open("asked", "a").write("x")
            print("thinking", file=sys.stderr)
            print(json.dumps({"move": "right", "note": "More room."}))""")
        board = self.write("rooms.scenario", ROOMS)
        self.cli("run", board, "--bot", f"1={bot}", "--ticks", "2", "-o", "game.scenario")
        ticks = self.page("game.scenario").ticks
        self.assertEqual([tick["frames"][-1].get("sentence") for tick in ticks],
                         ["More room.", "More room.", None])
        self.assertEqual((ticks[0]["log"], self.read("asked")), ("thinking", "xx"))
        self.assertEqual(self.page(board, "--bot", f"1={bot}").ticks[0]["log"], "thinking")
        self.assertEqual(self.read("asked"), "xxx")

    def test_it_speaks_the_language_of_whoever_made_it(self):
        page = self.page(str(SOURCE / "data/lessons/fr/08-hamiltonian-cycles.md"), "--steps", "0",
                         env={"LANGUAGE": "fr"})
        self.assertIn('<html lang="fr">', page.html)
        self.assertIn("Révéler", page.html)
        self.assertRegex(page.names[0], r"^Tour \d+$")

    def test_too_much_is_refused_with_what_to_leave_out(self):
        self.cli("run", "--game", "pong", "--rules", "points=1000 paddle-height=1",
                 "--player", "1=script moves=U", "--ticks", "2100", "-o", "long.scenario")
        self.refused("2000 ticks at most, and this has 2100.*--every 10",
                     "render", "long.scenario", "-o", "page.html")
        self.refused("limit of 30000 steps.*--steps none", "render", "--game", "tron", "--size",
                     "160x160", "--player", "1=flood-fill", "--steps", "all", "-o", "page.html")
        self.write("a.svg", '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9">'
                   f'<!-- {"x" * 1_000_000} --></svg>')
        lesson = self.write("lesson.md", "# T\n\n## S\n\n" + "![A](a.svg)\n\n" * 16)
        self.refused("limit of 20 MB.*own pictures", "render", lesson, "-o", "page.html")
        self.assertFalse((self.folder / "page.html").exists())

    def test_options_that_do_not_apply_are_refused(self):
        game, lesson = self.play(2), self.write("lesson.md", "# T\n\n## S\n\nText.\n")
        for pattern, *words in (
            ("--width does not apply", game, "--width", "300", "-o", "a.html"),
            ("--steps.*all, none", game, "--steps", "1..4", "-o", "a.html"),
            ("among its --ticks", game, "--ticks", "0..1", "--tick", "2", "-o", "a.html"),
            ("--predict is for a web page", game, "--predict", "-o", "a.png"),
            ("only be a web page", lesson, "-o", "a.png"),
            ("only --theme and --steps", lesson, "--tick", "1", "-o", "a.html"),
            ("no folder", lesson, "-o", "nowhere/a.html"),
        ):
            self.refused(pattern, "render", *words)

    def test_an_interrupted_export_leaves_the_old_file(self):
        bot = self.bot('open("asked", "w"); time.sleep(100)')
        self.write("page.html", "old")
        self.interrupt((self.folder / "asked").exists, "render", self.play(2), "--timeout", "0",
                       "--bot", f"1={bot}", "-o", "page.html")
        self.assertEqual(self.read("page.html"), "old")


if __name__ == "__main__":
    tap.main()
