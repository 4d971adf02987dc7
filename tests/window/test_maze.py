"""The maze in the window: its frontier, two searches side by side, its editor and other maps."""

import driver

# Uniform-cost takes all but the 9. A* takes its path of five cells, and the one left of the start.
MARSH = """\
game: maze
player 1: uniform-cost
board:
. . . . .
. . 1 9 *
# # # # #
"""


class Maze(driver.WindowTest):
    def test_the_frontier_is_listed_in_order_with_its_keys(self):
        window = self.start()
        window.open(MARSH)
        window.see("Its path of 4 moves costs 4, and none is cheaper.")
        window.key("Down")
        window.see("Frontier (1), by g:   (2,1) 0")
        window.key("Down", "Down", "Down", "Down")
        window.see("Frontier (3), by g:   (2,0) 1    (1,1) 1    (3,1) 9")

    def test_a_star_beside_uniform_cost(self):
        window = self.start()
        window.open(MARSH)
        window.act("beside", "a-star")
        window.find("9 > 6")

    def test_side_by_side_has_room_for_the_parameters(self):
        window = self.start(size=(1366, 768))
        window.open(MARSH)
        window.key("ctrl+shift+b")
        window.wait_for_windows(2)
        window.pick("Right Player", "A* search")
        window.find("9 > 6")
        window.fill("Weight", "0")
        window.find("9 = 9")

    def test_the_editor_moves_the_path(self):
        window = self.start()
        window.open(MARSH)
        window.click("Edit Board")
        window.see("Click or drag to build walls")
        window.key("Up", "space")
        window.see("Its path of 2 moves costs 10, and none is cheaper")

    def test_a_person_takes_one_step_for_each_key(self):
        window = self.start()
        window.open(MARSH)
        window.key("ctrl+j")
        window.see("Ready: your first key starts the game")
        for tick, key in enumerate(["Up", "Right", "Right"], 1):
            window.key(key)
            window.wait(tick=tick, idle=False)
            window.see(f"Cost: {tick}")
        window.key("Down")
        window.wait(tick=4, outcome="won")

    def test_a_berkeley_layout_opens(self):
        window = self.start()
        path = window.home / "tiny.lay"
        path.write_text("%%%%%\n%P% %\n%  .%\n%%%%%\n")
        window.key("ctrl+o")
        window.choose_file(path, "Open")
        window.see("Its path of 3 moves costs 3")


if __name__ == "__main__":
    driver.main()
