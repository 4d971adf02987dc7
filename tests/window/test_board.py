"""Zooming and panning the board, and reading its cells, with real keys and clicks."""

import re

import driver

LARGE = "game: tron\nsize: 64x64\nplayer 1: flood-fill\n"


def head(window):
    found = re.search(r"Player 1 is at (\d+),(\d+)", window.find("Board").description)
    return int(found[1]), int(found[2])


def point(window, *shares):
    """Moves the pointer to a place on the board, and gives the cell that is read out."""
    driver.xdotool(*window._approach("Board", shares)[0])
    window.settle()
    return read_out(window)


def read_out(window):
    window.settle()
    found = next(filter(None, (re.match(r"(\d+),(\d+)(\s|$)", text) for text in window.texts())))
    return int(found[1]), int(found[2])


def cells_across(window):
    return point(window, 0.7, 0.5)[0] - point(window, 0.3, 0.5)[0]


class Board(driver.WindowTest):
    def open_large(self):
        window = self.start(size=(1024, 768))
        window.open(LARGE)
        window.wait()
        return window

    def test_a_layer_too_small_to_read_leads_to_a_view_that_follows_the_head(self):
        window = self.open_large()
        window.click("Distances")
        window.click("Too small to read: Distances")
        window.until(lambda: not any("Too small" in text for text in window.texts()), "numbers")
        self.assertTrue(window.state("board-follow"))
        window.key(*["plus"] * 2)
        before, seen = head(window), point(window, 0.5, 0.5)
        window.key(*["Right"] * 8)
        window.wait(tick=8)
        after, now = head(window), point(window, 0.5, 0.5)
        self.assertLessEqual(abs(now[0] - after[0]) + abs(now[1] - after[1]), 2)
        self.assertEqual(now == seen, after == before)
        window.key("l")
        self.assertFalse(window.state("board-follow"))
        self.assertGreater(point(window, 0.5, 0.5)[0], now[0])

    def test_wheel_drag_map_and_a_new_document(self):
        window = self.open_large()
        # Further left, the first notch would slide the board up against its ruler.
        whole, cell = cells_across(window), point(window, 0.55, 0.6)
        driver.xdotool("click", "--repeat", 6, 4)
        self.assertLessEqual(max(abs(a - b) for a, b in zip(read_out(window), cell)), 1)
        self.assertLess(cells_across(window), whole / 3)
        cell = point(window, 0.4, 0.6)
        window.drag("Board", (0.4, 0.6), (0.5, 0.5), (0.6, 0.4))
        self.assertEqual(read_out(window), cell)
        window.click("Board", 0.98, 0.98)
        self.assertGreater(min(point(window, 0.5, 0.5)), 50)
        window.key("0")
        self.assertEqual(cells_across(window), whole)
        window.key("f")
        window.open(LARGE, "another.scenario")
        self.assertEqual(cells_across(window), whole)
        self.assertFalse(window.state("board-follow"))

    def test_a_cell_selected_by_keys_is_read_out_and_kept_in_view(self):
        window = self.open_large()
        x, y = head(window)
        window.key("f", *["plus"] * 5, *["alt+Down"] * 9)
        readout = window.see("Distances: ")
        self.assertRegex(readout, rf"^{x},{y + 9}\s")
        (_, top, _, height), (_, line, _, _) = window.box("Board"), window.box(readout)
        self.assertTrue(top <= line < top + height)
        self.assertIn(point(window, 0.5, 0.97)[1], (y + 9, y + 10))

    def test_the_editor_paints_the_cell_under_the_pointer(self):
        window = self.open_large()
        window.key("f", "ctrl+e")
        cell = point(window, 0.7, 0.2)
        window.click("Board", 0.7, 0.2)
        window.see(f"{cell[0]},{cell[1]} · Wall")

    def test_a_figure_shows_what_is_in_view(self):
        window = self.open_large()
        window.click("Distances")
        window.key("ctrl+shift+e")
        window.see("Zoom in, or make the figure larger.")
        window.key("Escape")
        window.wait_for_windows(1)
        window.key("f", "ctrl+shift+e")
        window.wait_for_windows(2)
        window.wait()
        self.assertFalse([text for text in window.texts() if "Too small" in text])

    def test_the_tree_keeps_the_zoom_keys_while_it_has_the_focus(self):
        window = self.start()
        window.open("game: tron\nsize: 25x25\nplayer 1: minimax\n")
        window.wait()
        window.key("t", "plus")
        self.assertFalse(window.state("board-follow"))
        window.click(window.board)
        window.key("plus")
        window.find("Show the Whole Board")


if __name__ == "__main__":
    driver.main()
