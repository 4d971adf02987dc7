"""The arena's window: its figures are the command line's, and any game opens in the debugger."""

import csv
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

import driver

# A map of the 2010 contest, on which straight on is a head-on draw.
CORRIDOR = "7 5\n#######\n#     #\n#1   2#\n#     #\n#######\n"


def open_arena(window):
    window.key("ctrl+shift+a")
    window.wait_for_windows(2)
    window.find("Run")


def run(window, count):
    window.click("Run")
    window.find(f"Games played: {count} of {count}")
    window.wait()


def export(window, item, name):
    window.click("Export")
    window.press(item, "menu item")
    window.choose_file(window.home / name, "Export Results")
    window.see(f"Exported to “{name}”")
    return window.home / name


def run_shown_command(window):
    window.click("Command Line")
    command = window.see("plyglass-cli arena")
    window.key("Escape")
    path = f"{driver.BUILD / 'src/cli'}:{os.environ['PATH']}"
    answer = subprocess.run(command.replace("cli arena", "cli arena --json", 1), shell=True,
                            env={**os.environ, "PATH": path}, capture_output=True, check=True)
    return json.loads(answer.stdout)


def counts(results):
    return [(row["games"], row["won"], row["lost"], row["mean_ticks"]) for row in results["rows"]]


class Arena(driver.WindowTest):
    def test_a_sweep_of_depth_leads_to_a_lost_game(self):
        window = self.start()
        open_arena(window)
        window.click("Sweep")
        run(window, 800)
        window.fill("Values", "2..x")
        window.see("is not a range")
        window.fill("Values", "2,6")
        window.find("Games played: 200 of 200")
        expected = json.loads(driver.cli("arena", "--game", "snake", "--size", "6x6", "--sweep",
                                         "depth=2,6", "--json").stdout)
        self.assertEqual(counts(run_shown_command(window)), counts(expected))
        table = export(window, "Table as CSV…", "depth.csv").read_text("utf-8-sig")
        self.assertEqual([int(line["won"]) for line in csv.DictReader(table.splitlines())],
                         [row["won"] for row in expected["rows"]])
        self.assertIn("<svg", export(window, "Chart as SVG…", "depth.svg").read_text())

        window.find("depth=2")
        window.click("Chart", 0.9)
        window.find("depth=6")

        game = window.see("Lost at tick")
        ticks, seed = map(int, re.findall(r"\d+", game))
        played = json.loads(driver.cli("run", "--game", "snake", "--size", "6x6", "--seed", seed,
                                       "--player", "lookahead depth=6", "--json").stdout)
        self.assertEqual(played["ticks"], ticks)
        window.click(game)
        window.wait(last=ticks, outcome="lost", player="lookahead depth=6", modified=False)
        window.key("ctrl+w")
        window.wait_for_windows(1)
        window.key("Left")
        window.wait(tick=ticks - 1, outcome="running")

        # The results outlast the window's closing, and the lost game is not the next board.
        open_arena(window)
        window.find("Games played: 200 of 200")
        window.click("The start of “The apple is a trap”")
        window.click("Match-Up")
        run(window, 100)
        trap = json.loads(export(window, "Table as JSON…", "trap.json").read_text())
        self.assertEqual(counts(run_shown_command(window)), counts(trap))

    def test_a_test_stops_a_duel_at_the_command_lines_answer(self):
        window = self.start()
        window.open("game: tron\nsize: 7x7\nplayer 1: flood-fill\nplayer 2: random\n")
        open_arena(window)
        window.click("Stop once a test decides")
        window.click("Run")
        window.see("The test chose 20 Elo over 0")
        expected = run_shown_command(window)
        self.assertEqual((expected["verdict"], expected["sprt"]["accepted"]), ("stronger", "elo1"))
        window.find(expected["answer"])
        window.find(f"Games played: {expected['games']} of {expected['games']}")

        window.click("Stop once a test decides")
        window.click("Round-Robin")
        window.click("Add Entrant")
        window.click(window.find("On each board", "spin button"), 0.2)
        window.key("ctrl+a")
        window.type("8")
        run(window, 48)
        window.find(run_shown_command(window)["answer"])
        window.find("v. 3")

    def test_pong_misses_rise_with_the_zone_and_stopping_keeps_the_games(self):
        window = self.start()
        window.open("game: pong\nrules: points=2\n")
        open_arena(window)
        window.click("Sweep")
        window.click(window.find("On each board", "spin button"), 0.2)
        window.key("ctrl+a")
        window.type("50000")
        window.fill("Values", "0,5/6")
        window.see(" at tick")
        window.click("Stop")
        done = int(re.search(r"\d+", window.see("Stopped."))[0])
        results = json.loads(export(window, "Table as JSON…", "zone.json").read_text())
        self.assertEqual(results["games"], done)
        window.click("Continue")
        window.until(lambda: int(re.search(r"\d+", window.see("played:"))[0]) > done + 20, "more")
        window.key("Escape")
        window.see("Stopped.")
        narrow, wide = json.loads(export(window, "Table as JSON…", "more.json").read_text())["rows"]
        self.assertLess(narrow["players"][1]["miss_rate"], wide["players"][1]["miss_rate"])

        window.key("ctrl+w")
        window.wait_for_windows(1)
        window.open("game: tron\n", "other.scenario")
        open_arena(window)
        window.find("Earlier results, of Pong")

    def test_a_bot_enters_a_round_robin_on_a_folder_of_maps(self):
        command = f"{shlex.quote(sys.executable)} bot.py"
        folder = self.enterContext(tempfile.TemporaryDirectory())
        Path(folder, "bot.py").write_text("while input():\n    print('right', flush=True)\n")
        bots = [("tron", "<b>Rightward</b>", command, folder, "json", 20000)]
        window = self.start(settings=f"bots={bots}")
        window.open("game: tron\n")
        (window.home / "maps").mkdir()
        (window.home / "maps/corridor.txt").write_text(CORRIDOR)
        open_arena(window)
        window.click("Files")
        window.click("Run")
        window.see("There is no board yet")
        window.click("Folder…")
        window.choose_file(window.home / "maps", "Add a Folder of Boards")
        window.click("Round-Robin")
        window.pick("Entrant", "<b>Rightward</b>")
        for name, number in (("On each board", "3"), ("Opening moves", "0")):
            window.click(window.find(name, "spin button"), 0.2)
            window.key("ctrl+a")
            window.type(number)
        run(window, 6)
        results = json.loads(export(window, "Table as JSON…", "all.json").read_text())
        self.assertEqual(results["games"], 6)
        self.assertIn("<b>Rightward</b>", json.dumps(results["standings"]))
        self.assertEqual([row["won"] for row in run_shown_command(window)["standings"]],
                         [row["won"] for row in results["standings"]])

        window.click("Pairing")
        window.click("Lost games first")
        window.see("seats swapped")
        window.see("More random opening moves")


if __name__ == "__main__":
    driver.main()
