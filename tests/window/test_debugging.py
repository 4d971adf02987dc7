"""Breakpoints, branches, bookmarks and the timeline."""

import driver

# Two ticks of lookahead take the apple, and are dead by tick 4. Going down first lives.
TRAP = """game: snake
seed: 7
player 1: lookahead depth=2
board:
. . . . . .
. > v . . .
. . > v . .
> 1 * v . .
^ . . v . .
^ < < < . .
"""


class Debugging(driver.WindowTest):
    def add_breakpoint(self, window, condition):
        window.key("ctrl+b")
        window.type(condition)
        window.key("Return")

    def test_a_death_is_undone_on_a_branch_and_all_of_it_is_saved(self):
        window = self.start()
        path = window.open(TRAP)
        self.add_breakpoint(window, "deth")
        window.see("did you mean death?")
        window.key("ctrl+a")
        window.type("death")
        window.key("Return")
        window.wait(breakpoints=1)
        window.key("F5")
        death = window.wait(outcome="lost")["tick"]
        self.assertLessEqual(death, 4)
        window.see("Breakpoint: death")

        window.key("Home")
        window.wait(tick=0, move="right")
        window.key("ctrl+m")
        window.type("The <mistake>")
        window.key("Return")
        window.wait(bookmarks=1)
        window.click("Play this move: down")
        window.wait(tick=1, branch=1, branches=2)
        window.click("Player")
        window.fill("Depth", "8")
        self.add_breakpoint(window, "tick >= 40")
        window.wait(breakpoints=2)
        window.key("F5")
        window.wait(tick=40, outcome="running")

        window.key("ctrl+s")
        window.wait(modified=False)
        window.key("ctrl+q")
        self.assertEqual(window.process.wait(driver.PATIENCE), 0)
        window = self.start(path)
        window.wait(tick=40, branch=1, branches=2, breakpoints=2)
        window.see("Down at tick 0")
        window.key("b")
        window.wait(branch=0, tick=death, outcome="lost", bookmarks=1)
        window.key("m")
        window.wait(tick=0)
        window.see("The <mistake>")

    def test_scrubbing_running_back_and_trying_another_parameter(self):
        window = self.start()
        window.open("game: snake\nsize: 30x3\napples: 9,0 29,2\nmoves 1: 20R\n"
                    "player 1: script moves=R\nbreak: apple\n")
        window.wait(tick=20)
        window.drag("Timeline", (0.9, 0.3), (0.7, 0.3), (0.5, 0.3))
        window.wait(tick=10)
        # The head starts on 2,0, so it reaches 9,0 after 7 ticks, and 3,0 after one.
        window.key("shift+F5")
        window.wait(tick=7)
        window.key("shift+F5")
        window.wait(tick=1)
        window.fill("Moves", "D")
        window.wait(move="down", branches=1, modified=False)
        window.see("The recording has another move here: right.")
        window.click("Next Tick")
        window.wait(tick=2, last=2, branches=2)
        window.click("Branches")
        window.press("Delete “script moves=D from tick 1”")
        window.wait(branches=1, last=20)
        window.key("ctrl+z")
        window.wait(branches=2)


if __name__ == "__main__":
    driver.main()
