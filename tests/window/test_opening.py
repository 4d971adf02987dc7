"""Opening a document, a long one, or a second program."""

import sys

import driver
import engine

TRON = "tron/02-hugging-the-wall.scenario"
BOT = """\
#!{python}
import os, sys
for line in sys.stdin:
    print("from", os.environ["VIRTUAL_ENV"], file=sys.stderr, flush=True)
    print("up", flush=True)
"""


def draw_a_wall(window):
    window.key("ctrl+e")
    window.until(lambda: window.state("edit-board"), "editor")
    window.key("Right", "space")
    window.wait(modified=True)


class Opening(driver.WindowTest):
    def test_a_document_opens_in_a_clean_view(self):
        window = self.start(size=(1024, 700))
        window.act("beside", "a-star")
        window.key("ctrl+b")
        window.find("Condition", "text")
        window.key("ctrl+e")
        window.until(lambda: window.state("edit-board"), "editor")
        window.act("example", "snake/02-first-apple.scenario")
        window.wait(title="First apple")
        self.assertFalse(window.state("edit-board"))
        self.assertEqual(window.state("page"), "player")
        self.assertNotIn("The Other Player’s Board", window.texts())

    def test_an_address_opens_as_unsaved_work_and_a_bad_one_loses_nothing(self):
        server = engine.start(self)
        window = self.start()
        window.open("title: Mine\ngame: tron\n")
        for name, sign in ("missing", "no such game"), ("slow", "Downloading the game"):
            window.click("Recent Files")
            window.press("Open Address…")
            window.wait_for_windows(2)
            window.type(server.games + name)
            window.key("Return")
            window.see(sign)
            window.key("Escape")
            window.wait_for_windows(1)
            window.wait(title="Mine", modified=False)
        window.act("open-address")
        window.wait_for_windows(2)
        window.type(server.games + "four")
        window.key("Return")
        window.wait(game="battlesnake", modified=True)

    def test_undoing_stays_in_the_editor_and_pasting_leaves_it(self):
        window = self.start()
        window.open("game: tron\n")
        draw_a_wall(window)
        window.key("ctrl+c", "ctrl+z")
        window.wait(modified=False)
        self.assertTrue(window.state("edit-board"))
        window.key("ctrl+v")
        window.see("Pasted the position")
        self.assertFalse(window.state("edit-board"))

    def test_a_board_that_was_saved_as_a_test_is_left_without_a_question(self):
        window = self.start()
        window.act("example", TRON)
        window.wait(game="tron")
        draw_a_wall(window)
        window.key("ctrl+t")
        window.press("Save…", "push button")
        window.choose_file(window.home / "wall.scenario", "Save Test")
        window.see("Saved the test")
        window.open("game: snake\n")

    def test_a_long_list_of_bookmarks_shows_those_around_the_tick(self):
        window = self.start()
        marks = "".join(f"bookmark: {tick} Mark {tick}\n" for tick in range(2000))
        window.open(f"game: pong\nrules: points=99\nmoves 1: 2000S\nmoves 2: 2000S\n{marks}")
        window.key("ctrl+m")
        window.see("Bookmarks 1961 to 2000 of 2000")
        self.assertEqual(sum(name.startswith("Delete “Mark") for name in window.texts()), 40)
        window.press("Mark 1960")
        window.wait(tick=1960)
        window.key("ctrl+m")
        window.see("Bookmarks 1942 to 1981 of 2000")

    def test_a_second_launch_gives_its_bots_its_own_environment(self):
        first = self.start(env={"VIRTUAL_ENV": "first"},
                           settings="bots=[('tron', 'mine', 'my-bot', '', 'json', 0)]")
        first.open("game: tron\n")
        first.key("Right")
        drafts = first.home / ".local/state/plyglass/unsaved"
        first.until(lambda: list(drafts.glob("*.scenario")), "draft")
        bot = first.home / "venv/my-bot"
        bot.parent.mkdir()
        bot.write_text(BOT.format(python=sys.executable))
        bot.chmod(0o755)
        second = self.start(home=first.home, env={"VIRTUAL_ENV": "second", "PATH": str(bot.parent)})
        second.act("example", TRON)
        second.wait(game="tron")
        second.act("bot", "mine")
        second.see("from second")
        second.wait(player="bot", modified=False)
        self.assertEqual(second.count_windows(), 1, "a live draft is not offered")
        self.assertTrue(first.owns_app_id())
        first.kill()
        second.until(second.owns_app_id, "turn at the name")


if __name__ == "__main__":
    driver.main()
