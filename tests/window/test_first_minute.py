"""Finding an example, starting a game, and the controls that a newcomer meets first."""

import gettext
import re
import xml.etree.ElementTree as ElementTree

import driver

READY = "Ready: your first key starts the game"
# Each player runs down a corridor of its own, of 4 cells and of 3.
CORRIDORS = "game: tron\nboard:\n> 1 . . . .\n# # # # # #\n> 2 . . . #\n"
BOT = ("bots=[('tron', 'Lefty', \"sh -c 'while read l; do echo left; done'\", '/', 'json', 0)]")


def label_of(entry):
    return entry.find("attribute[@name='label']").text


def rows_of(menu):
    return [row for section in menu.findall("section") for row in section]


class FirstMinute(driver.WindowTest):
    def test_examples_are_searched_in_the_users_language(self):
        window = self.start(language="fr")
        window.click("Chercher un exemple")
        window.type("nulle part ailleurs")
        window.see("Aucun exemple ne correspond")
        window.key("ctrl+a")
        window.type("PIECES tron deux")
        window.key("Return")
        window.wait(title="Deux pièces", move="left")

    def test_new_seats_the_players_and_remembers_them(self):
        window = self.start(settings=BOT)
        window.key("ctrl+n")
        window.click("Tron")
        window.pick("Player 1", "You")
        window.pick("Player 2", "Lefty")
        window.click("Start")
        window.see(READY)
        window.see("Steer player 1 with")
        window.wait(game="tron", seat=2, player="bot", move="left", tick=0, modified=False)
        window.wait_for_windows(1)

        window.act("example", "snake/02-first-apple.scenario")
        window.wait(game="snake")
        window.key("ctrl+n")
        window.click("Tron")
        window.pick("Player 2", "Voronoi")
        window.click("Start")
        window.wait(game="tron", seat=2, player="voronoi", tick=0)
        window.wait_for_windows(1)
        window.key("Down")
        window.until(lambda: window.status()["tick"] > 0, "a start")

    def test_new_passes_over_players_that_are_gone(self):
        window = self.start(settings="new-game-players={'snake': ['bot:Gone', 'bfs', '']}")
        window.key("ctrl+n")
        window.click("Start")
        self.assertRegex(window.wait(title="")["player"], "^lookahead")

    def test_play_yourself_is_against_the_agent_on_show(self):
        window = self.start()
        window.click("Two rooms")
        window.wait(seat=2)
        window.key("ctrl+j")
        window.see(READY)
        window.see("Steer player 1 with")
        window.wait(seat=2, player="flood-fill", move="left")

    def test_the_one_play_button_animates_inside_a_decision(self):
        window = self.start()
        window.open("game: tron\nsize: 20x20\n")
        window.act("speed", 1)
        window.key("Down")
        window.wait(step=0)
        window.click("Animate")
        window.until(lambda: window.status()["step"] > 0, "a step")
        window.find("Pause", "push button")
        window.key("Down")
        window.find("Animate", "push button")
        self.assertFalse({"Play", "Pause"} & set(window.texts()))
        window.key("Escape")
        window.find("Play", "push button")
        window.wait(tick=0)

    def test_presentation_is_one_click_away(self):
        window = self.start(size=(1024, 700), language="fr")
        window.click(window.find("Présentation", "push button"))
        window.until(lambda: window.state("present"), "presentation")

    def test_the_timeline_reads_out_each_players_score(self):
        window = self.start()
        window.open(CORRIDORS)
        window.key("End")
        window.wait(tick=4)
        window.act("plot", "move time")
        window.key("Home")
        window.find("Time per move")
        window.until(lambda: any(re.fullmatch(r"[\d.]+ [µm]?s", text) for text in window.texts()),
                     "a time")
        window.act("plot", "move_score")
        window.find("Move’s score")
        self.assertIs(window.state("plot-all"), True)
        window.hover("Timeline", 0.01, 0.5)
        window.see("Player 1: 4\nPlayer 2: 3")

    def test_the_main_menu_is_short_and_its_mnemonics_differ(self):
        menu = ElementTree.parse(driver.SOURCE / "ui/window.ui").find("menu[@id='main_menu']")
        french = gettext.translation("plyglass", driver.BUILD / "po", ["fr"])
        self.assertLessEqual(len(rows_of(menu)), 10)
        # A submenu's page shows its own title too.
        pages = [rows_of(menu), *([page, *rows_of(page)] for page in menu.iter("submenu"))]
        for translate in str, french.gettext:
            for rows in pages:
                keys = [re.search("_(.)", translate(label_of(row)))[1].lower() for row in rows]
                self.assertCountEqual(keys, set(keys))


if __name__ == "__main__":
    driver.main()
