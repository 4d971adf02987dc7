"""A bot's own parameters, as sliders, trials and sweeps; and the line that ends its game."""

import tempfile

import driver

# Going left leads to 2 cells, and going right to 4.
FORK = "game: tron\nboard:\n. . 1 . . . .\n# # # # # # #\n2 . . . # # #\n"

BOT = """\
import json, sys
PARAMS = {"Depth": {"default": 2, "range": [1, 6]}, "<b>way</b>": ["left", "right"]}
for line in sys.stdin:
    request = json.loads(line)
    if "end" in request:
        with open("ends", "a") as ends:
            print(request["outcome"], file=ends)
        print("up", flush=True)
        continue
    values = {name: request["params"][name] for name in PARAMS} if "params" in request else {}
    way = values.get("<b>way</b>", "left")
    move = way if way in request["safe"] else (request["safe"] + ["up"])[0]
    note = f"Looks {values.get('Depth', 2)} ahead."
    print(json.dumps({"move": move, "note": note, "params": PARAMS, "tell_end": True}), flush=True)
"""


class Parameters(driver.WindowTest):
    def start_with_bot(self):
        home = self.enterContext(tempfile.TemporaryDirectory())
        bots = [("tron", "Mine", "python3 bot.py", home, "json", 60000)]
        window = self.start(home=home, settings=f"bots={bots}")
        (window.home / "bot.py").write_text(BOT)
        window.open(FORK)
        window.act("bot", "Mine")
        window.wait(player="bot", move="left")
        return window

    def test_a_trial_and_the_outcome(self):
        window = self.start_with_bot()
        window.fill("Depth", "5")
        window.see("Looks 5 ahead.")
        window.act("play-or-animate")
        window.wait(outcome="lost")
        ends = window.home / "ends"
        window.until(lambda: ends.exists() and ends.read_text() == "lost\n", "the outcome")

        window.act("first")
        window.wait(tick=0, move="left")
        window.act("page", "player")
        window.pick("<b>way</b>", "right")
        window.wait(player="bot depth=5 <b>way</b>=right", move="right")
        window.act("play-or-animate")
        window.wait(outcome="won", branch=1)
        window.until(lambda: ends.read_text() == "lost\nwon\n", "the second outcome")

    def test_an_edited_bot_declares_other_parameters(self):
        window = self.start_with_bot()
        window.fill("Depth", "6")
        window.wait(player="bot depth=6", move="left")
        (window.home / "bot.py").write_text(BOT.replace('"Depth": {', '"Width": {'))
        window.see("the values that no longer fit were dropped")
        window.wait(player="bot", error="")
        window.find("Width", "slider")

    def test_a_sweep_in_the_arena(self):
        window = self.start_with_bot()
        window.pick("<b>way</b>", "right")
        window.wait(move="right")
        window.key("ctrl+shift+a")
        window.wait_for_windows(2)
        window.click("Sweep")
        window.see("Depth of player 1")
        window.click(window.find("On each board", "spin button"), 0.2)
        window.key("ctrl+a")
        window.type("1")
        window.fill("Values", "3,4")
        window.click("Run")
        window.see("Games played")
        window.click("Command Line")
        window.see("--set '1=<b>way</b>=right'")


driver.main()
