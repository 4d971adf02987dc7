#!/usr/bin/python3
"""Remakes docs/images from the real window. It needs what the window's tests need, and pngquant.

Usage: tests/window/pictures.py [PAGE…]

The pictures of the tutorial are made by following it, so this fails if the window differs from it.
"""

import contextlib
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import driver
import screen

sys.path.append(str(driver.SOURCE / "tests/cli"))
import browser  # noqa: E402

IMAGES = driver.SOURCE / "docs/images"
TWO_ROOMS = "tron/01-two-rooms.scenario"
LOST_TRON = "title: Flood-fill against Voronoi\ngame: tron\nsize: 9x9\nseed: 8\nplayer 2: voronoi\n"
ONE_TICK = """\
title: One tick ahead
game: tron
player 1: minimax depth=1
board:
. . . . . . . . .
. . . . . . . . .
> > 1 . . . . . .
. . . . . . . . .
. . . . . . 2 < <
. . . . . . . . .
. . . . . . . . .
"""
DEEP_SNAKE = "game: snake\nsize: 12x12\nplayer 1: lookahead depth=11\n"
# Without a compositor, GTK draws a border this wide around a window.
BORDER = 5
# What a picture may leave out, in pixels.
SIDEBAR, HEADER, INSPECTOR, TIME_BAR = 241, 47, 331, 104
NO_SIDEBAR = "sidebar-visible=false"


def compress(picture: bytes, name: str) -> None:
    subprocess.run(["pngquant", "--force", "--strip", "--nofs", "--speed=1", "--output",
                    IMAGES / f"{name}.png", "-"], input=picture, check=True)


def save(window: driver.Window, name: str, left: int = 0, top: int = 0, right: int = 0,
         bottom: int = 0) -> None:
    """Pictures the newest window, less these margins."""
    driver.xdotool("mousemove", 1919, 1079)
    window.wait()
    width, height = screen.size(screen.toplevels(window.process.pid)[-1])
    picture = window.picture(BORDER + left, BORDER + top, width - 2 * BORDER - left - right,
                             height - 2 * BORDER - top - bottom, "png24")
    compress(picture, name)


def open_example(window: driver.Window, name: str) -> None:
    window.act("example", name)
    window.wait()


def cli(*words: object) -> None:
    driver.cli(*words).check_returncode()


def wait_out(window: driver.Window, notice: str) -> None:
    window.until(lambda: all(notice not in text for text in window.texts()), "end of a notice")


def readme() -> None:
    film = IMAGES / "flood.gif"
    cli("render", driver.SOURCE / "data/examples" / TWO_ROOMS, "--steps", "all", "--every", 6,
        "--bare", "--width", 480, "--height", 440, "-o", film)
    subprocess.run(["mogrify", "-coalesce", "-fuzz", "2%", "-layers", "optimize", film], check=True)


def tutorial() -> None:
    with driver.Window(size=(1360, 880), settings="keep-notices=false") as window:
        window.wait(title="The apple is a trap", move="down")
        save(window, "window")
        window.click("Right: 0")
        window.see("It scores 0, against 33.3")
        save(window, "why-not", left=SIDEBAR, top=HEADER, bottom=TIME_BAR)

        window.key("Escape")
        window.click("Step Into")
        window.see("Step 1 of 1241")
        window.key("Down", "Down", "Down")
        window.see("100 / 1 = 100")
        window.key("shift+Down", "shift+Down")
        window.see("layer 2")
        window.key("Escape")

        window.click("Agent")
        window.press("Add Bot…", "menu item")
        window.add_python_starter()
        window.wait(player="bot", move="down")
        window.wait_for_windows(1)

        window.key("End")
        window.wait(outcome="lost", tick=83)
        window.click(window.find("Why Did It Lose?", "push button"))
        window.see("Lost at tick 73")
        wait_out(window, "Your bot is in")
        save(window, "verdict", left=SIDEBAR, top=HEADER)

        window.click(window.find("Save as Test…", "push button"))
        window.see("The player fails this test now")
        window.key("Return")
        window.choose_file(window.home / "snake-bot/tests/eats-a-deadly-apple.scenario",
                           "Save Test")
        window.wait_for_windows(1)
        window.press("Tests")
        window.see("3 passed, 1 failed")
        wait_out(window, "Saved the test")
        save(window, "tests", top=HEADER, right=INSPECTOR, bottom=432)

        code = window.home / "snake-bot/bot.py"
        code.write_text(code.read_text().replace("DEPTH = 8", "DEPTH = 12"))
        window.see("4 passed")
        window.wait(move="down")


def main_window() -> None:
    with driver.Window() as window:
        open_example(window, TWO_ROOMS)
        window.key("End")
        window.wait(tick=5)
        window.key("Home")
        window.wait(tick=0)
        save(window, "tron")
    with driver.Window(size=(1120, 700), settings=NO_SIDEBAR) as window:
        window.open("game: tron\nsize: 256x256\n")
        window.click("Distances")
        window.key("f", "plus", "alt+Right", "alt+Down", "alt+Down")
        window.see("Distances: ")
        save(window, "zoom", top=HEADER, right=INSPECTOR, bottom=TIME_BAR)


def stepping() -> None:
    with driver.Window(size=(1120, 780), settings=NO_SIDEBAR) as window:
        open_example(window, TWO_ROOMS)
        window.key("Down", *["shift+Down"] * 12, "Down")
        window.see("Deciding…")
        save(window, "steps", top=HEADER)


def trees() -> None:
    with driver.Window(size=(1366, 700), settings=NO_SIDEBAR) as window:
        window.open(ONE_TICK)
        window.key("t", "End", "Right", "Right", "Right")
        window.see("At this node: 10 − 32 = −22")
        save(window, "textbook", bottom=TIME_BAR)
        window.open(DEEP_SNAKE, "deep.scenario")
        window.key("3")
        window.find("Tree nodes")
        save(window, "profile", top=HEADER, right=INSPECTOR, bottom=TIME_BAR)


def editing() -> None:
    with driver.Window(size=(1120, 700), settings=NO_SIDEBAR) as window:
        open_example(window, TWO_ROOMS)
        window.click("Edit Board")
        window.see("Click or drag to paint walls")
        window.drag(window.board, (0.5, 0.58), (0.5, 0.95))
        window.wait(modified=True)
        save(window, "editor", bottom=TIME_BAR)


def figures() -> None:
    with driver.Window() as window:
        open_example(window, TWO_ROOMS)
        window.act("export-figure")
        window.wait_for_windows(2)
        window.pick("Pages", "Layer by layer")
        window.see("Page 1 of")
        window.click(window.find("Page", "slider"), 0.6)
        save(window, "export")
    with driver.Window() as window:
        open_example(window, "snake/07-ring-by-ring.scenario")
        window.act("side-by-side-with", "bfs;a-star")
        window.wait_for_windows(2)
        save(window, "side-by-side")


def blame() -> None:
    with driver.Window(size=(1120, 700), settings=NO_SIDEBAR) as window:
        window.open(LOST_TRON)
        window.key("End")
        window.wait(outcome="lost")
        window.key("w")
        window.find("Proven")
        window.wait()
        save(window, "blame", top=HEADER)


def battlesnake() -> None:
    with driver.Window(size=(1120, 700), settings=NO_SIDEBAR) as window:
        game = window.home / "royale.scenario"
        names = "".join(f"snake {seat}: {name}\n" for seat, name
                        in enumerate(["Adder", "Boa", "Cobra", "Dugite"], 1))
        game.write_text("game: battlesnake\nrules: ruleset=royale\nplayers: 4\nseed: 4\n"
                        + "".join(f"player {seat}: voronoi\n" for seat in range(1, 5)) + names)
        cli("run", game, "--ticks", 56, "-o", game)
        window.act("open-file", str(game))
        window.wait(tick=56)
        save(window, "battlesnake", top=HEADER)


def arena() -> None:
    with driver.Window() as window:
        window.act("arena")
        window.wait_for_windows(2)
        window.click("Sweep")
        window.click("Run")
        window.find("Games played: 800 of 800")
        save(window, "arena")
    arena_duel()


def arena_duel() -> None:
    with driver.Window() as window:
        window.open("game: tron\nsize: 9x9\nplayer 1: voronoi\nplayer 2: flood-fill\n",
                    "duel.scenario")
        window.act("arena")
        window.wait_for_windows(2)
        window.click("Run")
        window.find("Games played: 200 of 200")
        save(window, "arena-duel")


def adversarial() -> None:
    cli("render", driver.SOURCE / "data/examples/tron/21-alpha-beta-on-one-slide.scenario",
        "--view", "tree", "--width", 960, "--height", 540, "-o", IMAGES / "alpha-beta.png")


def performance() -> None:
    cli("arena", "--game", "tron", "--size", "11x11", "--seed", 5000, "--games", 100, "--swap",
        "--player", "1=mcts", "--player", "2=voronoi",
        "--sweep", "iterations=4,16,64,256,1024,4096",
        "--width", 720, "--height", 440, "-o", IMAGES / "mcts-strength.png")


def teaching() -> None:
    with driver.Window(size=(1360, 700)) as window:
        window.press("Lessons")
        window.act("lesson", "02-flood-fill.md")
        window.find("Reveal")
        save(window, "lesson")


def write_class(home: Path) -> None:
    """The maze assignment, and a Moodle zip of its solution with typical faults."""
    cli("new-assignment", "maze-search", home / "maze")
    solution = (home / "maze/solution/bot.py").read_text()
    right, unit_cost = ("", ""), ("maze.cost(onward)", "1")
    no_h = ("cost + heuristic(onward, goals)", "cost")
    hand_ins = [("bot.py", right), ("bot.py", unit_cost), ("maze/bot.py", right),
                ("bot.py", ("cost + heuristic(", "cost + 2 * heuristic(")), ("bot.py", no_h),
                ("bot-1.py", right), ("bot.py", ("parents[onward] =", "parent[onward] =")),
                ("bot.py", unit_cost), ("bot.py", right), ("bot.py", unit_cost), ("bot.py", no_h)]
    with zipfile.ZipFile(home / "class.zip", "w") as archive:
        for number, (name, fault) in enumerate(hand_ins, 1):
            path = Path(f"student-{number:02}_{100 + number}_assignsubmission_file_", name)
            archive.writestr(str(path), solution.replace(*fault))
            archive.write(home / "maze/solution/plyglass.py", path.with_name("plyglass.py"))


def grading() -> None:
    # An interpreter that the sandbox hides would put its path in the picture.
    with driver.Window(env={"PATH": "/usr/bin:/bin"}) as window:
        write_class(window.home)
        window.act("grade")
        window.wait_for_windows(2)
        window.fill("Tests", "~/maze/tests")
        window.fill("Submissions", "~/class.zip")
        window.see("Submissions: 11.")
        save(window, "grading", bottom=218)


def marks() -> None:
    """A student's page at a phone's width: its top, and its first failure."""
    with tempfile.TemporaryDirectory() as folder, contextlib.closing(browser.Browser()) as page:
        home = Path(folder)
        write_class(home)
        driver.cli("grade", home / "maze/tests", "--submissions", home / "class.zip", "--command",
                   "python3 {}/bot.py", "-o", home / "grades.csv", "--feedback", home / "pages")
        page.open(next(home.glob("pages/student-02*")), (420, 860))
        page.screenshot(home / "top.png")
        page.run("document.querySelector('h3').scrollIntoView(); scrollBy(0, -12)")
        page.see(".headline")
        page.screenshot(home / "failure.png")
        subprocess.run(["convert", home / "top.png", home / "failure.png", "-bordercolor", "gray80",
                        "-border", "1", "+smush", "24", home / "both.png"], check=True)
        compress((home / "both.png").read_bytes(), "feedback")


def practice() -> None:
    with driver.Window(size=(1060, 720)) as window:
        window.act("practice")
        window.wait_for_windows(2)
        window.pick("Algorithm", "Maze · A* search")
        window.fill("Seed", "7")
        window.wait()
        window.key(*["ctrl+m"] * 5, "Down", "Return")
        window.see("but")
        save(window, "practice")


def maze() -> None:
    cli("render", driver.SOURCE / "data/examples/maze/03-rough-ground.scenario", "--player",
        "1=a-star", "--width", 640, "-o", IMAGES / "game-maze.png")


def learning() -> None:
    with driver.Window(size=(1280, 720), settings=NO_SIDEBAR) as window:
        open_example(window, "maze/11-the-slippery-world.scenario")
        save(window, "utilities", top=HEADER, bottom=TIME_BAR)


def bots() -> None:
    with driver.Window(size=(1120, 860), settings=f"{NO_SIDEBAR}\nkeep-notices=false") as window:
        window.open("title: My bot\ngame: tron\nsize: 9x9\n")
        window.act("add-bot")
        window.add_python_starter()
        window.wait(player="bot")
        for tick in range(1, 13):
            window.act("forward")
            window.wait(tick=tick)
        wait_out(window, "Your bot is in")
        save(window, "bots", top=HEADER)


PAGES = {"readme": readme, "tutorial": tutorial, "window": main_window, "stepping": stepping,
         "trees": trees, "editing": editing, "figures": figures, "blame": blame,
         "arena": arena, "teaching": teaching, "grading": grading, "marks": marks, "bots": bots,
         "adversarial": adversarial, "performance": performance,
         "practice": practice, "learning": learning, "maze": maze, "battlesnake": battlesnake}

if __name__ == "__main__":
    driver.enter_display()
    for page in sys.argv[1:] or PAGES:
        PAGES[page]()
