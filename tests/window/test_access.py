"""What a screen reader and a keyboard alone get."""

import re

import driver

CONTROLS = {"push button", "toggle button", "check box", "radio button", "text", "slider",
            "spin button", "combo box", "switch"}


def is_named(widget):
    return widget.name and not re.fullmatch(r"(Gtk|Adw|Ply)[A-Z]\w+", widget.name)


def nameless_controls(window, root=None, path=(), is_inside=False):
    """A control made of several widgets needs only the outer one named."""
    for widget in root or window.application:
        is_control = widget.role in CONTROLS
        if is_control and not is_inside and not is_named(widget):
            yield (*path[-4:], widget.role, widget.name)
        yield from nameless_controls(window, widget, (*path, widget.name), is_inside or is_control)


class Access(driver.WindowTest):
    def assert_all_named(self, window):
        window.wait()
        self.assertEqual(window.until(lambda: [list(nameless_controls(window))], "walk")[0], [])

    def test_every_control_has_a_name(self):
        window = self.start()
        window.find("Goes down")
        for keys in (["ctrl+b", "Escape", "Down"], ["Escape", "ctrl+e"]):
            window.key(*keys)
            self.assert_all_named(window)
        window.key("Escape")
        for action in ("new", "save-as-test", "add-bot", "arena", "side-by-side", "export-figure",
                       "hunt", "grade"):
            with self.subTest(action):
                window.act(action)
                window.wait_for_windows(2)
                self.assert_all_named(window)
                window.key("Escape")
                window.wait_for_windows(1)

    def test_the_position_and_the_reason_can_be_read(self):
        window = self.start()
        self.assertEqual(window.find("Board").description,
                         "Snake, 6 by 6, tick 0. Player 1 is at 1,3.")
        window.see("It reaches the apple in 3 ticks")
        window.key("Right")
        window.wait(tick=1)
        self.assertIn("Player 1 is at 1,4.", window.find("Board").description)

    def test_the_shortcuts_window_opens_from_the_keyboard(self):
        window = self.start()
        window.key("ctrl+question")
        window.see("Next real choice")


if __name__ == "__main__":
    driver.main()
