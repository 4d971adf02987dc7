"""Adding, editing, comparing and mending a bot, without restarting the window."""

import json
import os
import re
import shlex
import sys
from pathlib import Path

import driver

# Straight on for two ticks. Then going up leads to 3 cells, and going down to 13.
ROOMS = """\
game: tron
player 2: script moves=L
board:
# # . . # # # #
# # # . # # # #
> 1 . . # . . .
# # # . # # # #
. . . . . . # #
. . . . . . # #
# # # # # # # #
. . . . . . . 2
"""


def process_of(window):
    return int(re.search(r"Process (\d+)", window.see("Process "))[1])


def is_running(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    return True


class Bots(driver.WindowTest):
    def test_a_planted_bug_is_found_kept_and_mended(self):
        window = self.start()
        window.open(ROOMS)
        window.act("add-bot")
        window.add_python_starter()
        window.wait(player="bot", move="right")
        window.see("Room going right: 18.")

        code = window.home / "tron-bot/bot.py"
        right = code.read_text()
        code.write_text(right.replace("    best = max(", "    print('<b>hm</b>')\n    best = min("))
        window.see("<b>hm</b>")
        window.find("Before")
        window.wait_for_windows(1)
        window.key("ctrl+d")
        window.wait(tick=2, move="up")
        window.see("It chooses up, and the reference down.")

        test = window.home / "tron-bot/tests/bug.scenario"
        window.press("Save the Disagreement as a Test…", "push button")
        window.choose_file(test, "Save Test")
        window.see("Saved the test")
        window.see("3 failed")
        check = ("check", test, "--timeout", 0, "--bot", shlex.join(["python3", str(code)]))
        self.assertEqual(driver.cli(*check).returncode, 1)

        code.write_text(right.replace("    room = {}", "    room = {}[1]"))
        window.see("then ask again.\nKeyError: 1")
        log = window.until(lambda: next((each for each in window.widgets()
                                         if each.name.startswith("Traceback")), None), "log")
        window.until(lambda: log.parent.parent.box[3] >= log.box[3], "the whole traceback")
        code.write_text(right)
        window.wait(tick=2, move="down", error="")
        window.see("They agree: both choose down.")
        window.find("✓ 3")
        window.see("4 passed")
        self.assertEqual(driver.cli(*check).returncode, 0)

    def test_the_searching_starter_is_added(self):
        window = self.start()
        window.open(ROOMS)
        window.act("add-bot")
        window.wait_for_windows(2)
        for row, choice in ("Start From", "A Python starter"), ("Kind of Bot", "An alpha-beta"):
            window.click(row)
            window.see(choice)
            window.key("Down", "Return")
            window.see("A working bot and its tests")
        window.click("Add")
        window.wait(player="bot", move="right")
        window.see("Looking ahead to depth 2")

    def test_a_remembered_bot_is_replayed_debugged_and_removed(self):
        script = "import sys\nfor n, _ in enumerate(sys.stdin, 1): print('call', n); print('right')"
        command = f"{sys.executable} -u bot.py"
        window = self.start(settings=f"bots=[('tron', 'my_bot', '{command}', '', 'json', 0)]")
        (window.home / "bot.py").write_text(script)
        window.open(ROOMS)
        window.act("bot", "my_bot")
        window.find("call 1")
        first = process_of(window)
        window.key("Right", "Right")
        window.find("call 3")
        window.key("Home")
        window.find("call 1")
        self.assertEqual(process_of(window), first)

        # A bot that hangs leaves the window alive, and shows what to attach a debugger to.
        (window.home / "bot.py").write_text("import time\ntime.sleep(600)")
        window.see("Thinking…")
        window.until(lambda: process_of(window) != first, "a new process")
        self.assertFalse(is_running(first))
        hung = process_of(window)
        window.key("ctrl+r")
        window.until(lambda: process_of(window) != hung, "another process")
        last = process_of(window)

        window.click("Edit Bot")
        window.wait_for_windows(2)
        window.fill("Command, such as python3 bot.py", "no-such-bot")
        window.see("“no-such-bot” was not found")
        window.click("Remove from List")
        window.see("Removed “my_bot”")
        keyfile = window.home / ".config/glib-2.0/settings/keyfile"
        window.until(lambda: "my_bot" not in keyfile.read_text(), "the settings")
        window.act("agent", "random")
        window.until(lambda: not is_running(last), "the bot's end")

    def seat(self, body, game, scenario):
        """A bot that runs `body` for each `request`; `n` counts from 1."""
        command = f"{sys.executable} -u bot.py"
        window = self.start(settings=f"bots=[('{game}', 'mine', '{command}', '', 'json', 500)]")
        (window.home / "bot.py").write_text(
            "import json, sys, time\nfor n, line in enumerate(sys.stdin, 1):\n"
            f"    request = json.loads(line); {body}\n")
        window.open(scenario)
        window.act("bot", "mine")
        return window

    def test_quick_steps_stop_at_a_crash_and_its_tick_keeps_it(self):
        window = self.seat("assert n != 3, 'stateful bug'; print(request['safe'][0])", "snake",
                           "game: snake\n")
        window.wait(move="right")
        window.key(*["Right"] * 7)
        window.wait(tick=2, failures=1)
        window.see("AssertionError: stateful bug")
        window.key("Left", "Right", "Right")
        window.wait(tick=2, last=2)
        window.key("ctrl+r")
        window.wait(error="")
        window.key("space")
        window.wait(tick=4, failures=2)
        window.key("Left", "Left")
        window.see("An earlier try failed here")
        window.see("AssertionError: stateful bug")
        window.key("ctrl+s")
        window.wait(modified=False)
        self.assertEqual((window.home / "test.scenario").read_text().count("stateful bug'"), 4)

    def test_a_timeout_of_a_bot_that_is_not_watched_stops_the_game(self):
        window = self.seat("time.sleep(600 * request['tick']); print('right')", "tron", ROOMS)
        window.wait(move="right")
        window.act("seat", 2)
        window.wait(seat=2)
        window.key(*["Right"] * 5)
        window.wait(tick=1, failures=1)
        window.see("time.sleep(600")

    def test_a_search_for_a_disagreement_keeps_the_crash_that_ends_it(self):
        window = self.seat("assert request['tick'] != 2, 'bug'; print('right')", "tron", ROOMS)
        window.wait(move="right")
        window.key("ctrl+d")
        window.wait(tick=2, failures=1)
        self.assertRegex(window.status()["error"], "(?s)^Player 1: The bot crashed.*Error: bug")

    def test_a_hunt_names_a_crash_without_its_whole_traceback(self):
        window = self.seat("assert request['tick'] < 2, 'bug'; print(request['safe'][0])", "snake",
                           "game: snake\nsize: 5x5\n")
        window.wait(move="right")
        window.act("hunt")
        window.wait_for_windows(2)
        window.press("Hunt…", "push button")
        (window.home / "found").mkdir()
        window.choose_file(window.home / "found", "Folder for the Tests")
        self.assertRegex(window.see("A player could not decide"),
                         "^A player could not decide in 50 games.*again.\nAssertionError: bug$")

    def test_a_wrong_decoration_is_a_warning(self):
        window = self.seat("print(json.dumps({'move': 'right', 'values': {'<b>': 'attack'}}))",
                           "tron", ROOMS)
        window.key("Right")
        window.wait(tick=1, move="right")
        window.see("“values.<b>” was left out. It must be a number.")

    def test_closing_ends_a_search_that_a_bot_holds_up(self):
        window = self.start(settings="bots=[('tron', 'stuck', 'sleep 600', '', 'json', 0)]")
        window.open(ROOMS)
        window.act("bot", "stuck")
        stuck = process_of(window)
        window.key("ctrl+d")
        window.until(lambda: not window.is_enabled("first-disagreement"), "a search")
        window.key("ctrl+w")
        self.assertEqual(window.process.wait(driver.PATIENCE), 0)
        self.assertFalse(is_running(stuck))

    def test_a_web_server_plays_and_is_mended(self):
        window = self.start()
        window.open("game: battlesnake\nboard:\n> > 2 . . . .\n" + ". . . . . . .\n" * 3
                    + "> > 1 . . . .\n. . . . . . .\n")
        folder = window.home / "snake"
        folder.mkdir()
        server = (Path(__file__).parents[1] / "support/web_bot.py").read_text()

        def write(code):
            (folder / "main.py").write_text(f"import sys; sys.argv[1:] = [{code!r}]\n{server}")

        def told():
            lines = (folder / "requests.jsonl").read_text().splitlines()
            return [(sent["path"], sent["body"]["turn"])
                    for sent in map(json.loads, lines) if sent["body"]]

        write("print('thinking'); reply = {'move': 'UP'}")
        window.act("add-bot")
        window.wait_for_windows(2)
        window.click(window.find("Folder", "text"), 0.2)
        window.type(str(folder))
        window.fill("Command, or address such as http://127.0.0.1:8000", "python3 main.py")
        window.wait(player="bot", move="right")
        window.see("so this is the default move")
        window.see("“UP”, is not")
        window.see("thinking")

        write("reply['note'] = f'Mended on turn {turn}.'")
        window.see("Mended on turn 0.")
        window.key("Right")
        window.see("Mended on turn 1.")
        self.assertEqual(told()[-3:], [("/start", 0), ("/move", 0), ("/move", 1)])
        window.key("ctrl+r")
        window.until(lambda: told()[-2:] == [("/start", 1), ("/move", 1)], "new game")


if __name__ == "__main__":
    driver.main()
