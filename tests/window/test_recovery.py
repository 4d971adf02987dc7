"""Work survives a kill, and other people's changes to the file."""

import re

import shutil
import tempfile
from pathlib import Path

from gi.repository import Gio, GLib

import driver

SAMPLES = driver.SOURCE / "tests/scenarios"
GAME = "// Mine.\ngame: tron\nsize: 9x9\n"


def shows_variables(window):
    return any(re.fullmatch(r"\w+ = [\d.]+", text) for text in window.texts())


class Recovery(driver.WindowTest):
    def kill_after_two_ticks(self):
        killed = self.start()
        path = killed.open(GAME)
        drafts = killed.home / ".local/state/plyglass/unsaved"
        killed.key("Right", "Right")
        killed.wait(tick=2)
        killed.until(lambda: any("moves 1: 2" in draft.read_text() or "moves 2: 2" in
                                 draft.read_text() for draft in drafts.glob("*.scenario")), "draft")
        killed.kill()
        self.assertEqual(path.read_text(), GAME)
        return path, drafts

    def test_the_next_start_offers_what_a_kill_would_have_lost(self):
        path, drafts = self.kill_after_two_ticks()
        path.touch()
        window = self.start(home=path.parent)
        window.see("before the changes to “test.scenario” were saved")
        window.press("Restore", "push button")
        window.wait(game="tron", tick=2, file=str(path), modified=True)
        window.wait_for_windows(1)
        window.key("ctrl+s")
        window.wait(modified=False)
        self.assertIn("// Mine.\n", path.read_text())
        window.until(lambda: not list(drafts.iterdir()), "empty folder of drafts")

    def test_restored_work_does_not_overwrite_a_later_edit(self):
        path, _ = self.kill_after_two_ticks()
        path.write_text(GAME + "title: Edited\n")
        window = self.start(home=path.parent)
        window.press("Restore", "push button")
        window.wait(tick=2, modified=True)
        window.see("Another program has changed “test.scenario”")
        window.wait_for_windows(1)
        window.key("ctrl+s")
        window.see("Replacing it loses those changes")
        self.assertIn("Edited", path.read_text())

    def test_a_test_opened_from_the_sidebar_is_not_overwritten_either(self):
        window = self.start()
        path = window.home / "tests/mine.scenario"
        path.parent.mkdir()
        path.write_text(GAME + "title: Mine\nexpect: survive 1\n")
        window.click("Tests")
        window.click("Open Folder…")
        window.choose_file(path.parent, "Open a Folder of Tests")
        window.click("Passed: Mine")
        window.wait(file=str(path))
        window.act("agent", "random")
        path.write_text(GAME + "title: Edited\n")
        window.key("ctrl+s")
        window.see("Replacing it loses those changes")
        self.assertIn("Edited", path.read_text())

    def test_a_file_changed_or_removed_by_someone_else(self):
        window = self.start()
        path = window.open(GAME)
        window.key("Right")
        window.wait(tick=1)
        path.write_text("game: snake\n")
        window.see("Another program has changed “test.scenario”")
        window.key("ctrl+s")
        window.press("Cancel", "push button")
        window.wait_for_windows(1)
        window.wait(game="tron", tick=1, modified=True)
        self.assertEqual(path.read_text(), "game: snake\n")
        window.key("ctrl+s")
        window.press("Replace", "push button")
        window.wait(modified=False)
        self.assertIn("game: tron\n", path.read_text())
        path.unlink()
        window.see("was removed from the disk")
        window.wait(game="tron", tick=1, modified=True)

    def test_a_file_that_is_read_as_windows_1252_says_so(self):
        window = self.start()
        path = window.home / "mixed.scenario"
        path.write_bytes("title: Élève\n".encode() + b"// caf\xe9\ngame: tron\n")
        window.act("open-file", str(path))
        window.see("mixed.scenario: line 2 is not UTF-8")

    def test_the_layout_and_recent_files_are_remembered(self):
        first = self.start(size=(1300, 720))
        first.key("F9")
        first.open(GAME)
        first.key("ctrl+b", "ctrl+q")
        self.assertEqual(first.process.wait(driver.PATIENCE), 0)
        window = self.start(home=first.home)
        self.assertFalse(window.state("sidebar"))
        self.assertIn("1300x720", driver.xdotool("getwindowgeometry", window.xid))
        window.click("Code")
        window.find("Condition", "text")
        window.click("Recent Files")
        window.see("test.scenario")

    def test_folded_panels_are_remembered_but_not_the_editors_fold(self):
        first = self.start(size=(1024, 700))
        first.click("Code")
        first.find("Variables and queue")
        self.assertFalse(shows_variables(first))
        first.key("Down")
        first.wait(step=0)
        first.key("Escape")
        first.key("ctrl+e")
        first.until(lambda: "Search tree" not in first.texts(), "room for the editor")
        first.key("ctrl+q")
        self.assertEqual(first.process.wait(driver.PATIENCE), 0)

        second = self.start(home=first.home)
        second.find("Search tree")
        second.click("Code")
        second.until(lambda: shows_variables(second), "variables")
        second.key("1")
        second.until(lambda: "Search tree" not in second.texts(), "the board alone")
        second.key("ctrl+q")
        self.assertEqual(second.process.wait(driver.PATIENCE), 0)
        self.assertEqual(self.start(home=first.home).state("view"), "board")

    def test_the_first_releases_settings_are_read_whole(self):
        sample = str(SAMPLES / "settings-1.keyfile")
        schema = Gio.SettingsSchemaSource.new_from_directory(
            str(driver.BUILD / "data"), None, True).lookup(driver.APP_ID, False)
        settings = Gio.Settings.new_full(schema, Gio.keyfile_settings_backend_new(sample, "/"))
        stored = [line.split("=", 1) for line in Path(sample).read_text().splitlines()[2:]]
        self.assertEqual(len(stored), 18)
        for key, text in stored:
            self.assertEqual(settings.get_value(key).unpack(),
                             GLib.Variant.parse(None, text).unpack(), key)

    def test_the_first_releases_unsaved_work_is_restored(self):
        state = tempfile.TemporaryDirectory()
        self.addCleanup(state.cleanup)
        drafts = Path(state.name) / "plyglass/unsaved"
        drafts.mkdir(parents=True)
        shutil.copy(SAMPLES / "format-1-snake.scenario", drafts / "old.scenario")
        path = Path(state.name) / "mine.scenario"
        path.write_text(GAME)
        (drafts / "old.origin").write_text(path.as_uri())
        window = self.start(env={"XDG_STATE_HOME": state.name})
        window.press("Restore", "push button")
        window.wait(game="snake", file=str(path), modified=True)
        window.wait_for_windows(1)
        window.key("ctrl+s")
        window.see("may have changed since this work was begun")
        self.assertEqual(path.read_text(), GAME)

    def test_a_full_disk_says_so_and_keeps_the_document(self):
        window = self.start()
        window.open(GAME)
        window.key("Right")
        window.wait(tick=1)
        (window.home / "full.scenario").symlink_to("/dev/full")
        (window.home / "test.scenario").unlink()
        (window.home / "full.scenario").rename(window.home / "test.scenario")
        window.key("ctrl+s")
        window.press("Replace", "push button")
        window.see("No space left")
        window.wait(tick=1, modified=True)


if __name__ == "__main__":
    driver.main()
