"""Grading a class, opening a failure, exporting, and making a worksheet."""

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
    def test_a_class_is_graded_in_two_goes_and_a_failure_opens(self):
        window = self.start(settings="grading-commands='sh {}/bot.sh'\ngrading-timeout=100000")
        write(window, "tests/room.scenario", TEST)
        write(window, "class/<b>Ann/bot.sh", 'read x; echo \'{"move":"left","note":"I like it"}\'')
        write(window, "class/Bob/readme", "")
        write(window, "class/Zoé/bot.sh", "sleep 100")
        window.act("grade")
        window.wait_for_windows(2)
        window.press("Grade", "push button")
        window.see("Choose the folder of tests")
        if not HAS_SANDBOX:
            window.key("alt+l")
            window.click(window.see("Turn the sandbox off"))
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
            # A spare Return, meant for the chooser, may have opened the menu again.
            window.key("Escape")

        window.click("<b>Ann")
        window.see("Player 1 played left.")
        window.click(window.see("in the Debugger"))
        window.wait(title="<b>Ann · The <larger> room", tick=0, move="left", player="bot")
        window.see("I like it")

        write(window, "class/Zoé/bot.sh", "sleep 100")
        window.press("Grade", "push button")
        window.see("Runs done: 2 of 3")
        window.bus.call_sync(driver.APP_ID, "/org/plyglass/Plyglass", "org.gtk.Actions", "Activate",
                             driver.GLib.Variant("(sava{sv})", ("quit", [], {})), None, 0, -1)
        self.assertEqual(window.process.wait(driver.PATIENCE), 0, window.output())

    def test_a_folder_becomes_a_worksheet(self):
        window = self.start()
        write(window, "week/room.scenario", TEST)
        window.act("worksheet")
        window.choose_file(window.home / "week", "Choose a Folder of Scenarios")
        window.choose_file(window.home / "sheet.pdf", "Save the Worksheet")
        window.see("answer key are in “sheet.pdf”")
        self.assertEqual((window.home / "sheet.pdf").read_bytes()[:5], b"%PDF-")


if __name__ == "__main__":
    driver.main()
