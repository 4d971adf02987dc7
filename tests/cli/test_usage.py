"""Help, list, mistakes in usage, and locales."""

import os
import re
import shutil
import subprocess
import unittest
import xml.etree.ElementTree as ElementTree

import tap
from harness import BUILD, CLI, ROOMS, CliTest

TRAP = """\
title: Le piège
game: snake
board:
. . . . . .
. > v . . .
. . > v . .
> 1 * v . .
^ . . v . .
^ < < < . .
expect: score down 33.33
"""


class Help(CliTest):
    def test_every_command_has_help(self):
        commands = re.findall(r"(?m)^  (\S+)  ", self.cli("--help").stdout)
        self.assertLessEqual({"check", "explain", "run", "list"}, set(commands))
        for command in commands:
            with self.subTest(command):
                text = self.cli("help", command).stdout
                self.assertIn(f"plyglass-cli {command}", text)
                self.assertEqual(self.cli(command, "--help").stdout, text)

    def test_a_short_option_may_touch_its_value(self):
        play = ("run", "--game", "tron", "--ticks", "1")
        self.cli(*play, "-oa b", "--json")
        self.cli(*play, "-o=b")
        self.cli(*play, "-o", "-oc")
        self.cli(*play, "--output", "-od")
        self.cli("run", "-oe", "--", "-oc")
        self.cli(*play, "-output", "f", status=2)
        self.assertCountEqual(os.listdir(self.folder), ["a b", "b", "-oc", "-od", "e"])

    def test_jobs_has_its_letter_everywhere(self):
        grade = ("grade", "t", "--submissions", "s", "--command", "c", "-og.csv")
        for words in ("arena", "--game", "tron"), ("hunt", "--game", "tron", "-of"), grade:
            for jobs in ("-j0",), ("-j", "0"):
                self.refused("--jobs: “0” is not", *words, *jobs)
        self.assertEqual(self.json("arena", "--game", "tron", "--games", "2", "-j1")["games"], 2)

    def test_version(self):
        self.assertRegex(self.cli("--version").stdout, r"^plyglass-cli \d+\.\d+\.\d+\n$")

    def test_mistakes_name_their_mend(self):
        path = self.write("a.scenario", ROOMS)
        for pattern, *words in [
            ("Usage",),
            ("did you mean check", "chek"),
            ("did you mean explain", "help", "explian"),
            ("did you mean --ticks", "run", path, "--tiks=3"),
            ("did you mean snake", "run", "--game", "snak"),
            ("did you mean flood-fill", "run", path, "--player", "flod-fill"),
            ("did you mean junit", "check", path, "--format", "juint"),
            ("--ticks", "run", path, "--ticks"),
            ("--ticks", "run", path, "--ticks", "-1"),
            ("--seed", "run", path, "--seed", "x"),
            ("--timeout", "run", path, "--timeout", "1s"),
            ("--size: .*256", "run", "--game", "tron", "--size", "999x9"),
            ("--rules: .*solid", "run", "--game", "snake", "--rules", "tail=hard"),
            ("one or the other", "run", path, "--size", "9x9"),
            ("--game", "run"),
            ("missing", "check"),
            ("in quotes", "run", path, "--player", "script", "moves=U"),
            ("--player 'script moves=U'", "run", "--game", "tron", "--player", "script", "moves=U"),
            ("--bot 'python3 bot.py'", "check", path, "--bot", "python3", "bot.py"),
            ("one argument too many", "run", path, path),
            ("replaced twice", "run", path, "--player", "random", "--bot", "cat"),
            ("--bot", "run", path, "--player", "bot"),
            ("--bot 2=", "run", path, "--bot", "cat", "--protocol", "2=json"),
        ]:
            with self.subTest(words):
                self.refused(pattern, *words)

    def test_a_file_may_be_named_like_an_option(self):
        self.cli("run", "--", self.write("--json", ROOMS))

    @unittest.skipUnless(os.path.exists("/dev/full"), "no /dev/full")
    def test_a_full_disk_is_an_error(self):
        with open("/dev/full", "w") as full:
            result = subprocess.run([CLI, "list"], stdout=full, stderr=subprocess.PIPE)
        self.assertEqual(result.returncode, 2)
        self.assertIn(b"standard output", result.stderr)


class List(CliTest):
    def test_every_default_that_it_lists_is_accepted(self):
        games = self.json("list")["games"]
        self.assertLessEqual({"tron", "snake", "pong"}, {game["name"] for game in games})
        for game in games:
            rules = " ".join(f"{rule['name']}={rule['default']}" for rule in game["rules"])
            start = ("run", "--game", game["name"], "--rules", rules, "--ticks", "0")
            self.cli(*start, "--until", " or ".join(f"{n['name']} > 0" for n in game["names"]))
            for agent in game["agents"]:
                settings = [f"{each['name']}={each['default']}" for each in agent["parameters"]]
                self.cli(*start, "--player", " ".join([agent["name"], *settings]))

    def test_text_gives_ranges(self):
        out = self.cli("list", "snake").stdout
        self.assertRegex(out, r"depth=8 +\[1 to \d+, or auto\]")
        self.assertNotIn("flood-fill", out)


class Locales(CliTest):
    def french(self):
        """A real French locale, whose numbers have commas."""
        if not shutil.which("localedef"):
            self.skipTest("no localedef")
        made = ["localedef", "-i", "fr_FR", "-f", "ISO-8859-1", str(self.folder / "fr_FR")]
        if subprocess.run(made, capture_output=True).returncode != 0:
            self.skipTest("no French locale sources")
        return {"LOCPATH": str(self.folder), "LC_ALL": "fr_FR"}

    def test_utf8_in_the_c_locale(self):
        path = self.write("é.scenario", TRAP)
        out = self.cli("check", path, env={"LC_ALL": "C"}).stdout
        self.assertIn("é.scenario (Le piège)", out)
        self.assertIn("“", self.cli("help", "run", env={"LC_ALL": "C"}).stdout)

    def test_people_get_commas_and_programs_get_points(self):
        path, env = self.write("é.scenario", TRAP), self.french()
        self.assertIn("33,3", self.cli("explain", path, env=env).stdout)
        options = self.json("explain", path, env=env)["options"]
        self.assertAlmostEqual(options[2]["score"], 100 / 3, places=4)
        report = self.cli("check", path, "--format", "junit", env=env).stdout
        case = ElementTree.fromstring(report).find(".//testcase")
        self.assertEqual(case.get("name"), "Le piège")
        self.assertRegex(case.get("time"), r"^\d+\.\d+$")

    def test_french_words_and_english_keys(self):
        catalogue = BUILD / "po" / "fr" / "LC_MESSAGES" / "plyglass.mo"
        if not catalogue.exists() or b"%u passed" not in catalogue.read_bytes():
            self.skipTest("the French catalogue is not built")
        path, env = self.write("a.scenario", TRAP), {"LANGUAGE": "fr"}
        self.assertIn("1 réussi", self.cli("check", path, env=env).stdout)
        self.assertRegex(self.cli("check", path, "--format", "tap", env=env).stdout, "^ok 1")
        self.assertEqual(self.json("explain", path, env=env)["move"], "down")


tap.main()
