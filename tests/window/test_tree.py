"""Exploring the search tree with real keys and clicks.

The window opens on this board, where the best line is down, right, up to the apple at 2,3:

    . . . . . .
    . > v . . .
    . . > v . .
    > 1 * v . .
    ^ . . v . .
    ^ < < < . .
"""

import itertools
import json
import math
import re
import statistics
import sys

import driver

TREE = "Tree nodes"
DUEL = """\
game: tron
player 1: minimax depth=1 prune=off
board:
. . . . . . . . .
. . . . . . . . .
. > v . . . . . .
. . > 1 . . 2 . .
. . . . . . ^ . .
. . . . . . ^ . .
"""
STEPS = {"up": (0, -1), "right": (1, 0), "down": (0, 1), "left": (-1, 0)}
LINES = list(itertools.product(["up", "right", "down"], ["up", "right", "left"]))


def is_blue(pixel):
    """The colour of the best line."""
    return pixel[0] < 60 and pixel[2] > 180 and pixel[1] > 80


def best_nodes(window, tree):
    """The blue pills, from the left, as shares of the widget."""
    rows = window.pixels(tree)
    blue = [list(map(is_blue, row)) for row in rows]
    y = max(range(len(rows)), key=lambda row: sum(blue[row]))
    above = blue[y - 7]
    starts = [x for x in range(10, len(above) - 8) if above[x] and not any(above[x - 10:x])]
    return [((x + 8) / len(above), y / len(rows)) for x in starts]


def locate_cells(window, board):
    """Gives what turns a place on the 6x6 board into shares of the widget. Every side has a free
    cell, whose colour is the commonest but for the background's."""
    rows = window.pixels(board)
    free = statistics.mode(pixel for row in rows for pixel in row if pixel != rows[0][0])
    ys = [y for y, row in enumerate(rows) if row.count(free) > 20]
    xs = [x for x, column in enumerate(zip(*rows)) if column.count(free) > 20]
    return lambda x, y: ((xs[0] + (xs[-1] - xs[0]) * x / 6) / len(rows[0]),
                         (ys[0] + (ys[-1] - ys[0]) * y / 6) / len(rows))


def is_green(window, board, shares):
    rows = window.pixels(board)
    red, green, blue = rows[int(shares[1] * len(rows))][int(shares[0] * len(rows[0]))]
    return green > max(red, blue) + 10


def blue_spans(row):
    """The first and last column of each stretch that is too wide for a line."""
    runs = [list(run) for blue, run in itertools.groupby(range(len(row)), lambda x: is_blue(row[x]))
            if blue]
    return [(run[0], run[-1]) for run in runs if len(run) > 12]


def territories(*moves):
    """How many cells each player of DUEL is first to, after these two moves."""
    cells = {(x, y): cell for y, row in enumerate(DUEL.splitlines()[3:])
             for x, cell in enumerate(row.split())}
    fronts = [{(x + STEPS[move][0], y + STEPS[move][1]) for (x, y), cell in cells.items()
               if cell == head} for head, move in zip("12", moves)]
    free = {place for place, cell in cells.items() if cell == "."} - fronts[0] - fronts[1]
    counts = [0, 0]
    while any(fronts):
        fronts = [{(x + dx, y + dy) for x, y in front for dx, dy in STEPS.values()} & free
                  for front in fronts]
        free -= fronts[0] | fronts[1]
        counts = [counts[0] + len(fronts[0] - fronts[1]), counts[1] + len(fronts[1] - fronts[0])]
    return counts


def score(*moves):
    mine, theirs = territories(*moves)
    return mine - theirs


class Tree(driver.WindowTest):
    def start_with_bot(self, **replies):
        """A Tron game, and a bot of each name that always gives this reply. The first plays."""
        bots = [("tron", name, f"{sys.executable} -u bot.py {name}.json", "", "json", 0)
                for name in replies]
        window = self.start(settings=f"bots={bots}")
        (window.home / "bot.py").write_text(
            "import sys\nfor line in sys.stdin:\n    print(open(sys.argv[1]).read())\n")
        for name, reply in replies.items():
            (window.home / f"{name}.json").write_text(json.dumps(reply))
        window.open(DUEL)
        window.act("bot", bots[0][1])
        window.wait(player="bot", error="")
        return window

    def test_a_click_on_a_minimax_leaf_shows_its_sum(self):
        scores = {move: [score(*line) for line in LINES if line[0] == move] for move, _ in LINES}
        best = max(scores, key=lambda move: min(scores[move]))
        window = self.start(size=(1024, 700))
        window.open(DUEL)
        window.wait(move=best)
        tree, board = window.find(TREE), window.box(window.board)
        rows = window.pixels(tree)
        y = max(y for y, row in enumerate(rows) if blue_spans(row))
        left, right = blue_spans(rows[y - 3])[0]

        def click_leaf(x):
            former = window.status()["node"]
            window.click(tree, x / len(rows[0]), (y - 8) / len(rows))
            window.until(lambda: window.status()["node"] not in (former, -1), "another leaf")
            reply = re.match(r"Tick 1, player 2: (\w+)\.", tree.name)[1]
            mine, theirs = territories(best, reply)
            window.find(f"At this node: {mine} − {theirs} = {mine - theirs}".replace("-", "−"))
            window.see(f"first to {mine} cells, and beaten to {theirs}.")
            return mine - theirs

        # The worst reply lies between the other two.
        found = [click_leaf((left + right) / 2 + side * 1.2 * (right - left))
                 for side in (0, -1, 1)]
        self.assertEqual(found[0], min(found))
        self.assertCountEqual(found, scores[best])
        self.assertEqual(window.box(window.board), board)
        window.key("Escape")
        window.until(lambda: "At this node" not in "".join(window.texts()), "end to the sum")

    def test_a_click_descends_a_profile_and_the_breadcrumb_leads_back(self):
        window = self.start(size=(1024, 700))
        tree = window.find(TREE)
        width, height = window.box(tree)[2:]

        def click(x, y, words):
            window.click(tree, x / width, y / height)
            window.until(lambda: tree.name.startswith(words), f"“{words}”")

        def best_box():
            """The best line's box in the first row, whose top is 32 pixels down."""
            return max(blue_spans(window.pixels(tree)[37]), key=lambda span: span[1] - span[0])

        def wait_for_share(share):
            window.until(lambda: abs(((span := best_box())[1] - span[0]) / (width - 42) - share)
                         < 0.03, f"box of {share:.0%} of the width")

        # Down holds 106 of the 471 nodes, and right holds 103 of the 105 below that.
        wait_for_share(106 / 471)
        click(sum(best_box()) / 2, 45, "Tick 1: down.")
        wait_for_share(103 / 105)
        click(sum(best_box()) / 2, 45, "Tick 2: right.")
        click(sum(best_box()) / 2, 45, "Tick 3: up.")
        click(90, 15, "Tick 1: down.")
        click(sum(best_box()) / 2, 45, "Tick 2: right.")
        click(36, 15, "The position on the board.")
        wait_for_share(106 / 471)

        for form in ("textbook", "profile", "best-line", "auto"):
            window.key("shift+v")
            window.until(lambda: window.state("tree-form") == form, form)

    def test_nodes_are_found_by_a_condition(self):
        found = [f"Tick 1, player 2: {moves[1]}. Score: {score(*moves)}." for moves in LINES
                 if score(*moves) > 5]
        self.assertIn(len(found), range(2, 9))
        window = self.start(size=(1024, 700))
        window.open(DUEL)
        tree = window.find(TREE)
        window.key("1", "ctrl+f")
        window.find("Condition on the nodes", "text")
        window.type("depth = 2 and score > 5")
        window.find(f"{len(found)} nodes are found.")

        def go(key):
            former = window.status()["node"]
            window.key(key)
            window.until(lambda: window.status()["node"] != former, f"node after {key}")
            return tree.name.split(" It lies")[0], window.status()["node"]

        visits = [go(key) for key in ["Return"] + ["F3"] * (len(found) - 1)]
        self.assertCountEqual([name for name, _ in visits], found)
        self.assertEqual(go("F3"), visits[0])
        self.assertEqual(go("shift+F3"), visits[-1])

        window.fill("Condition on the nodes", "scor > 5")
        window.see("did you mean score?")
        window.fill("Condition on the nodes", "score > 1000")
        window.find("No node is found.")
        window.key("Escape")
        window.until(lambda: "No node is found." not in window.texts(), "end to the finding")
        window.key("Right")
        window.wait(tick=1)

    def test_nodes_are_sorted_and_their_values_hidden(self):
        nodes = [{"move": "up", "score": 2, "values": {"visits": 5}},
                 {"move": "right", "score": 1, "values": {"visits": 9}},
                 {"move": "down", "score": 3, "values": {"visits": 7}},
                 {"move": "up", "score": 1, "parent": 2, "values": {"visits": 8}}]
        bare = [{key: node[key] for key in node.keys() - {"values"}} for node in nodes]
        window = self.start_with_bot(bare={"move": "down", "tree": bare},
                                     counting={"move": "down", "tree": nodes})
        window.key("3")
        window.see("4 nodes")
        tree = window.find(TREE)
        without_values = window.pixels(tree)
        window.act("bot", "counting")
        window.until(lambda: window.pixels(tree) != without_values, "values")

        def choose(menu, item):
            window.click("View")
            window.press(menu)
            window.press(item)

        choose("Show Values", "visits")
        window.until(lambda: window.pixels(tree) == without_values, "tree without values")
        window.key("Escape")

        for order, moves in [("Score", "down up right"), ("visits", "right down up"),
                             ("Work", "right up down"), ("Order of the Search", "up right down")]:
            choose("Sort By", order)
            window.key("t", "Home", "Down", "Left", "Left")
            for move in moves.split():
                window.until(lambda: tree.name.startswith(f"Tick 1: {move}."), f"{move} by {order}")
                window.key("Right")

    def test_a_breakpoint_stops_on_the_values_of_a_bots_node(self):
        playouts = ["up", "down", "down", "up", "down", "up"]
        nodes = [{"id": move, "move": move,
                  "updates": [{"step": step, "values": {"visits": playouts[:step].count(move)}}
                              for step, played in enumerate(playouts, 1) if played == move]}
                 for move in ("up", "down")]
        steps = [{"node": move, "remark": f"playout {n}"} for n, move in enumerate(playouts, 1)]
        window = self.start_with_bot(counting={"move": "up", "tree": nodes, "steps": steps})
        window.key("ctrl+b")
        window.type("visits = 3")
        window.key("Return")
        window.wait(breakpoints=1)
        for playout in (5, 6):
            window.key("F5")
            window.wait(tick=0, step=playout - 1)
            window.see(f"playout {playout}")
        window.key("t", "Down")
        window.see("visits = 3")

    def test_a_click_on_a_node_shows_its_board(self):
        window = self.start(size=(1800, 760), settings="sidebar-visible=false",
                            gtk_settings="gtk-double-click-time=10000")
        window.act("tree-form", "best-line")
        window.find("471 nodes")
        tree, board = window.find(TREE), window.board
        nodes, at = best_nodes(window, tree), locate_cells(window, board)
        self.assertEqual(len(nodes), 8)
        self.assertFalse(is_green(window, board, at(1.33, 4.3)))

        window.click(tree, *nodes[2])
        window.see("Tick 3: up. Score: 33.3. It eats the apple.")
        window.see("That score is its own.")
        window.find("↓ → ↑")
        self.assertTrue(is_green(window, board, at(1.33, 4.3)))
        self.assertFalse(is_green(window, board, at(4.5, 4.5)))
        window.click(tree, *nodes[0])
        window.see("By itself it scores 1. The 33.3 rose from its child “right”. "
                   "It was earned by the line ↓ → ↑.")
        self.assertFalse(is_green(window, board, at(2.5, 4.3)))

        # A double click folds, and a click on the count beside the node unfolds. The step aside
        # keeps the last click from counting as the first of the two.
        for _ in range(2):
            window.click(tree, nodes[0][0] + 0.02, nodes[0][1])
        window.see("105 nodes lie under it.\nIt is folded.")
        self.assertEqual(len(best_nodes(window, tree)), 1)
        window.click(tree, (nodes[0][0] + 3 * nodes[1][0]) / 4 - 0.015, nodes[0][1])
        window.until(lambda: len(best_nodes(window, tree)) == 8, "the line unfolded")

        window.drag(tree, (0.6, 0.95), (0.55, 0.95), (0.5, 0.85))
        moved = best_nodes(window, tree)[-1]
        self.assertAlmostEqual(moved[0], nodes[-1][0] - 0.1, delta=0.01)
        self.assertAlmostEqual(moved[1], nodes[-1][1] - 0.1, delta=0.01)

        window.click(board, *at(1.5, 4.5))
        window.find("Cell 1,4")
        window.see("nodes reach this cell.")
        # In two ticks, only up then left gets to 0,2; 1,0 is three away.
        window.click("Player")
        window.fill("Depth", "2")
        window.wait(move="right")
        window.click(board, 0.01, 0.01)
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
        window.act("tree-form", "best-line")
        tree = window.find(TREE)

        def walk(key, words):
            window.key(key)
            window.until(lambda: tree.name.startswith(words), f"“{words}” after {key}")

        walk("t", "The position on the board. Score: 33.3.")
        walk("Right", "Tick 1: down.")
        walk("Up", "Tick 1: up. Score: 20. 354 nodes lie under it.\nIt is folded.")
        walk("Up", "Tick 1: right. Score: 0. It eats the apple. It is a dead end")
        walk("End", "Tick 4:")
        window.see("Player 1 lost")
        walk("Left", "Tick 3:")
        walk("Home", "The position")
        walk("space", "The position on the board. Score: 33.3. 471 nodes lie under it.\n"
                      "It is folded.")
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
        window.find(TREE)
        board = window.board
        size = window.box(board)

        def has_grown():
            return math.prod(window.box(board)[2:]) > 1.3 * math.prod(size[2:])

        window.key("End")
        window.find("There is no decision here.")
        self.assertEqual(window.box(board), size)

        window.key("Home")
        window.wait(tick=0)
        window.key("1")
        window.until(has_grown, "a larger board")
        window.key("t")
        window.until(lambda: window.box(board) == size, "the tree again")
        window.act("agent", "random")
        window.until(has_grown, "no tree")

    def test_a_huge_tree_says_that_it_is_cut_short(self):
        window = self.start()
        window.open("game: snake\nsize: 14x14\nplayer: lookahead depth=14\n")
        window.find("cut short")
        window.key("t", "u", "asterisk", "End")
        window.see("It lies on the best line.\nThe best step of this path eats, at tick 1.")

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
