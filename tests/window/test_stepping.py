"""Moving through each game with real keys and clicks, and what the window then says."""

import json

import driver


class Stepping(driver.WindowTest):
    def test_opens_on_the_trap_and_explains_it(self):
        window = self.start()
        window.wait(game="snake", tick=0, move="down", modified=False)
        for text in ("Goes down", "Down: 33.3", "Up: 20", "Right: 0"):
            window.find(text)

    def test_keys_and_buttons_step_both_ways(self):
        window = self.start()
        window.key("Right", "Right", "Right")
        window.wait(tick=3, last=3)
        window.see("Apples: 1")
        window.key("Left")
        window.wait(tick=2, last=3)
        window.click("First Tick")
        window.wait(tick=0, move="down")
        # The button now has the focus, and must not take the arrow.
        window.key("Right")
        window.wait(tick=1)
        window.key("End")
        window.wait(tick=3)
        window.key("space")
        window.until(lambda: window.status()["tick"] > 5, "progress")
        window.key("space")
        window.wait(moving=False)

    def test_tron_counts_and_the_cause_of_a_death(self):
        window = self.start()
        window.click("Two rooms")
        window.wait(game="tron", seat=2, move="left")
        for text in ("Left: 85", "Right: 9", "Down: fatal, 0"):
            window.find(text)
        window.see("85 free cells, against 9 going right")
        window.click("Head-on")
        window.wait(title="Head-on")
        window.key("End")
        window.wait(tick=1, outcome="drawn")
        window.see("Player 1 drew: met another player head-on.")

    def test_next_real_choice_skips_ties_and_forced_moves(self):
        window = self.start()
        path = window.open("game: tron\nsize: 9x9\nseed: 3\n")
        window.click("Next Real Choice")
        tick = window.until(lambda: window.wait()["tick"], "a jump")
        recording = window.home / "played.scenario"
        driver.cli("run", path, "-o", recording)

        def safe_scores(at):
            answer = json.loads(driver.cli("explain", recording, "--tick", at, "--json").stdout)
            return {option["score"] for option in answer["options"] if not option["fatal"]}

        self.assertGreater(len(safe_scores(tick)), 1)
        self.assertEqual([len(safe_scores(at)) for at in range(1, tick)], [1] * (tick - 1))

    def test_a_parameter_decides_again_and_a_wrong_one_is_refused(self):
        window = self.start()
        window.fill("Depth", "2")
        window.wait(player="lookahead depth=2", move="right")
        window.fill("Depth", "999")
        window.see("cannot be “999”")
        window.wait(player="lookahead depth=2")

    def test_the_dead_zone_can_be_dragged(self):
        window = self.start()
        window.open("game: pong\nball: 70,20\nvelocity: 1,1\npaddle 2: 84\nseat: 2\n"
                    "player 2: dead-zone zone=1/2\n")
        window.wait(move="stay")
        window.drag(window.board, (0.5, 0.3), (0.48, 0.3), (0.42, 0.3))
        window.wait(move="up")
        window.key("ctrl+z")
        window.wait(move="stay", player="dead-zone zone=1/2", modified=False)

    def test_a_long_search_can_be_stopped(self):
        window = self.start()
        window.open("game: tron\n")
        window.act("agent", "expert budget=60000ms")
        window.click("Stop")
        window.wait(error="You stopped the search.")
        window.act("example", "snake/02-first-apple.scenario")
        window.press("Discard", "push button")
        window.wait_for_windows(1)
        window.open("game: snake\nsize: 30x30\nplayer: lookahead depth=30\n", "deep.scenario")
        window.see("stopped at its limit of 200 million positions")
        window.fill("Depth", "3")
        window.wait(move="right", error="")

    def test_speaks_french(self):
        window = self.start(language="fr")
        window.find("Descend")
        window.find("Bas\N{NO-BREAK SPACE}: 33.3")

    def test_an_iteration_of_mcts_is_a_layer_of_four_steps(self):
        window = self.start()
        window.act("example", "tron/22-a-tree-from-playouts.scenario")
        window.wait(player="mcts iterations=9")
        window.key("Down", *["shift+Down"] * 6)
        window.see("Step 24 of 37")
        for remark in ("Select: by the highest UCB", "Expand: player 2 tries ↓",
                       "Play out: player 1 loses", "Back up: +0 for player 1"):
            window.key("Down")
            window.see(remark)
        window.key("Escape")
        window.act("example", "tron/21-alpha-beta-on-one-slide.scenario")
        window.find("Up: ≤ −22")


if __name__ == "__main__":
    driver.main()
