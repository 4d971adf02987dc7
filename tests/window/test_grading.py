"""Grading a class, opening a failure, and exporting."""

import subprocess

import driver

TEST = """\
title: The <larger> room
game: tron
board:
. . v . . . .
. . v . . # 2
. . 1 . . . .
expect: move right
"""
HAS_SANDBOX = subprocess.run(
    "bwrap --unshare-all --unshare-user --disable-userns --ro-bind / / --proc /proc true",
    shell=True, capture_output=True).returncode == 0


def write(window, name, text):
    path = window.home / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


class Grading(driver.WindowTest):
    def open_grading(self, settings=""):
        """With one test in ~/tests, and the options unfolded."""
        window = self.start(settings="grading-commands='sh {}/bot.sh'\ngrading-timeout=100000\n"
                            + settings)
        write(window, "tests/room.scenario", TEST)
        window.act("grade")
        window.wait_for_windows(2)
        window.key("alt+l")
        if not HAS_SANDBOX:
            window.click(window.see("Turn the sandbox off"))
        return window

    def test_a_class_is_graded_in_two_goes_and_a_failure_opens(self):
        window = self.open_grading()
        write(window, "class/<b>Ann/bot.sh", 'read x; echo \'{"move":"left","note":"I like it"}\'')
        write(window, "class/Bob/readme", "")
        write(window, "class/Zoé/bot.sh", "sleep 100")
        window.press("Grade", "push button")
        window.see("Choose the folder of tests")
        window.fill("Tests", "~/tests")
        window.fill("Submissions", "~/class")
        window.see("Runs done: 2 of 3")
        window.press("Stop", "push button")
        window.see("Resume to go on")
        write(window, "class/Zoé/bot.sh", "read x; echo right")
        window.press("Resume", "push button")
        window.see("Submissions: 3. With every test passed: 1.")
        window.see("has no file bot.sh")

        for keys, name, text in [(["s"], "marks.csv", "Zoé;1;1;100"), (["r"], "marks.html", "Zoé")]:
            window.key("alt+e")
            window.see("HTML Report")
            window.key(*keys)
            window.choose_file(window.home / name, "Export the Results")
            window.see(f"The results are in “{name}”")
            self.assertIn(text, (window.home / name).read_text())

        window.click("<b>Ann")
        window.see("Player 1 played left.")
        window.click(window.see("in the Debugger"))
        window.wait(title="<b>Ann · The <larger> room", tick=0, move="left", player="bot")
        window.see("I like it")

        write(window, "class/Zoé/bot.sh", "sleep 100")
        window.press("Grade", "push button")
        window.see("Runs done: 2 of 3")
        window.act("quit", path=driver.APP_PATH)
        self.assertEqual(window.process.wait(driver.PATIENCE), 0, window.output())

    def test_bots_of_2010_play_a_board_from_a_chosen_seed(self):
        window = self.open_grading("grading-games=2")
        # After the four opening moves, player 1 has two cells left on its right, and player 2 one.
        write(window, "corridors.scenario", "game: tron\nboard:\n1......\n#######\n2.....#\n")
        # They answer the line that gives a map's size: Ann goes right, and Bob up.
        write(window, "class/Ann/bot.sh", "sed -un 's/^7 3$/2/p'")
        write(window, "class/Bob/bot.sh", "sed -un 's/^7 3$/1/p'")
        window.pick("Protocol", "tron2010")
        window.click(window.find("Choose a Board", "push button"))
        window.choose_file(window.home / "corridors.scenario", "Choose a Board")
        window.fill("First Seed", "forty")
        window.fill("Tests", "~/tests")
        window.fill("Submissions", "~/class")
        window.see("“forty” is not a seed")
        window.fill("First Seed", "40")
        window.see("Submissions: 2. With every test passed: 1.")
        kept = window.home.glob(".cache/plyglass/grading/*/*/games/corridors/*.scenario")
        self.assertEqual(sorted((path.parts[-4], path.stem) for path in kept),
                         [("Bob", "seed-40"), ("Bob", "seed-41")])
        keyfile = window.home / ".config/glib-2.0/settings/keyfile"
        self.assertIn("grading-protocol='tron2010'", keyfile.read_text())


if __name__ == "__main__":
    driver.main()
