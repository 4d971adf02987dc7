"""`new-assignment`: the ready assignments mark fairly, and a teacher's own gives nothing away."""

import ast
import re
import shlex
import shutil
import subprocess
import sys
import zipfile

import tap
from harness import ROOMS, SOURCE, CliTest

PYTHON = [sys.executable, "-S"]
STUDENT = [*PYTHON, str(SOURCE / "tests" / "cli" / "students.py")]

# For each mistake, the number of the public test that is its trap.
MISTAKES = {
    "flood-fill": {"picks-lowest": 1, "omits-start": 2, "ignores-opponent": 3, "shared-visited": 4,
                   "swapped-axes": 5, "swapped-sides": 6},
    "maze-search": {"ignores-cost": 2, "stack-for-queue": 3, "overestimates": 5, "one-goal": 6,
                    "no-heuristic": 7, "expands-twice": 8},
    "alpha-beta": {"opponent-maximises": 1, "sign-flipped": 2, "depth-short": 3, "depth-long": 4,
                   "board-not-restored": 5, "never-prunes": 7},
    "snake": {"tail-stays": 2, "solid-tail": 3, "never-grows": 4, "keeps-dead-ends": 5,
              "depth-short": 6, "depth-long": 7},
}


class AssignmentTest(CliTest):
    def unzip(self, assignment):
        """From each name, less the folder that holds them all, to its bytes."""
        with zipfile.ZipFile(self.folder / assignment / "student.zip") as archive:
            return {name.partition("/")[2]: archive.read(name)
                    for name in archive.namelist() if not name.endswith("/")}


class Marks(AssignmentTest):
    def points(self, paths, command, status):
        results = self.json("check", *map(str, paths), "--bot", shlex.join(command), status=status)
        return sum(test["weight"] for test in results["tests"] if test["status"] == "passed")

    def each_assignment(self):
        for name in MISTAKES:
            self.cli("new-assignment", name, name)
            yield name, sorted((self.folder / name / "tests").iterdir())

    def test_two_right_bots_get_full_marks(self):
        for name, tests in self.each_assignment():
            for command in [*PYTHON, f"{name}/solution/bot.py"], [*STUDENT, name]:
                with self.subTest(command):
                    self.assertEqual(self.points(tests, command, 0), 20)

    def test_the_starter_gets_nothing_and_a_guess_next_to_nothing(self):
        guess = shlex.split(self.bot("print(json.dumps({'move': (request['safe'] or ['up'])[0], "
                                     "'nodes': 1}))"))
        for name, tests in self.each_assignment():
            for command in [*PYTHON, f"{name}/starter/bot.py"], guess:
                with self.subTest(command):
                    self.assertLessEqual(self.points(tests, command, 1), command is guess)

    def test_each_mistake_falls_into_its_trap(self):
        for name, tests in self.each_assignment():
            for mistake, number in MISTAKES[name].items():
                with self.subTest(f"{name} {mistake}"):
                    result = self.cli("check", str(tests[number - 1]), "--bot",
                                      shlex.join([*STUDENT, name, mistake]), status=1)
                    self.assertNotIn("Traceback", result.stdout)

    def test_breadth_first_search_is_not_a_star(self):
        self.cli("new-assignment", "maze-search", "maze")
        bot = [*STUDENT, "maze-search"]
        self.assertLess(self.points(["maze/tests"], [*bot, "breadth-first"], 1), 10)
        self.assertEqual(self.points(["maze/tests"], [*bot, "goal-test-early"], 1), 16)


class Ready(AssignmentTest):
    def test_they_are_listed_in_order(self):
        lines = self.cli("new-assignment").stdout.splitlines()
        self.assertEqual([line.split()[0] for line in lines[:4]], list(MISTAKES))

    def test_every_shipped_file_is_built_in(self):
        data = SOURCE / "data" / "assignments"
        listed = re.findall("<file>(.*)</file>", (data / "assignments.gresource.xml").read_text())
        listed.remove("fr.json")  # which the build makes
        self.assertCountEqual(listed, [str(path.relative_to(data)) for path in data.rglob("*")
                                       if path.suffix in (".py", ".md", ".css", ".scenario")])

    def test_the_zip_holds_nothing_hidden(self):
        for name in MISTAKES:
            self.cli("new-assignment", name, name)
            files = self.unzip(name)
            tests = {f"tests/{path.name}": self.read(path)
                     for path in (self.folder / name / "tests").iterdir()}
            hidden = [path for path in tests if "hidden: yes" in tests[path]]
            self.assertGreaterEqual(len(hidden), 5)
            self.assertCountEqual(files, [
                *"bot.py check.py tests.json handout.md handout.html".split(),
                *"plyglass.py plyglass.h plyglass.cjs".split(), *set(tests) - set(hidden)])
            everything = b"".join(files.values()).decode()
            for path in hidden:
                rows = re.search("board:\n(.*?)\nexpect", tests[path], re.S)[1].splitlines()
                for secret in path[6:-9], "\\n".join(rows), "\n".join(rows):
                    self.assertNotIn(secret, everything)
            self.assertEqual(files["bot.py"].decode(), self.read(f"{name}/starter/bot.py"))
            self.assertNotIn("SOLUTION", everything)

    def test_french_has_other_words_but_the_same_boards_and_code(self):
        def code(path):
            return ast.dump(ast.parse(re.sub('(?s)""".*?"""', '""', self.read(path))))

        for name in MISTAKES:
            self.cli("new-assignment", name, "en/" + name, "-l", "en", env={"LANGUAGE": "fr"})
            self.cli("new-assignment", name, "fr/" + name, "-l", "fr", env={"LC_ALL": "C"})
            self.assertIn("## Marks", self.read(f"en/{name}/handout.md"))
            self.assertIn("<h2>Barème</h2>", self.read(f"fr/{name}/handout.html"))
            for bot in "starter/bot.py", "solution/bot.py":
                self.assertEqual(code(f"en/{name}/{bot}"), code(f"fr/{name}/{bot}"))
            for path in (self.folder / "en" / name / "tests").iterdir():
                french = self.read(f"fr/{name}/tests/{path.name}").splitlines()
                for ours, theirs in zip(self.read(path).splitlines(), french, strict=True):
                    self.assertEqual(ours != theirs, ours.startswith(("title:", "note:")), ours)

    def test_the_kit_reads_every_test(self):
        self.cli("new-assignment", "maze-search", "a")
        script = "import glob, plyglass; print(len([*map(plyglass.load, glob.glob('../tests/*'))]))"
        output = subprocess.check_output([*PYTHON, "-c", script], cwd=self.folder / "a/starter")
        self.assertEqual(int(output), 14)

    def test_the_language_is_the_users(self):
        self.cli("new-assignment", "snake", "a", env={"LANGUAGE": "fr"})
        self.assertIn("Tests cachés (5)", self.read("a/handout.md"))
        before = self.unzip("a")
        self.cli("new-assignment", "--pack", "a")
        self.assertEqual(self.unzip("a"), before)

    def test_it_writes_all_or_nothing(self):
        self.write("a/tests/13-little-work.scenario", "mine")
        self.refused("exists already", "new-assignment", "snake", "a")
        self.assertEqual(len(list((self.folder / "a").rglob("*"))), 2)

    def test_bad_usage(self):
        self.refused("did you mean maze-search", "new-assignment", "maze-serch", "a")
        self.refused("language “de”", "new-assignment", "snake", "a", "--language", "de")
        self.refused("NAME FOLDER", "new-assignment", "snake")
        self.refused("no handout.md", "new-assignment", "--pack", ".")
        self.refused("no folder of tests", "new-assignment", "--from", "none", "a")
        self.refused("holds no test", "new-assignment", "--from", ".", "a")
        self.assertEqual(list(self.folder.iterdir()), [])


class Own(AssignmentTest):
    def setUp(self):
        super().setUp()
        self.write("mine/easy/rooms.scenario",
                   f"title: <b>A | *b*\nweight: 1.5\n{ROOMS}expect: move right\n")
        self.write("mine/secret.scenario", f"hidden: yes\n{ROOMS}expect: avoid left\n")
        self.write("mine/notes.txt", "private")
        self.cli("new-assignment", "--from", "mine", "a")

    def test_it_is_ready_to_set(self):
        self.cli("check", "a/tests", "--bot", shlex.join([*PYTHON, "a/solution/bot.py"]))
        self.assertEqual([name for name in self.unzip("a") if name.startswith("tests/")],
                         ["tests/easy/rooms.scenario"])
        page = self.read("a/handout.html")
        self.assertIn("The rules of Tron", page)
        self.assertIn("<td>&lt;b&gt;A | *b*</td>", page)
        self.assertRegex(page, r"Total</td>\s*<td></td>\s*<td align=\"right\">2.5<")

    def test_the_starter_suits_the_game(self):
        self.write("b/tests/a.scenario", "game: pong\nexpect: return\n")
        self.cli("new-assignment", "--from", "b/tests", "b")
        self.assertIn("play(Court, decide)", self.read("b/starter/bot.py"))

    def test_packing_follows_each_change(self):
        self.write("a/handout.md", self.read("a/handout.md") + "\nDue <i>soon</i>, in $O(n)$.\n")
        self.write("a/tests/easy/rooms.scenario", f"hidden: yes\n{ROOMS}expect: move right\n")
        self.write("a/tests/new.scenario", f"weight: 7\n{ROOMS}expect: move right\n")
        for name in "lib/__init__.py", "__pycache__/bot.pyc", ".git/config", "bot.py~":
            self.write("a/starter/" + name, "")
        self.cli("new-assignment", "--pack", "a")
        files = self.unzip("a")
        self.assertCountEqual([name for name in files if "/" in name or "~" in name],
                              ["lib/__init__.py", "tests/new.scenario"])
        self.assertIn("| new | | 7 |\n| Hidden tests (2) | | 2 |", self.read("a/handout.md"))
        self.assertIn(b"Due &lt;i&gt;soon&lt;/i&gt;, in $O(n)$.", files["handout.html"])
        self.assertNotIn(b"rooms", b"".join(files[name] for name in ("tests.json", "handout.md")))

    def test_packing_refuses_to_give_a_secret_away(self):
        before, slip = self.unzip("a"), self.folder / "a/starter/slip"
        for secret, reason in ("solution/bot.py", "solution"), ("tests/secret.scenario", "hidden"):
            shutil.copy(self.folder / "a" / secret, slip)
            self.refused(f"slip is .*{reason}", "new-assignment", "--pack", "a")
        slip.unlink()
        slip.symlink_to("../solution")
        self.refused("slip is a link", "new-assignment", "--pack", "a")
        slip.unlink()
        self.write("a/tests/typo.scenario", f"hiden: yes\n{ROOMS}expect: move right\n")
        self.refused("typo.scenario:1", "new-assignment", "--pack", "a")
        self.assertEqual(self.unzip("a"), before)


tap.main()
