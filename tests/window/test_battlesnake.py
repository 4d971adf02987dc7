"""A Battlesnake game in the window: from its file to a branch and a test, and its editor."""

import shutil
from pathlib import Path

import driver

DATA = Path(__file__).resolve().parents[1] / "unit/battlesnake/data"


class Battlesnake(driver.WindowTest):
    def test_a_recorded_game_becomes_a_test_and_a_branch(self):
        window = self.start()
        window.act("open-file", shutil.copy(DATA / "royale.jsonl", window.home))
        window.wait(game="battlesnake", file="", last=17, seat=2)
        window.key("w")
        window.see("Lost at tick 14")
        window.press("Save as Test…", "push button")
        window.see("The player fails this test now")
        window.key("Return")
        test = window.home / "royale.scenario"
        window.choose_file(test, "Save Test")
        window.until(test.exists, "the test")
        window.wait_for_windows(1)
        self.assertIn("expect 2: move right\n", test.read_text())
        self.assertEqual(driver.cli("check", test, "--player", "script moves=U").returncode, 1)

        window.act("agent", "voronoi")
        window.wait(player="voronoi")
        window.key("Right")
        window.see("flood-fill plays for them")
        window.wait(tick=15, branch=1)

    def test_a_bot_that_answers_differently_is_doubted(self):
        window = self.start()
        window.open("game: battlesnake\nboard:\n. . . .\n> > 1 *\n. . . .\nexpect: move up\n")
        server = (DATA.parents[2] / "support/web_bot.py").read_text()
        # Its first answer, whoever asks for it, is the only one that goes up.
        code = ("import os; reply = {'move': 'down' if os.path.exists('asked') else 'up'}; "
                "open('asked', 'w').close()")
        (window.home / "bot").mkdir()
        (window.home / "bot/main.py").write_text(f"import sys; sys.argv[1:] = [{code!r}]\n{server}")
        window.act("add-bot")
        window.wait_for_windows(2)
        window.click(window.find("Folder", "text"), 0.2)
        window.type(str(window.home / "bot"))
        window.fill("Command, or address such as http://127.0.0.1:8000", "python3 main.py")
        window.act("page", "test")
        window.see("so this result may be luck")

    def test_health_is_edited(self):
        window = self.start()
        window.open("game: battlesnake\nboard:\n. . . .\n> > 1 *\n. . . .\n")
        window.click("Edit Board")
        window.act("edit-setup")
        window.wait_for_windows(2)
        window.click(window.find("Health of player 1", "spin button"), 0.2)
        window.key("ctrl+a", "1", "Tab")
        window.click("Apply")
        window.see("every other move is fatal")


if __name__ == "__main__":
    driver.main()
