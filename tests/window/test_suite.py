"""The sidebar's tests, and a document's expectations."""

import zipfile

import driver

TRAP = """\
title: {title}
game: snake
seed: 7
player 1: {player}
board:
. . . . . .
. > v . . .
. . > v . .
> 1 * v . .
^ . . v . .
^ < < < . .
expect 1: move down
expect 1: survive 30
"""


def write(path, title, player):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(TRAP.format(title=title, player=player))
    return path


class Suite(driver.WindowTest):
    def test_a_teacher_sets_an_algorithm_a_cost_and_a_weight(self):
        window = self.start()
        window.open("game: maze\nplayer 1: bfs\nboard:\n1 9 9 *\n. # # .\n. . . .\n"
                    "expect: cost at most 19\nweight: 0.125\n")
        window.click("Test")
        window.find("Passed: Player 1 wins at a cost of 19 at most")
        window.act("add-expectation")
        window.pick("Expectation", "Behaves as an algorithm")
        window.pick("Algorithm", "A* search")
        window.click("Add")
        window.see("It pays no heed to rough ground")
        window.act("edit-notes")
        window.click(window.find("Hidden from students", "check box"))
        window.click("Apply")
        window.see("Weight 0.125, hidden from students")
        window.key("ctrl+s")
        window.wait(modified=False)
        self.assertIn("expect 1: behaves as a-star\nweight: 0.125\nhidden: yes\n",
                      (window.home / "test.scenario").read_text())

    def test_an_autograder_is_made_from_a_folder_of_tests(self):
        window = self.start()
        write(window.home / "tests/a.scenario", "Deep", "lookahead depth=8")
        window.act("autograder")
        window.click("Save…")
        window.see("Choose the folder of tests, and give a command.")
        window.click(window.find("Commands", "text"))
        window.key("ctrl+a")
        window.type("python3 {}/bot.py")
        window.pick("Show results of hidden tests", "At once")
        window.fill("Folder of tests", str(window.home / "tests"))
        window.choose_file(window.home / "made.zip", "Save the Autograder")
        window.see("set the autograder’s points to 1")
        with zipfile.ZipFile(window.home / "made.zip") as made:
            self.assertRegex(made.read("run_autograder").decode(),
                             "(?s)--reveal at-once.*--command 'python3 {}/bot.py'")
            self.assertIn("tests/a.scenario", made.namelist())

    def test_a_red_test_turns_green_with_a_parameter_and_files_are_watched(self):
        window = self.start()
        folder = window.home / "tests"
        path = write(folder / "a.scenario", "<b>Shallow</b> & co", "lookahead depth=2")
        write(folder / "b.scenario", "Deep", "lookahead depth=8")
        write(folder / "c.scenario", "Mine", "bot")
        (folder / "d.scenario").write_text("game: tron\nplayer 1: flod-fill\n")
        window.click("Tests")
        window.click("Open Folder…")
        window.choose_file(folder, "Open a Folder of Tests")
        window.see("1 passed, 1 failed, 2 errors")
        window.see("a file never names its program")
        window.see("did you mean flood-fill?")

        window.click("Failures")
        window.until(lambda: "Passed: Deep" not in window.texts(), "shorter list")
        window.click("Failures")
        window.find("Passed: Deep")

        window.click("Failed: <b>Shallow</b> & co")
        window.wait(file=str(path), move="right")
        window.find("Failed: Player 1 plays down")
        window.find("Failed: Player 1 survives 30 ticks")
        window.click("Watch It Played")
        window.wait(outcome="lost", branch=1, modified=False)
        window.click("Go There")
        window.wait(tick=0, branch=0)
        window.click("Player")
        window.find("Failed: 0 of 2 met")
        window.fill("Depth", "8")
        window.find("Passed: 2 of 2 met")
        window.find("Failed: <b>Shallow</b> & co")
        window.key("ctrl+s")
        window.find("Passed: <b>Shallow</b> & co")
        self.assertEqual(driver.cli("check", path).returncode, 0)

        (folder / "d.scenario").unlink()
        write(folder / "new/deeper/e.scenario", "Newcomer", "lookahead depth=1")
        window.see("2 passed, 1 failed, 1 error")
        write(folder / "new/deeper/e.scenario", "Newcomer", "human")
        window.see("Player 1 is a person")

        window.click("Test the seated player")
        window.find("4 passed")
        window.fill("Depth", "2")
        window.find("4 failed")
        window.key("ctrl+s")
        window.wait(modified=False)
        window.click("Failed: Deep")
        window.wait(title="Deep", player="lookahead depth=2", modified=False)

    def test_a_long_run_can_be_stopped_and_the_window_closed(self):
        window = self.start()
        folder = window.home / "many"
        folder.mkdir()
        for number in range(300):
            (folder / f"{number}.scenario").write_text("game: tron\nexpect: survive 1\n")
        (folder / "slow.scenario").write_text(
            "game: snake\nsize: 256x256\nplayer 1: hamilton\nexpect: survive 10000000\n")
        window.act("open-tests")
        window.choose_file(folder, "Open a Folder of Tests")
        window.see("Running: 300 of 301")
        window.click("Stop the Tests")
        window.see("300 passed, 1 not run")
        window.wait()
        window.key("ctrl+shift+t")
        window.see("Running: 300 of 301")
        window.key("ctrl+w")
        self.assertEqual(window.process.wait(driver.PATIENCE), 0)

    def test_expectations_title_and_notes_are_edited(self):
        window = self.start()
        path = window.open(TRAP.format(title="Trap", player="lookahead depth=8"))
        window.click("Edit Expectation")
        window.click("↓ Down")
        window.click("Apply")
        window.see("Choose at least one move.")
        window.click("↑ Up")
        window.click("Apply")
        window.find("Failed: Player 1 plays up")
        window.wait_for_windows(1)
        window.click("Remove Expectation")
        window.see("1 of 1 met")

        window.key("Right")
        window.wait(tick=1)
        window.click("Add…")
        window.see("Expectations are about tick 0")
        window.pick("Expectation", "Gives a move a score")
        window.find("Score", "text")
        window.press("→ Right")
        window.fill("Score", "0,04")
        window.see("2 of 2 met")
        window.wait_for_windows(1)

        window.click("Title and Notes…")
        window.wait_for_windows(2)
        window.key("ctrl+a")
        window.type("Bait")
        window.click(window.find("Notes", "text"))
        window.type("One.\rTwo.")
        window.click("Apply")
        window.wait_for_windows(1)
        window.key("ctrl+s")
        window.wait(title="Bait", modified=False)
        self.assertIn("title: Bait\nnote: One.\nnote: Two.\n", path.read_text())
        self.assertIn("expect 1: survive 30\nexpect 1: score right 0.04\n", path.read_text())

    def test_every_test_of_a_large_folder_is_run_and_few_have_a_row(self):
        window = self.start()
        folder = window.home / "tests"
        folder.mkdir()
        for number in range(400):
            (folder / f"{number}.scenario").write_text("game: tron\n")
        window.act("open-tests")
        window.choose_file(folder, "Open a Folder of Tests")
        window.see("400 skipped")
        self.assertLess(sum(name.startswith("Skipped: ") for name in window.texts()), 250)


if __name__ == "__main__":
    driver.main()
