"""Naming a bot's bug, seeing it, keeping it as a test, and mending it."""

import shlex

import driver

GAME = "game: tron\nsize: 9x9\n"


class Diagnose(driver.WindowTest):
    def test_a_planted_bug_is_named_shown_kept_and_mended(self):
        window = self.start()
        window.open(GAME)
        window.act("add-bot")
        window.add_python_starter()
        window.see("Room going")
        code = window.home / "tron-bot/bot.py"
        right = code.read_text()
        code.write_text(right.replace("    best = max(", "    print('planted')\n    best = min("))
        window.see("planted")
        window.key("ctrl+i")
        window.see("plays the worst move")

        window.press("Show the Smallest Board", "push button")
        window.see(", and the reference")
        test = window.home / "tron-bot/tests/bug.scenario"
        window.press("Save It as a Test…", "push button")
        window.choose_file(test, "Save Test")
        window.see("Saved the test")
        check = ("check", test, "--timeout", 0, "--bot", shlex.join(["python3", str(code)]))
        self.assertEqual(driver.cli(*check).returncode, 1)

        code.write_text(right)
        window.see("The bot has changed since then.")
        window.press("Diagnose Again", "push button")
        window.see("behaves as flood-fill")
        self.assertEqual(driver.cli(*check).returncode, 0)

        window.act("meant-to-be", "minimax depth=1")
        window.press("Diagnose", "push button")
        window.see("moves that minimax would not")

    def test_a_search_is_taken_for_one_at_the_depth_that_it_has(self):
        window = self.start(settings="bots=[('tron', 'mine', 'python3 bot.py', 'mine', 'json', 0)]")
        driver.cli("new-bot", "tron", "--kind", "search", window.home / "mine")
        window.open(GAME)
        window.act("bot", "mine")
        window.until(lambda: window.state("meant-to-be") == "alpha-beta", "a guess")
        window.fill("depth", "1")
        window.wait()
        window.key("ctrl+i")
        window.see("behaves as alpha-beta")
        window.act("reference", "alpha-beta")
        window.see("They agree")
        self.assertTrue(window.state("compare-scores"))

        window.act("meant-to-be", "alpha-beta depth=2")
        window.key("ctrl+i")
        window.see("its depth is off by one")

    def test_a_bot_that_hangs_can_be_stopped_and_closed_on(self):
        window = self.start(settings="bots=[('tron', 'stuck', 'sleep 600', '', 'json', 0)]")
        window.open(GAME)
        window.act("bot", "stuck")
        window.until(lambda: window.is_enabled("diagnose"), "the panel")
        window.key("ctrl+i")
        window.until(lambda: not window.is_enabled("diagnose"), "a diagnosis")
        window.press("Stop Diagnosing", "push button")
        window.until(lambda: window.is_enabled("diagnose"), "its end")
        window.key("ctrl+i")
        window.until(lambda: not window.is_enabled("diagnose"), "another")
        window.key("ctrl+w")
        self.assertEqual(window.process.wait(driver.PATIENCE), 0)


if __name__ == "__main__":
    driver.main()
