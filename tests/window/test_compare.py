"""Side by side: the counts and the first disagreement are those that the command line finds."""

import itertools
import json

import driver

MEADOW = """\
game: snake
player 1: bfs
board:
. . . . . . . . .
. . . . . . . . .
> > 1 . . . . . .
. . . . . . . * .
. . . . . . . . .
"""


def explain(path, player, *options):
    return json.loads(driver.cli("explain", path, "--player", player, "--json", *options).stdout)


def open_with(window, players):
    window.act("side-by-side-with", players)
    window.wait_for_windows(2)
    window.wait()


class Compare(driver.WindowTest):
    def test_breadth_first_against_a_star(self):
        window = self.start()
        path = window.open(MEADOW)
        nodes = f"{explain(path, 'bfs')['nodes']} > {explain(path, 'a-star')['nodes']}"
        window.key("ctrl+shift+b")
        window.wait_for_windows(2)
        window.pick("Right Player", "A* search")
        window.find(nodes)

        # A* finishes first and waits, and going back retraces the same pairs of steps.
        window.click("By Step")
        window.key("Next", "Next", "Next")
        window.see("Step 3 of")
        steps = sorted(int(text.split()[3][:-1]) for text in window.texts()
                       if text.startswith("Step 3 of"))
        window.key(*["Down"] * steps[0])
        window.find(f"{steps[0] + 3} > {steps[0]}")
        window.see("Goes ")
        window.key(*["Prior"] * (steps[0] + 1))
        window.find("2 = 2")
        window.key("Right")
        window.find("Tick 1")
        window.key("Escape")
        window.wait_for_windows(1)
        window.wait(tick=0, last=0, modified=False)

        window.act("beside", "a-star")
        window.find(nodes)
        window.key("Down", "Down")
        window.find("2 = 2")
        window.click("Close the Comparison")
        window.until(lambda: "2 = 2" not in window.texts(), "one board")

    def test_pruning_changes_the_count_and_depth_the_move(self):
        window = self.start()
        path = window.open("game: tron\nsize: 6x6\n")
        pruned, whole = (explain(path, f"minimax prune={way}") for way in ("on", "off"))
        open_with(window, "minimax prune=on;minimax prune=off")
        window.find("Minimax · prune=off")
        window.find(f"{pruned['nodes']} < {whole['nodes']}")
        window.see("They play the same moves to the end")
        window.click("Trees")
        window.find("Search Tree")

        players = ("minimax depth=1", "flood-fill")
        game = window.home / "game.scenario"
        driver.cli("run", path, "--player", players[0], "-o", game)
        for tick in itertools.count():
            left, right = (explain(game, player, "--tick", tick)["move"] for player in players)
            if left != right:
                break
        self.assertGreater(tick, 0)
        open_with(window, ";".join(players))
        window.see(f"First disagreement at tick {tick}: {left} against {right}")
        window.click("Go There")
        window.find(f"Tick {tick}")
        window.see(f"Goes {left}.")
        window.see(f"Goes {right}.")
        window.key("End")
        window.see("Player 1 ")


if __name__ == "__main__":
    driver.main()
