"""Stepping inside a decision with real keys and clicks."""

import sys

import driver

# Each pocket's rings, counted from the cell that the option enters:
#
#     # # # # # 5 4 5 6
#     3 2 # # # # 3 # #
#     2 1 0 @ 0 1 2 3 #
#     3 2 # ^ # 2 3 # #
POCKETS = """\
game: tron
seat: 1
board:
# # # # # . . . .
. . # # # # . # #
. . . 1 . . . . #
. . # ^ # . . # #
# # # ^ # # # # #
# # # # # # . . 2
"""


class Inside(driver.WindowTest):
    def assert_in_sight(self, window, name):
        _, top, _, height = window.box(window.find(name))
        self.assertGreater(top, window.box(window.find("Main Menu"))[1] + 30, name)
        self.assertLessEqual(top + height, window.box(window.find("First Tick"))[1] - 6, name)

    def test_a_flood_fill_ring_by_ring_and_back(self):
        window = self.start(size=(1024, 700))
        window.open(POCKETS)
        window.find("Left: 7")
        window.find("Right: 11")
        board = window.box(window.board)

        window.click("Step Into")
        window.wait(step=0)
        window.find("Algorithm, at line 2")
        window.key("Down", "Down")
        window.find("Queue (1): 2,2")
        self.assertEqual(window.box(window.board), board)

        rings = [("Left", 0, 1), ("Left", 1, 2), ("Left", 2, 5), ("Left", 3, 7), None,
                 ("Right", 0, 1), ("Right", 1, 2), ("Right", 2, 4), ("Right", 3, 7),
                 ("Right", 4, 8), ("Right", 5, 10), ("Right", 6, 11)]

        place, counted = window.find(window.see("Step 3 of")), window.find("count = –")
        rows = {option: window.find(f"{option}: –") for option in ("Left", "Right")}
        previous = window.find("Previous Layer")

        def check(ring):
            if ring:
                option, layer, count = ring
                window.until(lambda: place.name.endswith(f"{option} · layer {layer}"), ring)
                self.assertEqual(rows[option].name, f"{option}: {count}")
                self.assertEqual(counted.name.removesuffix(", changed"), f"count = {count}")

        for ring in rings:
            window.key("shift+Down")
            check(ring)
        for ring in reversed(rings[:-1]):
            window.click(previous)
            check(ring)

        # The first cell has been counted, and the step that queued its neighbour left the count.
        window.find("Queue (1): 1,2")
        window.find("count = 1")
        window.find("queued = 1, changed")
        window.key("Up")
        window.find("Algorithm, at line 4")
        window.find("count = 1, changed")
        window.find("The queue is empty.")
        window.key("ctrl+Down")
        window.find("Left: 7")
        window.find("Right: –")
        window.click("Step Out")
        window.wait(step=-1, tick=0)

        window.click("Left: 7")
        window.find("It scores 7, against 11 for “right”.")
        window.click("Step Through This Option")
        window.wait(step=1)

        # Space animates to the end of the decision, and plays no tick.
        window.act("speed", 500)
        window.key("space")
        window.wait(step=-1, tick=0)
        window.find("Goes right")

        window.click("Breakpoint at line 6")
        window.wait(breakpoints=1)
        window.key("F5")
        window.find("Algorithm, at line 6")
        window.click("Breakpoint at line 6")
        window.wait(breakpoints=0)
        window.key("ctrl+z")
        window.wait(breakpoints=1)

    def test_pong_fills_its_conditions_in_and_stays_in_sight(self):
        window = self.start(size=(1024, 700))
        window.open("game: pong\nball: 100,20\nvelocity: 1,1\npaddle 2: 84\nseat: 2\n")
        window.key("Down", "Down")
        window.find("Algorithm, at line 2")
        window.find("100 < 53: no")
        window.click("Steps of the decision", 0.99)
        window.find("Algorithm, at line 6")
        self.assert_in_sight(window, "Breakpoint at line 6")
        self.assert_in_sight(window, "paddle_centre")
        window.key("Down")
        window.wait(step=-1, move="up")

    def test_a_long_listing_follows_a_bot(self):
        command = f"{sys.executable} -u bot.py"
        window = self.start(size=(1024, 700),
                            settings=f"bots=[('tron', 'long', '{command}', '', 'json', 0)]")
        (window.home / "bot.py").write_text("""\
import json, sys
steps = [{"line": n, "remark": f"<b>{n}</b>", "values": {"n": n}} for n in (1, 60, 2)]
for line in sys.stdin:
    print(json.dumps({"move": "left", "code": [f"<i>{n}" for n in range(60)], "steps": steps}))
""")
        window.open(POCKETS)
        window.act("bot", "long")
        window.wait(player="bot", move="left")
        for line in (1, 60, 2):
            window.key("Down")
            window.find(f"<b>{line}</b>")
            window.find("Step Out")
            self.assert_in_sight(window, f"<i>{line - 1}")
            self.assert_in_sight(window, f"n = {line}, changed")


if __name__ == "__main__":
    driver.main()
