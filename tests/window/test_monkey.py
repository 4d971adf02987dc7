"""Thousands of seeded random keys, drags and actions, while searches and a bot run.

MONKEY_SEED and MONKEY_ROUNDS give another or a longer run.
"""

import os
import random
import re
import subprocess
import sys
import tempfile

import driver

SEED = int(os.environ.get("MONKEY_SEED", 1))
ROUNDS = int(os.environ.get("MONKEY_ROUNDS", 60))
BURST = 40

# Return and Tab are left out, so that no dialog is ever accepted.
KEYS = """space Right Right Right Left Left Up Down Down Home End Escape shift+Down ctrl+Down
    shift+Up shift+Right shift+Left ctrl+Right ctrl+Left period comma p b m t shift+t w a s d plus
    minus asterisk slash F5 shift+F5 F9 ctrl+e ctrl+z ctrl+z ctrl+y ctrl+c ctrl+r ctrl+d Next
    Prior 1 2 2 3 v shift+v shift+v n ctrl+f F3 shift+F3 u h 0 alt+Up alt+Left f i j k
    l r shift+w shift+r x ctrl+k ctrl+shift+j BackSpace""".split()
AGENTS = ["random", "human", "script moves=UD", "voronoi", "minimax depth=3", "expert budget=80ms",
          "flood-fill", "lookahead depth=11", "lookahead depth=auto", "a-star", "hamilton",
          "cell-tree", "predict", "dead-zone zone=1/2"]
PLOTS = ["nodes", "options", "score", "length", "count", "move_score", "move time"]
FORMS = ["auto", "textbook", "profile", "best-line"]
ORDERS = ["search", "score", "work", "=alpha", "=none"]
CONDITIONS = ["leaf", "best", "score > 0", "depth = 2", "pruned or fatal", "beta < 9", "x =", "("]
EXAMPLES = sorted(f"{path.parent.name}/{path.name}"
                  for path in (driver.SOURCE / "data/examples").glob("*/*.scenario"))


def resident_mib(window):
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(window.process.pid)])) / 1024


class Monkey(driver.WindowTest):
    def input_words(self, window):
        """One key, or one click, scroll or drag on the board, the tree or the timeline."""
        if self.dice.random() < 0.7:
            return ["key", "--delay", 0, self.dice.choice(KEYS)]
        area = self.dice.choice([(0.05, 0.35, 0.4, 0.8), (0.35, 0.3, 0.65, 0.8),
                                 (0.2, 0.94, 0.6, 0.97)])

        def move():
            return ["mousemove", int(1024 * self.dice.uniform(area[0], area[2])),
                    int(700 * self.dice.uniform(area[1], area[3]))]

        if self.dice.random() < 0.4:
            return [*move(), "click", "--delay", 0, self.dice.choice([1, 1, 4, 5])]
        return [*move(), "mousedown", 1, *move(), "mouseup", 1]

    def act(self, window):
        window.act(*self.dice.choice([
            ("agent", self.dice.choice(AGENTS)), ("agent", self.dice.choice(AGENTS)),
            ("bot", "Monkey"), ("plot", self.dice.choice(PLOTS)),
            ("seek", self.dice.randrange(60)), ("delete-branch", self.dice.randrange(3)),
            ("speed", self.dice.choice([0, 60])), ("drop-trial",), ("retry",)]))

    def explore(self, window):
        """Changes how the tree is shown, and finds nodes in it."""
        window.act(*self.dice.choice([
            ("view", self.dice.choice(["board", "both", "tree"])),
            ("page", self.dice.choice(["player", "why", "code", "test"])),
            ("tree-form", self.dice.choice(FORMS)), ("tree-sort", self.dice.choice(ORDERS)),
            (f"tree-value-{self.dice.randrange(3)}",), ("tree",), ("tree-whole",)]))
        if self.dice.random() < 0.2:
            window.key("ctrl+f")
            window.type(self.dice.choice(CONDITIONS))
            window.act("next-found", self.dice.random() < 0.5)
            # The keys leave the entry, and the nodes stay marked.
            window.act("tree")

    def dismiss_dialogs(self, window):
        def is_alone():
            if window.count_windows() == 1:
                return True
            dialog = window.widgets(next(window.widgets()))
            discard = next((each for each in dialog if each.name == "Discard"), None)
            if discard:
                discard.activate()
            else:
                window.key("Escape")
            return False

        window.until(is_alone, "end to the dialogs")

    def show_example(self, window, name):
        self.dismiss_dialogs(window)
        title = re.search("title: (.*)", (driver.SOURCE / "data/examples" / name).read_text())[1]
        window.act("stop")
        window.act("example", name)

        def is_open():
            self.dismiss_dialogs(window)
            status = window.status()
            return status["title"] == title and not status["modified"]

        window.until(is_open, name)

    def make_bots(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        bots = [(game, "Monkey", f"{sys.executable} bot.py", f"{folder.name}/{game}", "json", 1000)
                for game in ("tron", "snake", "pong")]
        for game, _, _, path, _, _ in bots:
            driver.cli("new-bot", game, "--language", "python", path).check_returncode()
        return bots

    def test_no_warning_crash_or_growth(self):
        self.dice = random.Random(SEED)
        window = self.start(size=(1024, 700), settings=f"bots={self.make_bots()}",
                            env={"ASAN_OPTIONS": f"{driver.ASAN_OPTIONS}:quarantine_size_mb=4",
                                 # Or glibc keeps a large search's memory after it is freed.
                                 "MALLOC_MMAP_THRESHOLD_": "131072"})
        sizes = []
        for round_number in range(ROUNDS):
            if round_number % 3 == 0:
                self.show_example(window, self.dice.choice(EXAMPLES))
            for _ in range(BURST // 10):
                window.key()
                driver.xdotool(*[word for _ in range(9) for word in self.input_words(window)])
                self.act(window)
                self.explore(window)
            if (round_number + 1) % (ROUNDS // 6) == 0:
                self.show_example(window, EXAMPLES[0])
                window.wait()
                sizes.append(round(resident_mib(window)))
        print(f"# MiB at rest: {sizes}", file=sys.stderr)
        # Caches fill at first. A leak would keep the second half above all of the first.
        self.assertLess(min(sizes[4:]), max(sizes[:3]) + 20, sizes)


if __name__ == "__main__":
    driver.main()
