"""People at the keyboard."""

import re
import subprocess

import driver

SNAKE = """\
game: snake
player 1: bfs
board:
. . . . . . .
. . . . . . .
. > > 1 . . .
. . . . . . .
. . . . . . *
"""

TRON = """\
game: tron
player 1: human
player 2: human
board:
. . . . . . .
. . . . . . .
> 1 . . . 2 <
. . . . . . .
"""

# The keys that are W and A on an English keyboard, and Z and Q on a French one.
W, A = 25, 38


def recorded_moves(window, path):
    window.key("ctrl+s")
    window.wait(modified=False)
    lines = re.findall(r"^moves \d: (.*)", path.read_text(), re.MULTILINE)
    return [re.sub(r"(\d+)(\w)", lambda run: run[2] * int(run[1]), line).replace(" ", "")
            for line in lines]


class Playing(driver.WindowTest):
    def test_quick_presses_are_queued_and_never_reverse(self):
        window = self.start()
        path = window.open(SNAKE)
        window.act("speed", 1)
        window.key("ctrl+j")
        window.see("Ready: your first key starts the game")
        window.wait(tick=0, player="human")
        # Up and Left fall in one tick. Right would then reverse, and is dropped.
        window.key("Right", "Up", "Left", "Right")
        window.wait(tick=4, idle=False)
        window.key("space")
        window.see("Paused: Space resumes")
        paused = window.wait(outcome="running")["tick"]
        window.click("Play")
        window.see("Ready: your first key starts the game")
        window.find("Pause", "push button")
        window.wait(tick=paused)
        window.act("speed", 30)
        window.key("Left")
        window.wait(outcome="lost", tick=7)
        self.assertEqual(recorded_moves(window, path), ["RULLLLL"])

        window.key("Home", "End")
        window.until(lambda: window.key("Left") or window.status()["tick"] < 7, "a step back")
        window.see("This is the recording of your game")
        window.key("End")
        window.click("Play Again")
        window.see("Ready: your first key starts the game")
        window.wait(tick=0, branch=1)

    def test_two_people_share_a_french_keyboard(self):
        subprocess.run(["setxkbmap", "fr"], check=True)
        self.addCleanup(subprocess.run, ["setxkbmap", "us"])
        window = self.start()
        path = window.open(TRON)
        window.act("speed", 1)
        window.key("space")
        window.see("Player 1 has Z\xa0Q\xa0S\xa0D.")
        window.see("Ready: your first key starts the game")
        window.key(W)
        window.wait(tick=1, idle=False)
        window.key(A, "Down")
        window.wait(outcome="drawn")
        self.assertEqual(recorded_moves(window, path), ["ULL", "LDD"])

    def test_taking_over_makes_a_branch_and_losing_the_focus_waits(self):
        window = self.start()
        window.open("game: pong\n")
        window.key("Right", "Right", "Right")
        window.wait(tick=3)
        window.key("Left")
        window.wait(tick=2)
        window.act("agent", "human")
        window.see("Ready: your first key starts the game")
        driver.xdotool("keydown", "Up")
        self.addCleanup(driver.xdotool, "keyup", "Up")
        window.wait(branch=1, idle=False, player="human")
        window.see("Playing: Space pauses")
        window.act("edit-notes")
        window.wait_for_windows(2)
        window.key("Shift_L")
        window.see("Ready: your first key starts the game")
        self.assertGreater(window.wait(branches=2)["tick"], 2)


if __name__ == "__main__":
    driver.main()
