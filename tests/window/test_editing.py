"""Drawing on the board with the mouse and the keys, and positions as text."""

import driver

OPEN_TRON = """\
game: tron
player 1: flood-fill
board:
. . . . . . .
. . . . . . .
. . . . . . .
. . . . . . .
. . . . . . .
. . . 1 . . .
. . . ^ . . 2
"""

TWO_POCKETS = """\
board:
. . . . # . .
. . . . # . .
. . . . # . .
. . . . # . .
. . . # # . .
. . . 1 . . .
. . . ^ . . 2
"""


def cell(window, x, y, side=7):
    """The middle of a cell of a square board, as shares of the widget that it is centred in."""
    width, height = window.box(window.board)[2:]
    unit = (height - 50) / side
    return 0.5 + (x - (side - 1) / 2) * unit / width, 0.5 + (y - (side - 1) / 2) * unit / height


def flick(window, *cells):
    """A stroke through these cells, so quick that its motions fall within one frame."""
    left, top, width, height = window.box(window.board)
    moves = [["mousemove", "--window", window.xid, int(left + x * width), int(top + y * height)]
             for x, y in (cell(window, *place) for place in cells)]
    driver.xdotool(*moves[0], "mousedown", 1, *sum(moves[1:], []), "mouseup", 1)


def saved(window, path):
    window.wait(modified=True)
    window.key("ctrl+s")
    window.wait(modified=False)
    return path.read_text()


def put_on_clipboard(window, text):
    """By way of the dialog for notes, which is then cancelled."""
    window.act("edit-notes")
    window.wait_for_windows(2)
    window.click(window.find("Notes", "text"))
    window.key("ctrl+a")
    window.type(text.replace("\n", "\r"))
    window.key("ctrl+a", "ctrl+c", "Escape")
    window.wait_for_windows(1)


class Editing(driver.WindowTest):
    def test_two_pockets_are_drawn_counted_and_undone(self):
        window = self.start(size=(1360, 700))
        path = window.open(OPEN_TRON)
        window.click("Edit Board")
        window.see("Click or drag to paint walls")
        flick(window, (4, 0), (4, 4), (3, 4))
        window.find("Left: 25")
        window.find("Right: 15")
        self.assertIn(TWO_POCKETS, saved(window, path))

        window.click(window.board, *cell(window, 3, 5))
        window.see("Player 1 is on 3,5")
        window.wait(modified=False)

        window.key("ctrl+z")
        window.find("Left: 46")
        self.assertFalse(window.is_enabled("undo"))
        window.key("ctrl+shift+z")
        window.find("Left: 25")

        window.click("Trail")
        window.click("Add Player 3")
        window.key("Left", "Left", "Left", "Up", "Up", "Up", "Up", "Up")
        window.key("shift+Right", "shift+Down")
        window.find("Draw Player 3")
        window.click("Erase")
        window.key("Right", "Right", "Right", "space")
        self.assertIn("board:\n> v . . # . .\n. 3 . . . . .\n", saved(window, path))

        window.key("Escape", "Right")
        window.wait(tick=1)
        self.assertFalse(window.state("edit-board"))
        window.key("ctrl+e")
        window.see("An edit drops the recording")

    def test_the_board_keeps_still_under_a_stroke_that_revives_the_game(self):
        # Only a wide stage keeps the tree beside the editor.
        window = self.start(size=(1600, 800), settings="sidebar-visible=false")
        rows = [". . . . . . ."] * 6 + ["* . . . . > 1"]
        window.open("\n".join(["game: snake", "player: bfs", "board:", *rows, "moves: R"]))
        window.key("ctrl+e")
        window.see("An edit drops the recording")
        left, top, width, height = window.box(window.board)
        first, last = ([int(left + x * width), int(top + y * height)]
                       for x, y in (cell(window, 0, 3), cell(window, 5, 3)))
        driver.xdotool("mousemove", "--window", window.xid, *first, "mousedown", 1)
        window.until(lambda: window.box(window.board)[2] < width, "the tree")
        driver.xdotool("mousemove", "--window", window.xid, *last, "mouseup", 1)
        window.until(lambda: "is at 5,3" in window.board.description, "a straight snake")

    def test_size_seed_and_apples(self):
        window = self.start()
        path = window.open("game: snake\nplayer 1: bfs\nboard:\n> 1 . . *\n. . . . .\n. . . . .\n")
        window.key("ctrl+e")
        window.click("Size, Rules and Seed")
        window.fill("Next apples", "9,9")
        window.until(lambda: any("9,9" in text for text in window.texts()), "refusal")
        window.click(window.find("Width", "spin button"), 0.2)
        window.key("ctrl+a", "6")
        window.click(window.find("Seed", "text"))
        window.key("ctrl+a", "9")
        window.fill("Next apples", "5,2 0,1")
        window.wait_for_windows(1)
        text = saved(window, path)
        for part in "seed: 9\n", "player 1: bfs\n", "> 1 . . * .\n", "apples: 5,2 0,1\n":
            self.assertIn(part, text)

    def test_copy_paste_and_export(self):
        window = self.start()
        path = window.open("game: snake\nplayer 1: bfs\nsize: 5x5\n")
        put_on_clipboard(window, ". . .\n. 1\n* . .")
        window.key("ctrl+v")
        window.see("Line 2:")
        window.key("Escape")
        window.wait_for_windows(1)
        window.wait(modified=False)

        put_on_clipboard(window, "// [[1,1,1,0],\n// [0,0,0,0],\n// [0,0,0,2]]")
        window.key("ctrl+v")
        window.see("head on 2,0")
        window.click(window.see("head on 0,0"))
        window.click("Paste")
        window.wait_for_windows(1)
        window.wait(player="bfs")
        self.assertIn("board:\n1 < < .\n. . . .\n. . . *\n", saved(window, path))

        window.key("ctrl+c")
        window.see("Copied the position")
        window.act("example", "tron/01-two-rooms.scenario")
        before = window.wait(game="tron")
        window.key("ctrl+v")
        window.wait(game="snake", player="bfs", title="")
        window.key("ctrl+z")
        window.wait(game="tron", title=before["title"], modified=False)

        put_on_clipboard(window, "// from: a forum\n> 1 *\n. . .\nexpect: move right")
        window.key("ctrl+v")
        window.find("Passed: Player 1 plays right")
        window.key("ctrl+z")
        window.wait(game="tron")

        put_on_clipboard(window, "1 . #\n. . 2\n. . .")
        window.key("ctrl+v")
        window.wait(game="tron", modified=True)
        window.act("export-tron2010")
        window.choose_file(window.home / "map.txt", "Export Position")
        window.see("Exported “map.txt”")
        self.assertRegex((window.home / "map.txt").read_text(), r"1 ##?\n#?  2")

    def test_the_note_shows_only_when_neither_the_editor_nor_a_guess_hides_it(self):
        window = self.start()
        window.open("note: A secret.\n" + OPEN_TRON)

        def toggle(key, action, is_on):
            window.key(key)
            window.until(lambda: window.state(action) == is_on, action)
            window.wait()
            return "A secret." in window.texts()

        guess, editor = ("ctrl+g", "predict"), ("ctrl+e", "edit-board")
        for outer, inner in (guess, editor), (editor, guess):
            self.assertFalse(toggle(*outer, True))
            self.assertFalse(toggle(*inner, True))
            self.assertFalse(toggle(*inner, False))
            self.assertTrue(toggle(*outer, False))
        self.assertFalse(toggle(*guess, True))
        self.assertFalse(toggle(*editor, True))
        self.assertFalse(toggle(*guess, False))
        self.assertTrue(toggle(*editor, False))


if __name__ == "__main__":
    driver.main()
