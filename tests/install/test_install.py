"""What `meson install` puts on a system, installed under a scratch folder and used from there."""

import os
import re
import subprocess
import tempfile
from pathlib import Path

import driver

APP_ID = driver.APP_ID


def run(*words, **options):
    return subprocess.run(list(map(str, words)), capture_output=True, text=True, **options)


class Install(driver.WindowTest):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.scratch = Path(scratch.name)
        run("meson", "install", "-C", driver.BUILD, "--no-rebuild", "--destdir", cls.scratch,
            check=True)
        cls.prefix = next(cls.scratch.rglob("bin/plyglass")).parents[1]
        cls.share = cls.prefix / "share"
        cls.cli = cls.prefix / "bin/plyglass-cli"
        cls.commands = re.findall(r"^  ([a-z-]+)  ", run(cls.cli, "--help").stdout, re.M)

    def assert_silent(self, *words):
        done = run(*words)
        self.assertEqual((done.returncode, done.stdout + done.stderr), (0, ""))

    def test_the_window_works_outside_the_checkout_in_french(self):
        self.assert_silent("glib-compile-schemas", "--strict", self.share / "glib-2.0/schemas")
        window = self.start(program=self.prefix / "bin/plyglass", language="fr",
                            env={"XDG_DATA_DIRS": f"{self.share}:/usr/share"})
        window.find("Descend")
        window.find("Deux pièces")

    def test_the_command_line_has_examples_lessons_and_starters(self):
        data = self.share / "plyglass"
        self.assertEqual(run(self.cli, "check", data / "examples/tron").returncode, 0)
        self.assertGreaterEqual(len(list(data.glob("lessons/fr/*.md"))), 13)
        bot = self.scratch / "bot"
        run(self.cli, "new-bot", "tron", "--language", "python", bot, check=True)
        self.assertEqual(run(self.cli, "check", "tests", "--bot", "python3 bot.py",
                             cwd=bot).returncode, 0)
        self.assertNotIn("libgtk", run("ldd", self.cli, check=True).stdout)

    def test_the_manual_has_one_copy_of_its_pictures(self):
        manual = self.share / "doc/plyglass"
        for name in ("html/index.html", "html/manual.css", "docs/bots.md"):
            self.assertTrue((manual / name).is_file(), name)
        self.assertTrue((manual / "docs/images/game-tron.png").samefile(
            manual / "html/images/game-tron.png"))
        self.assertFalse((manual / "docs/meson.build").exists())

    def test_the_desktop_file_and_the_icons(self):
        desktop = self.share / f"applications/{APP_ID}.desktop"
        self.assert_silent("desktop-file-validate", desktop)
        self.assertIn("Comment[fr]=", desktop.read_text())
        icons = list(self.share.glob(f"icons/hicolor/*/apps/{APP_ID}*.svg"))
        self.assertEqual(len(icons), 2)
        self.assert_silent("xmllint", "--noout", *icons)

    def test_the_appstream_metadata(self):
        metadata = self.share / f"metainfo/{APP_ID}.metainfo.xml"
        report = run("appstreamcli", "validate", "--no-net", "--no-color", metadata).stdout
        self.assertIn("Validation", report)
        # The project has no web site to name.
        self.assertLessEqual(set(re.findall(r"^[EW]: \S+ (\S+)", report, re.M)),
                             {"url-homepage-missing"})
        version = run(self.cli, "--version").stdout.split()[-1]
        self.assertIn(f'<release version="{version}"', metadata.read_text())

    def test_a_scenario_is_opened_by_plyglass(self):
        run("update-mime-database", self.share / "mime", check=True)
        run("update-desktop-database", self.share / "applications", check=True)
        env = {**os.environ, "XDG_DATA_DIRS": f"{self.share}:/usr/share",
               "PATH": f"{self.prefix / 'bin'}:{os.environ['PATH']}"}
        scenario = self.scratch / "typed.scenario"
        scenario.write_text("game: tron\n")
        kind = run("gio", "info", "-a", "standard::content-type", scenario, env=env).stdout.split()
        self.assertEqual(kind[-1], "text/x-plyglass-scenario")
        self.assertIn(APP_ID, run("gio", "mime", kind[-1], env=env).stdout.splitlines()[0])
        for text, is_ours in [(b"plyglass 1\ngame: tron\n", True), (b"plyglass 1\r\n", True),
                              (b"plyglass 2\ngame: tron\n", True), (b"plyglass 2\r\n", True),
                              (b"plyglass is slow\n", False), (b"plyglass 1.0 notes\n", False)]:
            (self.scratch / "unnamed").write_bytes(text)
            info = run("gio", "info", "-a", "standard::content-type", self.scratch / "unnamed",
                       env=env)
            self.assertEqual(info.stdout.split()[-1], kind[-1] if is_ours else "text/plain")

    def test_the_man_pages_name_every_command(self):
        pages = sorted(self.share.glob("man/man1/*.1"))
        self.assertEqual([page.name for page in pages], ["plyglass-cli.1", "plyglass.1"])
        for page in pages:
            self.assert_silent("groff", "-man", "-ww", "-z", "-Tutf8", page)
        section = pages[0].read_text().split(".SH COMMANDS")[1].split(".SH")[0]
        listed = re.findall(r"^\.B (\S+)$", section.replace("\\-", "-"), re.M)
        self.assertCountEqual(listed, self.commands)

    def complete(self, *words):
        script = ('source "$1"; shift; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1));'
                  '_plyglass_cli "$1" "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[@]}"')
        completion = self.share / "bash-completion/completions/plyglass-cli"
        return run("bash", "-c", script, "-", completion, self.cli, *words,
                   env={**os.environ, "LANGUAGE": "fr"}).stdout.split()

    def test_bash_completion(self):
        self.assertEqual(self.complete("ex"), ["explain"])
        self.assertEqual(self.complete("run", "--un"), ["--until"])
        self.assertEqual(self.complete("run", "--game", ""),
                         ["tron", "snake", "pong", "maze", "battlesnake"])
        self.assertEqual(self.complete("run", "--player", "fl"), ["flood-fill"])
        self.assertEqual(self.complete("check", "some"), [])


if __name__ == "__main__":
    driver.main()
