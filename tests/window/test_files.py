"""Opening, saving and saving as a test, through the real dialogs."""

import driver

TRAP = driver.SOURCE / "data/examples/snake/01-the-apple-is-a-trap.scenario"


class Files(driver.WindowTest):
    def test_a_saved_test_passes_and_a_weaker_player_fails_it(self):
        window = self.start()
        path = window.home / "trap.scenario"
        window.key("ctrl+t")
        window.see("The player passes this test now")
        window.key("ctrl+a")
        window.type("<b>Trap</b> & co")
        window.key("Return")
        window.choose_file(path, "Save Test")
        window.see("Saved the test")
        self.assertIn("expect 1: move down\n", path.read_text())
        self.assertEqual(driver.cli("check", path).returncode, 0)
        self.assertEqual(driver.cli("check", path, "--player", "lookahead depth=2").returncode, 1)
        window.wait_for_windows(1)
        window.key("ctrl+o")
        window.choose_file(path, "Open")
        window.wait(file=str(path), title="<b>Trap</b> & co", move="down")

    def test_tied_moves_are_all_offered(self):
        window = self.start()
        window.act("example", "tron/02-hugging-the-wall.scenario")
        window.wait(game="tron")
        window.click("Save as Test")
        window.see("The player passes this test now")
        window.click("→ Right")
        window.see("The player fails this test now")
        window.click("Save…")
        window.choose_file(window.home / "tie.scenario", "Save Test")
        window.see("Saved the test")
        self.assertIn("expect 1: move up or down\n", (window.home / "tie.scenario").read_text())

    def test_closing_asks_and_the_recording_reopens_where_it_was(self):
        window = self.start()
        path = window.home / "game.scenario"
        window.key("ctrl+n")
        window.click("Tron")
        window.fill("Seed", "42")
        window.wait(game="tron", tick=0)
        window.wait_for_windows(1)
        window.key("Right", "Right", "Right")
        window.wait(tick=3)
        window.key("Left")
        window.wait(tick=2, modified=True)
        window.key("ctrl+w")
        window.press("Cancel", "push button")
        window.wait_for_windows(1)
        window.key("ctrl+w")
        window.press("Save", "push button")
        window.choose_file(path, "Save As")
        self.assertEqual(window.process.wait(driver.PATIENCE), 0)
        self.assertIn("seed: 42\n", path.read_text())
        self.start(path).wait(game="tron", tick=2, last=3, modified=False)

    def test_discarding_on_close_ends_cleanly(self):
        window = self.start()
        window.key("ctrl+question")
        window.find("Play or pause")
        window.key("Escape")
        window.wait_for_windows(1)
        path = window.open("game: tron\n", "race.scenario")
        window.key("shift+Right")
        window.wait(tick=5, modified=True)
        window.key("ctrl+t")
        window.press("Save…", "push button")
        window.choose_file(window.home / "test.scenario", "Save Test")
        window.see("Saved the test")
        self.assertIn("title: race, tick 5\n", (window.home / "test.scenario").read_text())
        window.wait_for_windows(1)
        window.key("ctrl+w")
        window.wait_for_windows(2)
        window.click(window.find("Discard", "push button"))
        self.assertEqual(window.process.wait(driver.PATIENCE), 0, window.output())
        self.assertEqual(path.read_text(), "game: tron\n")

    def test_a_wrong_file_leaves_the_document_alone(self):
        window = self.start(TRAP)
        window.wait(file=str(TRAP))
        wrong = window.home / "wrong.scenario"
        wrong.write_text("game: tron\nplayer 1: flod-fill\n")
        window.act("open-file", str(wrong))
        self.assertRegex(window.see("did you mean flood-fill?"), r"^wrong\.scenario:2: ")
        window.wait(game="snake", file=str(TRAP))

    def test_a_failed_save_says_why_and_keeps_the_work(self):
        window = self.start()
        (window.home / "gone").mkdir()
        path = window.open("game: tron\nsize: 9x9\n", "gone/game.scenario")
        window.key("Right")
        window.wait(tick=1, modified=True)
        path.unlink()
        path.parent.rmdir()
        window.key("ctrl+s")
        window.see("Could Not Save “game.scenario”")
        window.wait(tick=1, modified=True)


if __name__ == "__main__":
    driver.main()
