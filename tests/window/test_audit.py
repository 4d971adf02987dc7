"""The audit of a bot's tree, and what Compare looks at."""

import json
import os
import sys

import driver

BOARD = """\
game: tron
board:
. . . . . .
. 1 . . . .
. . . # . .
. . . . 2 .
. . . . . .
"""

# Its tree is sound until tick 2, where a MIN node holds 11 over two scores of -11.
LATE_BUG = """\
import json, sys
for line in sys.stdin:
    request = json.loads(line)
    move, own = request["safe"][0], 11 if request["tick"] == 2 else -11
    tree = [{"move": move, "score": own, "own": own}]
    tree += [{"parent": 1, "move": m, "player": 2, "flags": ["fatal"] * (m == "down"), "score": -11}
             for m in ("up", "down")]
    print(json.dumps({"move": move, "tree": tree, "nodes": 100, "backup": BACKUP}), flush=True)
"""

# It plays as flood-fill does on an open board, but scores in percent and draws only its target.
PERCENT = """\
import json, sys
for line in sys.stdin:
    request = json.loads(line)
    print(json.dumps({"move": request["safe"][0], "scores": dict.fromkeys(request["safe"], 99),
                      "draw": [{"cells": [[0, 0]]}]}), flush=True)
"""


class Audit(driver.WindowTest):
    def start_with(self, script, arguments=""):
        command = f"{sys.executable} -S bot.py {arguments}"
        window = self.start(settings=f"bots=[('tron', 'my_bot', '{command}', '', 'json', 0)]")
        (window.home / "bot.py").write_text(script)
        window.path = window.open(BOARD)
        window.act("bot", "my_bot")
        return window

    def test_a_breakpoint_and_a_key_lead_to_the_wrong_score(self):
        window = self.start_with(LATE_BUG.replace("BACKUP", '"minimax"'))
        window.see("The audit finds no problem in the tree.")
        window.key("ctrl+b")
        window.type("unsound")
        window.key("Return")
        window.wait(breakpoints=1)
        window.key("F5")
        window.wait(tick=2, idle=True)
        window.see("The tree has 1 problem.")
        window.key("F8")
        window.wait(node=1)
        window.see("A MIN node takes the lowest score below it, which is −11, but it holds 11.")

    def test_a_negamax_bot_is_told_what_to_do(self):
        with open(os.environ["PLYGLASS_SOURCE_DIR"] + "/tests/cli/searcher.py") as searcher:
            window = self.start_with(searcher.read(), "negamax")
        window.click("Show")
        window.see("if the search is negamax")
        first = window.status()["node"]
        window.key("Home")
        window.wait(node=0)
        window.key("shift+F8")
        window.wait(node=first)

    def test_a_bot_that_declares_nothing_is_told_how(self):
        window = self.start_with(LATE_BUG.replace("BACKUP", "None").replace("== 2", "== 0"))
        window.see("have the bot send “backup”")
        window.key("t", "shift+t")
        window.see("It differs from the lowest score below it, −11")

    def test_compare_starts_with_what_the_two_have_in_common(self):
        window = self.start_with(PERCENT)
        window.act("reference", "flood-fill")
        window.see("They seem to score on different scales, and to draw different things.")
        self.assertFalse(window.state("compare-cells"))
        window.act("compare-scores")
        window.see("Their scores differ.")
        window.act("compare-cells")
        window.act("compare-scores")
        window.see("that the reference draws.")
        self.assertNotIn("Their scores differ.", "".join(window.texts()))

    def test_the_reference_has_its_parameters(self):
        window = self.start_with(PERCENT)
        window.act("reference", "minimax depth=1")
        window.act("compare-scores")
        window.click("The Reference’s Parameters")
        window.settle()
        for depth in (2, 3):
            window.key("Right")
            player = f"1=minimax depth={depth}"
            text = driver.cli("explain", window.path, "--player", player, "--json")
            best = max(option["score"] for option in json.loads(text.stdout)["options"])
            window.find(f"✓ {best}".replace("-", "−"))


driver.main()
