"""The commands, scenarios and links that the README and the manual show, and its HTML."""

import os
import re
import shutil
import subprocess
import tempfile
import unittest
from html.parser import HTMLParser
from pathlib import Path

import tap

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["PLYGLASS_BUILD_DIR"])
CLI_FOLDER = BUILD / "src/cli"
HTML = BUILD / "docs/html"
PAGES = [SOURCE / "README.md", *sorted(SOURCE.glob("docs/*.md"))]
# With CONTRIBUTING.md, whose commands are about code that its reader has yet to write.
ALL_PAGES = sorted({*PAGES, *SOURCE.glob("*.md")})


def blocks_of(page):
    return re.findall(r"^```\w*\n(.*?)^```$", page.read_text(), re.M | re.S)


def commands_of(page):
    for block in blocks_of(page):
        for line in block.replace("\\\n", " ").splitlines():
            if re.match(r"(\$ )?(plyglass-cli|cd) ", line):
                yield line.removeprefix("$ ")


def shorten(command):
    """Four games show that a command is understood."""
    if re.match(r"plyglass-cli serve .*--port", command):  # a server is stopped once it listens
        command = re.sub(r"--port \d+", "--port 0", command)
        return f'coproc {{ exec {command}; }}; read -r <&"$COPROC" || exit 2; kill $COPROC_PID'
    if " arena " in command and not re.search(r"--(games|merge)\b", command):
        command = command.replace(" arena ", " arena --games 4 ")
    return re.sub(r"--games \d+", "--games 4", command)


def add_file(source, target):
    """Keeps what a page has written itself, such as another starter."""
    if not Path(target).exists():
        shutil.copy2(source, target)


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)$", page.read_text(), re.M)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


class HtmlPage(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags = []
        self.text = path.read_text()
        self.feed(self.text)

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def values(self, attribute):
        return [attributes[attribute] for _, attributes in self.tags if attribute in attributes]


class Manual(unittest.TestCase):
    def shell(self, command, folder, text=""):
        env = {**os.environ, "PATH": f"{CLI_FOLDER}:{os.environ['PATH']}"}
        return subprocess.run(["bash", "-c", command], cwd=folder, env=env, input=text,
                              capture_output=True, text=True, errors="replace")

    def new_folder(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        return Path(scratch.name)

    def test_the_readme_works_as_written(self):
        commands = list(commands_of(PAGES[0]))
        self.assertGreater(len(commands), 3)
        done = self.shell("set -e\n" + "\n".join(commands), self.new_folder())
        self.assertEqual(done.returncode, 0, done.stderr)

    def furnish(self):
        """A folder with the files that the manual's commands speak of."""
        folder = self.new_folder()
        done = self.shell(FURNITURE, folder)
        self.assertEqual(done.returncode, 0, done.stderr)
        shutil.copy(SOURCE / "data/examples/snake/01-the-apple-is-a-trap.scenario",
                    folder / "trap.scenario")
        return folder

    def test_the_manuals_commands_are_understood(self):
        """Exit status 1 is a failed test or a disagreement, which some are there to show."""
        furnished = self.furnish()
        for page in PAGES[1:]:
            folder = Path(shutil.copytree(furnished, self.new_folder() / "page"))
            for command in commands_of(page):
                if command.startswith("cd "):
                    inner = folder / command.split()[1]
                    shutil.copytree(furnished, inner, dirs_exist_ok=True, copy_function=add_file)
                    folder = inner
                    continue
                with self.subTest(page=page.name, command=command):
                    command = command.replace("/usr/share/plyglass", str(SOURCE / "data"))
                    done = self.shell(shorten(command), folder)
                    if "bubblewrap" in done.stderr and done.returncode == 2:
                        continue
                    self.assertIn(done.returncode, (0, 1), done.stderr)

    def test_the_manuals_scenarios_can_be_read(self):
        scenarios = [block for page in PAGES for block in blocks_of(page)
                     if block.startswith("plyglass 1\n")]
        self.assertTrue(scenarios)
        for scenario in scenarios:
            done = self.shell("plyglass-cli run - --ticks 0", SOURCE, scenario)
            self.assertEqual(done.returncode, 0, done.stderr)

    def test_links_lead_somewhere(self):
        for page in ALL_PAGES:
            prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(), flags=re.S)
            for link in re.findall(r'(?:\]\(|src=")([^)":]+)[)"]', prose):
                path, _, anchor = link.partition("#")
                target = page.parent / path if path else page
                with self.subTest(page=page.name, link=link):
                    self.assertTrue(target.exists())
                    self.assertTrue(not anchor or anchor in anchors_of(target))


@unittest.skipUnless((BUILD / "src/app").is_dir(), "The HTML is built only with the window")
class HtmlManual(unittest.TestCase):
    def setUp(self):
        self.pages = {path.name: HtmlPage(path) for path in HTML.glob("*.html")}
        self.assertIn("index.html", self.pages)

    def test_every_page_is_there_under_its_title(self):
        self.assertCountEqual(self.pages, [f"{page.stem}.html" for page in ALL_PAGES])
        self.assertIn("<title>Why did it lose?</title>", self.pages["blame.html"].text)

    def test_links_and_ids_are_those_of_the_markdown(self):
        self.assertIn("bfs-and-a-star", self.pages["snake.html"].values("id"))
        self.assertIn("scenarios.html#conditions", self.pages["pong.html"].values("href"))
        self.assertIn("install.html", self.pages["README.html"].values("href"))

    def test_links_and_pictures_resolve(self):
        for name, page in self.pages.items():
            for link in page.values("href") + page.values("src"):
                path, _, anchor = link.partition("#")
                with self.subTest(page=name, link=link):
                    if not link.startswith("https://"):
                        self.assertTrue((HTML / (path or name)).is_file())
                        self.assertTrue(not anchor
                                        or anchor in self.pages[path or name].values("id"))

    def test_nothing_is_run_or_fetched(self):
        for name, page in self.pages.items():
            for tag, attributes in page.tags:
                with self.subTest(page=name, tag=tag, attributes=attributes):
                    self.assertNotEqual(tag, "script")
                    if tag in ("img", "link"):
                        address = attributes["src" if tag == "img" else "href"]
                        self.assertTrue((HTML / address).is_file())


FURNITURE = """set -e
plyglass-cli new-bot tron --language python .
plyglass-cli run --game tron --size 11x11 --player 2=voronoi -o lost.scenario
plyglass-cli run --game tron --size 13x13 --ticks 42 -o game.scenario
plyglass-cli run --game tron --size 9x9 --ticks 0 --format tron2010 -o ring.txt
printf '#!/bin/sh\\nexec python3 bot.py\\n' | tee new old
printf '#!/bin/sh\\nexec plyglass-cli serve flood-fill --protocol tron2010\\n' >MyTronBot
chmod +x new old MyTronBot
mkdir -p class/first && cp ./*.py class/first && cp -r tests week-3
cp -r class/first solution
printf 'Identifier,Name,Grade,Maximum\\nParticipant 1,first,,20\\n' >worksheet.csv
python3 -m zipfile -c class.zip class/first
for k in 1 2; do plyglass-cli arena --game tron --games 2 --shard $k/2 >$k.json; done
"""

if __name__ == "__main__":
    tap.main()
