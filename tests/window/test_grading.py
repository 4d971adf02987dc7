"""Grading a class, opening a failure, and exporting."""

import subprocess
import tempfile
import zipfile
from pathlib import Path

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
    def open_grading(self, settings="", commands="'sh {}/bot.sh'", **options):
        """With one test in ~/tests, and the options unfolded."""
        if commands:
            settings = f"grading-commands={commands}\n{settings}"
        window = self.start(settings="grading-timeout=100000\n" + settings, **options)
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

    def test_a_zip_is_graded_with_the_usual_commands_and_the_marks_go_back(self):
        home = Path(self.enterContext(tempfile.TemporaryDirectory()))
        applications = home / ".local/share/applications"
        applications.mkdir(parents=True)
        (applications / "mimeapps.list").write_text("[Default Applications]\ntext/html=b.desktop\n")
        (applications / "b.desktop").write_text(
            f"[Desktop Entry]\nType=Application\nName=B\nExec=ln -s %f {home}/shown\n")
        with zipfile.ZipFile(home / "class.zip", "w") as hand_ins:
            hand_ins.writestr("student01_101_1_bot.c", '#include <stdio.h>\nint main(void) {\n'
                              '  while (getchar() != 10) {}\n  puts("right");\n}')
            if Path("/usr/bin/node").exists():  # The starter that came with it is not run.
                hand_ins.writestr("student09_LATE_109_2_bot.py", "raise NotImplementedError")
                hand_ins.writestr("student09_LATE_109_3_bot.cjs",
                                  "process.stdin.on('data', () => console.log('left'))")
            else:
                hand_ins.writestr("student09_LATE_109_2_bot-1.py", "input()\nprint('left')")
        window = self.open_grading(commands=None, home=home)
        write(window, "book.csv", "Student,ID,Maze (1),Tron (2)\nPoints Possible,,5,20\n"
                                  "<b>One,101,,\n<b>Two,102,,\n")
        window.press("Choose a Zip of Submissions", "push button")
        window.choose_file(home / "class.zip", "Choose a Zip of Submissions")
        window.fill("Tests", "~/nowhere")
        window.see("nowhere: No such file")
        window.fill("Tests", "~/tests")
        window.see("Submissions: 2. With every test passed: 1.")
        window.see("Tests most often failed")

        window.click("student09")
        window.see("Number: 109. It was handed in late.")
        window.key("alt+o")
        window.until((home / "shown").exists, "page in the browser")
        self.assertIn("Player 1 played left.", (home / "shown").read_text())

        window.key("alt+m")
        window.see("Zip for Moodle")
        window.key("z")
        window.choose_file(home / "pages.zip", "Save the Feedback Pages")
        window.see("The results are in “pages.zip”")
        with zipfile.ZipFile(home / "pages.zip") as pages:
            self.assertEqual(len(pages.namelist()), 2)

        window.key("alt+m")
        window.see("Canvas Gradebook")
        window.key("g")
        window.choose_file(home / "book.csv", "Choose Your Gradebook")
        window.pick("Column", "Tron (2)")
        window.see("student09 (109)")
        window.see("<b>Two (102)")
        window.key("alt+s")
        window.choose_file(home / "filled.csv", "Save the Gradebook’s Copy")
        window.see("ready to upload")
        self.assertIn("<b>One,101,,20.00\n<b>Two,102,,\n", (home / "filled.csv").read_text())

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
