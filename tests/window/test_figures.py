"""Figures from the window are those of `plyglass-cli render`, folded as the tree panel is."""

import re
import subprocess

import driver

ROOM = "game: tron\nsize: 7x5\nplayer 1: flood-fill\n"


def open_dialog(window):
    window.key("ctrl+shift+e")
    window.wait_for_windows(2)
    window.wait()


def export(window, name, heading="Save the Figure"):
    window.wait()
    window.click("Export…")
    window.choose_file(window.home / name, heading)
    window.see(f"Exported to “{name}”")
    window.wait_for_windows(1)
    return window.home / name


def count_frames(path):
    return len(subprocess.run(["identify", path], capture_output=True).stdout.splitlines())


class Figures(driver.WindowTest):
    def test_web_pages(self):
        window = self.start()
        path = window.open(ROOM)
        expected = window.home / "expected.html"
        window.act("share-page")
        window.wait_for_windows(2)
        window.click(window.find("Ask for each move first", "check box"))
        driver.cli("render", path, "--predict", "-o", expected)
        page = export(window, "room.html", "Save the Web Page")
        self.assertEqual(page.read_bytes(), expected.read_bytes())

        self.assertFalse(window.is_enabled("share-lesson"))
        path = window.home / "rooms.md"
        path.write_text(f"# Rooms\n\n## One\n\n```scenario\n{ROOM}```\n")
        window.act("open-file", str(path))
        window.see("Step 1 of 1")
        window.act("share-lesson")
        window.wait_for_windows(2)
        window.click(window.find("Steps inside decisions", "check box"))
        driver.cli("render", path, "--steps", "none", "-o", expected)
        page = export(window, "lesson.html", "Save the Web Page")
        self.assertEqual(page.read_bytes(), expected.read_bytes())

    def test_a_learning_curve(self):
        window = self.start()
        path = window.open("game: maze\nsize: 5x5\nplayer 1: value-iteration\n")
        expected = window.home / "expected.png"
        window.key("3")
        open_dialog(window)
        driver.cli("render", path, "--view", "curve", "-o", expected)
        self.assertEqual(export(window, "curve.png").read_bytes(), expected.read_bytes())

    def test_a_board_and_its_films(self):
        window = self.start()
        path = window.open(ROOM)
        expected = window.home / "expected.png"
        open_dialog(window)
        window.click("Greyscale")
        for part in ("Title", "Sentence", "Legend"):
            window.click(window.find(part, "check box"))
        driver.cli("render", path, "--theme", "print", "--bare", "-o", expected)
        self.assertEqual(export(window, "board.png").read_bytes(), expected.read_bytes())

        open_dialog(window)
        window.pick("Pages", "Option by option")
        window.pick("Format", "Animated GIF")
        pages = int(window.see("Page 1 of").split()[-1])
        self.assertIn(pages, range(3, 6))
        self.assertEqual(count_frames(export(window, "flood.gif")), pages)

        window.key("Right", "Right", "Right")
        window.wait(tick=3)
        open_dialog(window)
        window.pick("Pages", "Tick by tick")
        window.find("Page 1 of 4")
        window.click("Export…")
        window.choose_file(window.home / "ticks.png", "Save the Figure")
        window.see("holds one picture")
        self.assertFalse((window.home / "ticks.png").exists())
        self.assertTrue(export(window, "ticks.pdf").read_bytes().startswith(b"%PDF"))

    def test_the_tree_as_it_is_folded_and_the_clipboard(self):
        window = self.start()
        window.fill("Depth", "3")
        window.wait(player="lookahead depth=3")
        window.click(window.board)
        nodes = int(re.match(r"\d+", window.see(" nodes"))[0])
        window.key("t", "u")
        open_dialog(window)
        window.pick("Format", "Graphviz DOT")
        self.assertEqual(export(window, "whole.dot").read_text().count(" -> "), nodes)
        window.key("slash")
        open_dialog(window)
        window.pick("Format", "Graphviz DOT")
        self.assertLess(export(window, "best.dot").read_text().count(" -> "), nodes)
        window.key("ctrl+shift+c")
        window.see("The figure is on the clipboard.")

    def test_a_long_export_is_cancelled_and_leaves_no_file(self):
        window = self.start()
        window.open("game: snake\nsize: 30x30\nplayer 1: hamilton\n")
        window.key("End")
        window.until(lambda: window.status()["last"] > 4000, "a long game")
        window.key("Escape")
        window.wait()
        open_dialog(window)
        window.pick("Pages", "Tick by tick")
        window.pick("Format", "Animated GIF")
        window.wait()
        window.click("Export…")
        window.choose_file(window.home / "long.gif", "Save the Figure")
        window.find("Progress")
        window.click("Cancel")
        window.wait_for_windows(1)
        window.wait()
        self.assertFalse((window.home / "long.gif").exists())


if __name__ == "__main__":
    driver.main()
