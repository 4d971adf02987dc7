"""Exploring the search tree with real keys and clicks.

The window opens on this board, where the best line is down, right, up to the apple at 2,3:

    . . . . . .
    . > v . . .
    . . > v . .
    > 1 * v . .
    ^ . . v . .
    ^ < < < . .
"""

import sys

import driver

TREE = "Tree nodes"


def pixels_of(window, widget):
    """Rows of (red, green, blue)."""
    x, y, width, height = window.box(widget)
    data = window.picture(x + window.border, y + window.border, width, height, "rgb")
    pixels = list(zip(data[0::3], data[1::3], data[2::3]))
    return [pixels[row * width:(row + 1) * width] for row in range(height)]


def best_nodes(window, tree):
    """The blue pills, from the left, as shares of the widget."""
    rows = pixels_of(window, tree)
    blue = [[red < 60 and blue > 180 for red, _, blue in row] for row in rows]
    y = max(range(len(rows)), key=lambda row: sum(blue[row]))
    above = blue[y - 7]
    starts = [x for x in range(10, len(above) - 8) if above[x] and not any(above[x - 10:x])]
    return [((x + 8) / len(above), y / len(rows)) for x in starts]


def cell_shares(window, board, x, y):
    """The 6x6 board lies in the middle, with margins of about half a cell."""
    _, _, width, height = window.box(board)
    unit = height / 7
    return 0.5 + (x - 3) * unit / width, 0.5 + (y - 3) * unit / height


def is_green(window, board, x, y):
    rows = pixels_of(window, board)
    across, down = cell_shares(window, board, x, y)
    red, green, blue = rows[int(down * len(rows))][int(across * len(rows[0]))]
    return green > max(red, blue) + 10


class Tree(driver.WindowTest):
    def test_a_click_on_a_node_shows_its_board(self):
        window = self.start(gtk_settings="gtk-double-click-time=10000")
        window.find("471 nodes · depth 8")
        tree, board = window.find(TREE), window.find("Board")
        nodes = best_nodes(window, tree)
        self.assertEqual(len(nodes), 8)
        self.assertFalse(is_green(window, board, 1.33, 4.3))

        window.click(tree, *nodes[2])
        window.see("Tick 3: up. Score: 33.3. It eats the apple.")
        window.see("That score is its own.")
        window.find("↓ → ↑")
        self.assertTrue(is_green(window, board, 1.33, 4.3))
        self.assertFalse(is_green(window, board, 4.5, 4.5))
        window.click(tree, *nodes[0])
        window.see("By itself it scores 1. The 33.3 rose from its child “right”. "
                   "It was earned by the line ↓ → ↑.")
        self.assertFalse(is_green(window, board, 2.5, 4.3))

        # A double click folds, and a click on the count beside the node unfolds. The step aside
        # keeps the last click from counting as the first of the two.
        for _ in range(2):
            window.click(tree, nodes[0][0] + 0.02, nodes[0][1])
        window.see("105 nodes are folded under it")
        self.assertEqual(len(best_nodes(window, tree)), 1)
        window.click(tree, (nodes[0][0] + 3 * nodes[1][0]) / 4 - 0.015, nodes[0][1])
        window.until(lambda: len(best_nodes(window, tree)) == 8, "the line unfolded")

        window.drag(tree, (0.6, 0.95), (0.55, 0.95), (0.5, 0.85))
        moved = best_nodes(window, tree)[-1]
        self.assertAlmostEqual(moved[0], nodes[-1][0] - 0.1, delta=0.01)
        self.assertAlmostEqual(moved[1], nodes[-1][1] - 0.1, delta=0.01)

        window.click(board, *cell_shares(window, board, 1.5, 4.5))
        window.find("Cell 1,4")
        window.see("nodes reach this cell.")
        # In two ticks, only up then left gets to 0,2; 1,0 is three away.
        window.fill("Depth", "2")
        window.wait(move="right")
        window.click(board, 0.02, 0.5)
        window.key("alt+Up", "alt+Left")
        window.find("Cell 0,2")
        window.find("1 node reaches this cell.")
        window.key("alt+Up", "alt+Up", "alt+Up", "alt+Right")
        window.find("Cell 1,0")
        window.find("No node reaches this cell.")
        window.key("ctrl+z")
        window.wait(move="down")
        window.click("Right: 0")
        window.find("Why not “right”?")
        window.see("It scores 0, against 33.3 for “down”.")
        window.see("→ ↓ ← ")

    def test_keys_walk_the_tree_and_give_the_arrows_back(self):
        window = self.start(size=(1024, 700))
        tree = window.find(TREE)

        def walk(key, words):
            window.key(key)
            window.until(lambda: tree.name.startswith(words), f"“{words}” after {key}")

        walk("t", "The position on the board. Score: 33.3.")
        walk("Right", "Tick 1: down.")
        walk("Up", "Tick 1: up. Score: 20. 354 nodes are folded under it.")
        walk("Up", "Tick 1: right. Score: 0. It eats the apple. It is a dead end")
        walk("End", "Tick 4:")
        window.see("Player 1 lost")
        walk("Left", "Tick 3:")
        walk("Home", "The position")
        walk("space", "The position on the board. Score: 33.3. 471 nodes are folded")
        walk("shift+t", "Tick 1: down.")
        walk("shift+t", "Tick 2: right.")
        walk("Up", "Tick 2: down. Score: 0. It collides.")
        walk("Down", "Tick 2: right.")
        window.act("tree-hide-dead-ends")
        window.key("Up", "Right")
        window.until(lambda: "collides" not in tree.name and "Tick 3" in tree.name, "a live node")
        walk("Escape", TREE)
        window.key("Right")
        window.wait(tick=1, node=-1)

        # The tree grows: three moves, then three more from each.
        window.key("Left")
        window.wait(tick=0)
        window.key("Down")
        window.find("0 nodes of 471")
        window.key("shift+Down")
        window.find("3 nodes of 471")
        window.key("shift+Down")
        window.find("12 nodes of 471")

    def test_the_board_holds_still_until_the_tree_is_put_away(self):
        window = self.start(size=(1024, 700))
        window.open("game: snake\nsize: 4x4\n")
        window.see("depth 8")
        board = window.find("Board")
        size = window.box(board)
        self.assertGreater(size[3], window.box(window.find(TREE))[3])
        window.key("End")
        window.find("There is no decision here.")
        self.assertEqual(window.box(board), size)

        window.key("Home")
        window.wait(tick=0)
        window.click("Search tree")
        window.until(lambda: window.box(board)[3] > size[3] + 100, "a taller board")
        window.key("t")
        window.until(lambda: abs(window.box(board)[3] - size[3]) <= 1, "the tree again")
        window.act("agent", "random")
        window.until(lambda: window.box(board)[3] > size[3] + 150, "no tree")

    def test_a_huge_tree_says_that_it_is_cut_short(self):
        window = self.start()
        window.open("game: snake\nsize: 14x14\nplayer: lookahead depth=14\n")
        window.find("cut short")
        window.key("t", "asterisk", "End")
        window.see("It lies on the best line.\nBy itself it scores 1.")

    def test_a_bots_endless_line_can_be_explored(self):
        command = f"{sys.executable} -u bot.py"
        window = self.start(settings=f"bots=[('snake', 'deep', '{command}', '', 'json', 0)]")
        (window.home / "bot.py").write_text("""\
import json, sys
tree = [{"move": "down", "score": 1}]
tree += [{"move": "down", "score": 1, "parent": n} for n in range(1, 60000)]
tree[-1]["note"] = "<b>the end"
for line in sys.stdin:
    print(json.dumps({"move": "down", "tree": tree}))
""")
        window.act("bot", "deep")
        window.see("60000 nodes")
        window.key("t")
        window.see("The position on the board.")
        window.key("End")
        window.see("<b>the end")
        window.key("shift+t")
        window.see("Tick 1: down.")


if __name__ == "__main__":
    driver.main()
