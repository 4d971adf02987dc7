"""The keys work whatever has just closed, and Return accepts a dialog."""

import accessible
import driver


def wait_for_focus(window, widget):
    window.until(lambda: widget.path in accessible.focus_path(next(window.widgets())),
                 f"focus on {widget.name}")


class Keyboard(driver.WindowTest):
    def test_the_keys_work_once_the_focused_widget_has_gone(self):
        window = self.start()
        window.click("Main Menu")
        window.press("Teaching")
        window.find("Presentation")
        window.key("Escape", "ctrl+g")
        window.click(window.find("Reveal", "push button"))
        wait_for_focus(window, window.board)
        window.key("ctrl+g", "Right")
        window.wait(tick=1)
        window.click("First Tick")
        window.wait(tick=0)
        wait_for_focus(window, window.board)

    def test_return_accepts_from_any_field(self):
        window = self.start()
        window.key("ctrl+n")
        window.wait_for_windows(2)
        window.key("Return")
        window.wait(title="")
        window.wait_for_windows(1)

        window.key("ctrl+n")
        window.click("Tron")
        window.key("Return")
        window.wait(game="tron")
        window.wait_for_windows(1)

        window.act("edit-setup")
        window.wait_for_windows(2)
        window.key("3", "0", "Return")
        window.see("Tron 30×")
        window.wait_for_windows(1)

        window.act("add-expectation")
        window.wait_for_windows(2)
        window.key("Return")
        window.see(" of 1 met")

    def test_return_is_left_to_a_button_and_to_lines_of_text(self):
        window = self.start()
        path = window.open("game: tron\n")
        window.key("ctrl+n")
        window.wait_for_windows(2)
        window.key("shift+Tab", "Return")
        window.wait_for_windows(1)
        window.act("edit-notes")
        window.click(window.find("Notes", "text"))
        window.key("a", "Return", "b", "ctrl+Return")
        window.wait_for_windows(1)
        window.key("ctrl+w")
        window.see("Save Changes?")
        window.key("Return")
        self.assertEqual(window.process.wait(driver.PATIENCE), 0)
        self.assertIn("note: a\nnote: b\n", path.read_text())


if __name__ == "__main__":
    driver.main()
