"""Losing each game, asking why, and turning the answers into tests."""

import json

import driver

POCKET = """\
game: tron
player 1: script moves=DLLL
player 2: script moves=R
board:
. . v . . . . .
# # 1 # # # # #
. . . . . . . .
# # # # # # # #
2 . . . . # # #
"""


class BlameTest(driver.WindowTest):
    def lose(self, window, text, name):
        window.open(text, name + ".scenario")
        window.key("End")
        window.until(lambda: window.status()["outcome"] != "running", "the end of the game")
        window.wait()

    def save_failing_test(self, window, name):
        path = window.home / f"{name}-test.scenario"
        window.press("Save as Test…", "push button")
        window.see("The player fails this test now")
        window.key("Return")
        window.choose_file(path, "Save Test")
        window.until(path.exists, "the test")
        window.wait_for_windows(1)
        self.assertEqual(driver.cli("check", path).returncode, 1)
        window.key("ctrl+s")
        window.wait(modified=False)
        return path.read_text()

    def test_one_button_explains_a_loss_in_each_game(self):
        window = self.start()
        self.lose(window, POCKET, "tron")
        window.click(window.find("Why Did It Lose?", "push button"))
        window.wait(tick=1)
        window.see("Left enters a pocket of 2 cells; right keeps 5.")
        window.find("Proven")
        window.see("Right: –, safe")
        window.see("Left: chosen, losing")
        self.assertIn("expect 1: move right\n", self.save_failing_test(window, "tron"))

        self.lose(window, "game: snake\nplayer 1: lookahead depth=2\nseed: 3\n", "snake")
        window.key("w")
        window.see("Lost at tick")
        tick = window.wait()["tick"]
        self.save_failing_test(window, "snake")
        window.press("Review Game", "push button")
        window.wait()
        window.see(f"Tick {tick}. ")
        window.key("Home")
        window.wait(tick=0)
        window.see(", safe")
        window.key("shift+w")
        window.wait(tick=tick)

        self.lose(window, "game: pong\nrules: points=1\nball: 48,83\nvelocity: 1,0\npaddle 2: 0\n"
                  "player 2: dead-zone zone=5/6\n", "pong")
        window.press("Why Did Player 2 Lose?", "push button")
        window.wait(tick=40, seat=2)
        window.see("The dead zone was the cause")
        self.assertIn("expect 2: move down\n", self.save_failing_test(window, "pong"))

    def test_trying_again_with_the_coach(self):
        window = self.start()
        self.lose(window, POCKET, "tron")
        window.key("r")
        window.press(window.see("Tick 1. Left; better: right"), "push button")
        window.wait(tick=1)
        self.assertEqual(window.state("plot"), "expected points")
        window.key("shift+r")
        window.see("Asked again, it makes the same blunder: left")
        window.key("b")
        window.press("Try It Yourself", "push button")
        window.wait(branches=3, player="human", tick=1)
        window.click(window.find("Coach", "check box"))
        window.key("Left", "Up", "Left")
        window.see("Player 1 blunders")
        window.wait(tick=1, last=1)
        window.key("BackSpace")
        window.see("Ready: your first key starts the game")
        window.act("speed", 60)
        window.key("Right")
        window.wait(outcome="won")
        self.assertIn("'coach': <true>",
                      (window.home / ".config/glib-2.0/settings/keyfile").read_text())

    def test_plain_answers(self):
        window = self.start()
        window.open(POCKET)
        window.key("w")
        window.see("Play it to the end first.")
        window.open(POCKET.replace("DLLL", "R") + "moves 1: D3L\nmoves 2: 4R\n", "other.scenario")
        window.key("w")
        window.see("This mistake does not reproduce")
        window.press("Close the Verdict", "push button")
        window.until(lambda: "Proven" not in window.texts(), "no verdict")

    def test_escape_stops_a_search(self):
        window = self.start()
        self.lose(window, "game: tron\nsize: 25x25\nseed: 1\nplayer 2: voronoi\n", "open")
        for _ in range(3):
            window.act("blame-harder")
        window.until(lambda: window.is_enabled("stop-blame"), "a search")
        window.key("Escape")
        window.find("Why Did It Lose?", "push button")

    def test_hunt_and_graded_suite(self):
        window = self.start()
        folder = window.home / "found"
        folder.mkdir()
        window.open("game: snake\nsize: 6x6\nplayer 1: bfs\n")
        window.act("hunt")
        window.see("Player 1 (Breadth-first search) plays many games")
        window.press("Hunt…", "push button")
        window.choose_file(folder, "Folder for the Tests")
        window.see("The hunt wrote")
        window.wait()
        self.assertEqual(driver.cli("check", folder).returncode, 1)
        self.assertGreater(len(list(folder.glob("*.scenario"))), 3)
        window.see("Enters a pocket 1")
        window.press("Graded Suite", "push button")
        window.see("Easy 1")

    def test_the_costliest_mistakes_open_their_examples(self):
        window = self.start()
        window.open("game: snake\nsize: 6x6\nplayer 1: bfs\n")
        window.act("mistakes")
        window.press("Run", "push button")
        window.see("50 games · 50 losses")
        kind = json.loads(driver.cli("mistakes", "--game", "snake", "--size", "6x6", "--player",
                                     "bfs", "--json").stdout)["kinds"][0]
        window.see(f"{kind['count']} times in {kind['games']} games")
        example = kind["examples"][1]
        place = f"Seed {example['seed']}, tick {example['tick']}"
        window.press(place + ". 100% → 0% · Proven", "push button")
        window.wait(tick=example["tick"], bookmarks=1)
        window.find("Try Again", "push button")
        window.see(example["reason"])

        folder = window.home / "examples"
        folder.mkdir()
        window.press("Save Examples…", "push button")
        window.choose_file(folder, "Folder for the Examples")
        window.see("The examples are saved.")
        window.press("Close the Summary", "push button")
        window.act("mistakes")
        window.press("Open Folder… Or review recorded games", "push button")
        window.choose_file(folder, "Folder of Recorded Games")
        count = len(list(folder.iterdir()))
        window.see(f"{count} games · {count} losses")

    def test_a_summary_can_be_stopped(self):
        window = self.start()
        window.open("game: tron\nsize: 40x40\n")
        window.act("mistakes")
        window.press("Run", "push button")
        window.wait_for_windows(1)
        window.press("Stop", "push button")
        window.wait()
        window.find("Review the Same Games Again", "push button")


if __name__ == "__main__":
    driver.main()
