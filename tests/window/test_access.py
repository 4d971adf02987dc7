"""What a screen reader and a keyboard alone get."""

import tempfile
from pathlib import Path

import accessible
import driver

BUTTONS = {"push button", "toggle button"}
CONTROLS = BUTTONS | {"check box", "radio button", "text", "slider", "spin button", "combo box",
                      "switch"}
# The desktop has keys for these.
FRAME_BUTTONS = {"Minimize", "Maximize", "Close"}
NOTICE = "The figure is on the clipboard."


def nameless_controls(root, names, path=()):
    """Of a control made of several widgets, the outer one or its button must be named."""
    for widget in root:
        if widget.role not in CONTROLS:
            yield from nameless_controls(widget, names, (*path, names.get(widget, widget.role)))
        elif widget not in names and widget.box[2] > 0 and not any(
                part in names for part in widget if part.role in BUTTONS):
            yield (*path[-4:], widget.role, widget.name)


def tab_stops(root, radio_role):
    """The arrows move within lists and among radio buttons, so Tab need only enter those."""
    for widget in root:
        if not widget.has_state("sensitive") or widget.name in FRAME_BUTTONS:
            continue
        if widget.role in CONTROLS - {radio_role} and widget.box[2] > 0:
            yield widget
        if widget.role not in CONTROLS | {"list", "list box", "table"}:
            yield from tab_stops(widget, radio_role)


class Access(driver.WindowTest):
    def assert_all_named(self, window):
        window.wait()

        def probe():
            names = {widget: name for widget, name in window.index.names().items()
                     if driver.is_text(name)}
            return [list(nameless_controls(window.application, names))]

        self.assertEqual(window.until(probe, "walk")[0], [])

    def assert_tab_goes_round(self, window):
        """Through every button and entry of the newest window, and back to where it began."""
        top = next(window.widgets())
        visited = []
        window.key()
        for _ in range(150):
            driver.xdotool("key", "Tab")
            window.settle()
            path = accessible.focus_path(top)
            # GTK 4.8 tells of no focus while it is in the text of an entry row.
            if path and path in visited[:-1]:
                break
            visited.append(path)
        else:
            self.fail("Tab is trapped")
        radio_role = "radio button" if window.is_gtk_new else "check box"
        reached = set().union(*visited)
        self.assertEqual([widget.name for widget in tab_stops(top, radio_role)
                          if widget.path not in reached], [], top.name)

    def test_a_notice_is_kept_when_asked_and_goes_otherwise(self):
        keeping, passing = (self.start(settings=f"keep-notices={way}") for way in ("true", "false"))
        for window in keeping, passing:
            window.find("Goes down")
            window.act("copy-figure")
            window.see(NOTICE)
        passing.until(lambda: NOTICE not in passing.texts(), "its end")
        self.assertIn(NOTICE, keeping.texts())

    def test_every_control_has_a_name_and_tab_reaches_it(self):
        window = self.start()
        window.find("Goes down")
        window.key("ctrl+b")
        self.assert_tab_goes_round(window)
        window.click(window.board, 0.02, 0.5)
        for keys in (["Down"], ["Escape", "ctrl+e"]):
            window.key(*keys)
            self.assert_all_named(window)
        window.key("Escape")
        for action in ("new", "save-as-test", "add-bot", "arena", "side-by-side", "export-figure",
                       "hunt", "grade", "practice", "worksheet", "new-assignment", "autograder",
                       "share-page", "mistakes", "open-address"):
            window.act(action)
            window.wait_for_windows(2)
            self.assert_all_named(window)
            self.assert_tab_goes_round(window)
            window.key("ctrl+w" if action in ("arena", "grade") else "Escape")
            window.wait_for_windows(1)

    def test_the_position_and_the_reason_can_be_read(self):
        window = self.start()
        self.assertEqual(window.board.description,
                         "Snake, 6 by 6, tick 0. Player 1 is at 1,3.")
        window.see("It reaches the apple in 3 ticks")
        window.key("Right")
        window.wait(tick=1)
        self.assertIn("Player 1 is at 1,4.", window.board.description)

    def test_the_shortcuts_window_opens_from_the_keyboard(self):
        window = self.start()
        window.key("ctrl+question")
        window.see("Next real choice")
        window.key("Escape")
        window.wait_for_windows(1)
        for title, show in (("Add Bot", lambda: window.key("ctrl+shift+n")),
                            ("About", lambda: window.act("about", path=driver.APP_PATH))):
            show()
            window.wait_for_windows(2)
            window.see(title)
            window.key("Escape")
            window.wait_for_windows(1)

    def test_f1_hands_the_manual_to_the_browser(self):
        home = Path(self.enterContext(tempfile.TemporaryDirectory()))
        applications = home / ".local/share/applications"
        applications.mkdir(parents=True)
        (applications / "mimeapps.list").write_text("[Default Applications]\ntext/html=b.desktop\n")
        (applications / "b.desktop").write_text(
            f"[Desktop Entry]\nType=Application\nName=B\nExec=ln -s %f {home}/shown\n")
        window = self.start(home=home)
        window.key("F1")
        window.until((home / "shown").exists, "page in the browser")
        self.assertTrue((home / "shown").samefile(driver.BUILD / "docs/html/index.html"))


if __name__ == "__main__":
    driver.main()
