"""Doing each kind of exercise by hand, and making a worksheet."""

import driver

ROUGH = "game: maze\nplayer 1: a-star\nboard:\n1 5 *\n. . .\n"
ROOMS = "game: tron\nplayer 1: flood-fill\nboard:\n# . . # 2\n> > 1 # .\n# . . # #\n# # . # #\n"
EMPTY = ". . . . . . . . .\n"
NINE_LEAVES = ("game: tron\nplayer 1: alpha-beta depth=1\nboard:\n" + 2 * EMPTY
               + "> > 1 . . . . . .\n" + EMPTY + ". . . . . . 2 < <\n" + 2 * EMPTY)


def answer(window, *numbers):
    for number in numbers:
        window.type(str(number))
        window.key("Return")


class Practice(driver.WindowTest):
    def practise(self, text, prompt):
        window = self.start(size=(1024, 700))
        window.open(text)
        window.act("practise-position")
        window.wait_for_windows(2)
        window.see(prompt)
        return window

    def test_cells_are_expanded_with_the_mouse_or_the_keys(self):
        window = self.practise(ROUGH, "Which cell is expanded first?")
        self.assertTrue(window.state("predict"))
        window.key("Return")
        window.click(window.find("Practice board, at 0,0"), 0.5, 0.35)
        window.see("1,0 has f\xa0=\xa06, but 0,1 is on the frontier with f\xa0=\xa04.")
        window.key("Left", "Down", "Return", "Right", "space", "ctrl+z", "Return", "ctrl+m", "Up",
                   "Return")
        window.see("Finished, with 1 mistake. 1 answer was shown.")
        window.key("Escape")
        window.wait_for_windows(1)
        window.wait(file=str(window.home / "test.scenario"))
        self.assertFalse(window.state("predict"))

    def test_a_flood_is_filled_in(self):
        window = self.practise(ROOMS, "Going up, which ring is 1,0 in?")
        answer(window, 2)
        window.see("1,0 is first reached from 2,0, in ring 0, so it is in ring 1.")
        answer(window, 1, 2, 1, 1, 3)
        window.see("Finished, with 1 mistake.")

    def test_a_tree_is_filled_in_and_cut(self):
        window = self.practise(NINE_LEAVES, "What is the value after →?")
        answer(window, 0, -22)
        window.see("α = 0 ≥ β = −22, so the branch")
        window.key("Down", "Right", "x")
        answer(window, -22)
        window.key("Down", "Right")
        window.click("Cut")
        answer(window, -6, 0)
        window.see("Finished, with 1 mistake.")

    def test_a_seed_is_typed_and_a_decision_can_be_refused(self):
        window = self.start()
        window.open("game: tron\nplayer 1: random\n")
        window.key("ctrl+shift+p")
        window.wait_for_windows(2)
        window.pick("Algorithm", "Maze · Uniform-cost search")
        window.fill("Seed", "42")
        window.see("Maze · Uniform-cost search · seed 42")
        window.see("with the least g.")
        window.fill("Seed", "soon")
        window.see("No Exercise")
        window.click("Another")
        window.see("Which cell is expanded first?")
        window.act("practise-position")
        window.see("There is nothing to do by hand in this decision")

    def test_a_worksheet_and_its_key_are_saved(self):
        window = self.start()
        (window.home / "week").mkdir()
        (window.home / "week/room.scenario").write_text(ROOMS)
        window.act("worksheet")
        window.wait_for_windows(2)
        window.click("Add Practice")
        window.click("Add a Folder…")
        window.choose_file(window.home / "week", "Choose a Folder of Scenarios")
        window.find("Remove “week”")
        window.click("Save…")
        window.choose_file(window.home / "sheet.pdf", "Save the Worksheet")
        window.choose_file(window.home / "key.pdf", "Save the Answer Key")
        window.see("The worksheet is in “sheet.pdf”, and its key in “key.pdf”.")
        for name in "sheet.pdf", "key.pdf":
            self.assertEqual((window.home / name).read_bytes()[:5], b"%PDF-")


if __name__ == "__main__":
    driver.main()
