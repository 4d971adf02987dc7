"""The stage's three views, the inspector's pages, and what makes way in a small window."""

import driver

TREE = "Tree nodes"
SMALL = (1024, 700)
MINIMAX = "game: tron\nsize: 9x9\nplayer 1: minimax depth=1\n"


def on_stage(window):
    """Which of the board and the tree are drawn."""
    return {name for widget, name in window.index.names().items()
            if name in ("Board", TREE) and widget.role == "image"}


def wait_for_stage(window, *names):
    window.until(lambda: on_stage(window) == set(names), f"stage with {names}")


class Stage(driver.WindowTest):
    def assert_in_sight(self, window, name):
        """Inside the window, and above the time bar if there is one."""
        left, top, width, height = window.box(name)
        self.assertGreaterEqual(top, 0, name)
        right, bottom = driver.screen.size(window.xid)
        if not window.state("present"):
            bottom = window.box("First Tick")[1] - 6
        self.assertLessEqual(top + height, bottom, name)
        self.assertTrue(0 <= left and left + width <= right, name)

    def test_the_three_views_and_their_keys(self):
        window = self.start(size=SMALL)
        views = {"board": ["Board"], "both": ["Board", TREE], "tree": [TREE]}
        wait_for_stage(window, "Board", TREE)
        shared = window.box(TREE)[2]
        for key, view in [("1", "board"), ("2", "both"), ("3", "tree"),
                          ("v", "board"), ("v", "both"), ("v", "tree")]:
            window.key(key)
            wait_for_stage(window, *views[view])
            self.assertEqual(window.state("view"), view)
        self.assertGreater(window.box(TREE)[2], shared + 200)

        # With no board to hold the focus, the keys still move through time.
        window.key("Right")
        window.wait(tick=1)
        window.click("Both")
        wait_for_stage(window, "Board", TREE)
        window.key("1")
        wait_for_stage(window, "Board")
        window.key("Left")
        window.wait(tick=0)

        # The editor needs the board, and so does a player with no tree.
        window.key("3", "ctrl+e")
        wait_for_stage(window, "Board")
        window.key("ctrl+e")
        wait_for_stage(window, TREE)
        window.act("agent", "random")
        wait_for_stage(window, "Board")
        window.key("2")
        window.see("This decision has no search tree")

    def test_the_keys_work_when_what_had_the_focus_is_put_away(self):
        window = self.start(size=SMALL)
        for tick, (keys, button) in enumerate([
                (["3", "t", "Escape"], None), (["ctrl+f", "Escape"], None), (["t", "1"], None),
                (["ctrl+f"], "Board"), (["ctrl+b"], "Player")], 1):
            window.key(*keys)
            if button:
                window.click(window.find(button, "push button"))
            window.key("Right")
            window.wait(tick=tick)

    def test_the_decision_stays_in_view_on_every_page(self):
        window = self.start(size=SMALL)
        window.open(MINIMAX + "expect 1: survive 1\n")
        decision = [window.see("Goes "), *(text for text in window.texts()
                                           if text.startswith("Play this move"))]
        self.assertEqual(len(decision), 4)
        places = list(map(window.box, decision))
        self.assertEqual(window.state("page"), "test")
        for page, text in [("player", "Depth"), ("why", "Click an option"),
                           ("code", "Algorithm"), ("test", "survive")]:
            window.key("n")
            self.assert_in_sight(window, window.see(text))
            self.assertEqual(window.state("page"), page)
            self.assertEqual(list(map(window.box, decision)), places)

        # The pages also turn by themselves.
        for keys, page, text in [(["t"], "why", "Selected Node"),
                                 (["Escape", "ctrl+b"], "code", "Condition")]:
            window.key(*keys)
            self.assert_in_sight(window, text)
            self.assertEqual(window.state("page"), page)
            self.assertEqual(list(map(window.box, decision)), places)
        for name in decision:
            self.assert_in_sight(window, name)

    def test_a_review_comes_to_the_front(self):
        window = self.start(size=SMALL)
        window.open("game: snake\nsize: 4x4\nmoves 1: R\n")
        window.key("r")
        self.assert_in_sight(window, window.see("No blunder was found"))

    def test_a_lesson_about_the_tree_shows_it_in_a_small_window(self):
        window = self.start(size=SMALL)
        window.key("1")
        wait_for_stage(window, "Board")
        window.act("lesson", "04-minimax.md")
        # The tree would give the answer away.
        window.fill("Your guess", "0")
        window.see("Well done!")

        def check():
            wait_for_stage(window, "Board", TREE)
            for widget in (window.board, window.find(TREE)):
                self.assert_in_sight(window, widget)
                self.assertGreaterEqual(min(window.box(widget)[2:]), 200)
            window.find("12 nodes")

        check()
        window.key("F11")
        window.until(lambda: "Save as Test" not in window.texts(), "presentation")
        check()
        window.key("Page_Down")
        window.see("The best of the worst")
        check()
        window.key("Escape")
        window.find("Save as Test")
        check()

        # The lesson has not changed the user's own choice.
        window.click("Close the Lesson")
        wait_for_stage(window, "Board")

    def test_a_learning_curve_takes_the_place_of_the_tree(self):
        window = self.start(size=SMALL)
        window.act("example", "maze/11-the-slippery-world.scenario")
        window.see("Sweep 28: 0.000")
        self.assert_in_sight(window, "Largest change")
        window.key("Down", "shift+Down")
        window.see("Sweep 1: 0.760")
        window.click("Largest change", 0.99)
        window.see("The largest change was δ = 0.000000")
        window.click("Curve")
        wait_for_stage(window)
        window.open(MINIMAX)
        wait_for_stage(window, TREE)

    def test_the_sidebar_makes_way_for_a_file_unless_the_window_is_wide(self):
        for width, stays in [(1366, False), (1600, True)]:
            with self.subTest(width=width), driver.Window(size=(width, 768)) as window:
                window.act("example", "tron/01-two-rooms.scenario")
                window.wait(title="Two rooms")
                self.assertTrue(window.state("sidebar"))
                window.open(MINIMAX)
                self.assertEqual(window.state("sidebar"), stays)


if __name__ == "__main__":
    driver.main()
