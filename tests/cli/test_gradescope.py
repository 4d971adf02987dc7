"""Gradescope's results, the autograder's zip, and the command line that it brings."""

import json
import os
import re
import shutil
import subprocess
import tarfile
import tempfile
import unittest
import zipfile
from pathlib import Path
from unittest import mock

import tap
from grading import NO_SANDBOX
from harness import CLI, PATIENCE_SECONDS, ROOMS, CliTest

PUBLIC = "title: <b>Rooms</b>\nweight: 2.5\n" + ROOMS + "expect: move right\n"
SECRET = """\
title: Secret é
hidden: yes
weight: 4
game: tron
board:
. . . 1 .
expect: move left
"""
TOOLS = "sh cat chmod chown cp dirname id ls mkdir mktemp readlink sleep".split()


def libraries_of(*programs):
    listing = subprocess.run(["ldd", *programs], capture_output=True, text=True).stdout
    return set(re.findall(r"(/\S+) \(0x", listing))


def points(results):
    return [(test["name"], test["score"], test["max_score"], test["status"], test["visibility"])
            for test in results["tests"]]


class Check(CliTest):
    def results(self, *words):
        self.write("tests/a.scenario", SECRET)
        self.write("tests/b.scenario", PUBLIC)
        self.write("tests/c.scenario", ROOMS)
        return self.cli("check", "tests", "--format", "gradescope", *words, status=1).stdout

    def test_a_hidden_failure_shows_only_its_points(self):
        text = self.results("--bot", self.bot("print('right')"))
        self.assertEqual(json.loads(text)["score"], 2.5)
        self.assertEqual(points(json.loads(text)),
                         [("Hidden test 1", 0, 4, "failed", "after_published"),
                          ("<b>Rooms</b>", 2.5, 2.5, "passed", "visible")])
        self.assertNotRegex(text, r"Secret|a\.scenario|left|\. \.")

    def test_a_public_failure_shows_its_board_and_its_mistake(self):
        self.write("tests/d.scenario", "game: maze\nplayer: bfs\nexpect: behaves as a-star\n"
                   + "board:\n1 . *\n")
        test = json.loads(self.results())["tests"][2]
        self.assertEqual(test["output_format"], "text")
        self.assertRegex(test["output"], r"(?s)ignores-cost.*1 \. \*.*rough ground")


class Making(CliTest):
    def test_refusals(self):
        words = ["autograder", "tests", "--command", "sh {}/bot.sh", "-o", "a.zip"]
        self.write("tests/a.scenario", ROOMS)
        self.refused("holds no test", *words)
        self.write("tests/a.scenario", ROOMS + "weight: much\n")
        self.refused("a.scenario:6", *words)
        self.write("tests/a.scenario", PUBLIC)
        self.refused("inside quotes", *words, "--build", "cc '")
        self.refused("“HOME” needs its value", *words, "--env", "HOME")
        self.refused("no protocol “battlesnake”", *words, "--protocol", "battlesnake")
        self.refused("ends in .zip", *words[:-1], "a.tar")
        self.refused("--command", "autograder", "tests")
        self.assertEqual(os.listdir(self.folder), ["tests"])


@unittest.skipIf(NO_SANDBOX, NO_SANDBOX)
class Trying(CliTest):
    def setUp(self):
        super().setUp()
        self.write("tests/a.scenario", PUBLIC)
        self.words = ["autograder", "tests", "--command", "sh {}/bot.sh", "-o", "results.json",
                      "--timeout", "1000000", "--submission"]

    def test_the_folder_may_be_a_link_but_must_be_there(self):
        self.refused("solution", *self.words, "solution")
        self.write("mine/bot.sh", "read line; echo right")
        (self.folder / "solution").symlink_to("mine")
        self.cli(*self.words, "solution")
        self.assertEqual(json.loads(self.read("results.json"))["score"], 2.5)

    def test_a_web_server_is_graded(self):
        self.cli("new-bot", "battlesnake", "snake")
        self.cli("autograder", "snake/tests", "--command", "/usr/bin/python3 {}/bot.py",
                 "--protocol", "battlesnake", "--timeout", "60000", "--submission", "snake",
                 "-o", "results.json")
        self.assertEqual(json.loads(self.read("results.json"))["score"], 3)

    def test_an_interruption_leaves_no_copy_behind(self):
        self.write("mine/bot.sh", "sleep 600")
        scratch = self.folder / "tmp"
        scratch.mkdir()
        with mock.patch.dict(os.environ, TMPDIR=str(scratch)):
            self.interrupt(lambda: any(scratch.glob("*/tidy")), *self.words, "mine")
        self.assertEqual(os.listdir(scratch), [])


def why_no_bare_root():
    return NO_SANDBOX or (os.geteuid() != 0 and "only root can run a submission as another user")


@unittest.skipIf(why_no_bare_root(), why_no_bare_root())
class BareRoot(unittest.TestCase):
    """A system with a shell and a few of its tools, and none of our libraries."""

    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.folder = Path(scratch.name)
        cls.root = cls.folder / "root"
        tools = [shutil.which(tool) for tool in TOOLS]
        for path, inside in [*zip(tools, (f"/bin/{tool}" for tool in TOOLS)),
                             *((path, path) for path in libraries_of(*tools))]:
            (cls.root / inside[1:]).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(path, cls.root / inside[1:])
        cls.make_zip()
        cls.source = cls.root / "autograder/source"
        with zipfile.ZipFile(cls.folder / "a.zip") as archive:
            archive.extractall(cls.source)  # which loses the executable bits
        shutil.copy(cls.source / "run_autograder", cls.root / "autograder")
        cls.inside("sh", "/autograder/source/setup.sh")

    @classmethod
    def make_zip(cls):
        (cls.folder / "tests").mkdir()
        (cls.folder / "tests/a.scenario").write_text(SECRET, encoding="utf-16")
        (cls.folder / "tests/b.scenario").write_text(PUBLIC)
        subprocess.run(
            [CLI, "autograder", "tests", "--command", "sh {}/bot.sh", "--build", "sh {}/build.sh",
             "--timeout", "20000", "--env", "WORD=it's $0", "--reveal", "due", "-o", "a.zip"],
            cwd=cls.folder, check=True, capture_output=True)

    @classmethod
    def inside(cls, *words):
        """The environment is bare too, so the sanitizers look for no file of ours."""
        result = subprocess.run(
            ["bwrap", "--bind", cls.root, "/", "--proc", "/proc", "--dev", "/dev",
             "--perms", "1777", "--tmpfs", "/tmp", "--unshare-net",
             "--clearenv", "--setenv", "PATH", "/bin", *words],
            capture_output=True, encoding="utf-8", timeout=PATIENCE_SECONDS)
        assert (result.returncode, result.stderr) == (0, ""), result
        return result.stdout

    def grade(self, files, script="run_autograder"):
        submission = self.root / "autograder/submission"
        shutil.rmtree(submission, ignore_errors=True)
        submission.mkdir()
        for name, text in files.items():
            (submission / name).parent.mkdir(parents=True, exist_ok=True)
            (submission / name).write_text(text)
        self.inside("sh", "/autograder/" + script)
        return json.loads((self.root / "autograder/results/results.json").read_text())

    def test_an_untidy_submission(self):
        results = self.grade({"work/Bot.sh": "read line; echo left", "__MACOSX/._Bot.sh": ""})
        self.assertEqual(points(results), [("<b>Rooms</b>", 0, 2.5, "failed", "visible"),
                                           ("Hidden test 1", 4, 4, "passed", "after_due_date")])
        self.assertIn("Bot.sh", results["output"])
        self.assertRegex(results["tests"][0]["output"], r"(?s)played left.*\. \. 1 \. \. \. \.")

    def test_what_it_prints_in_a_hidden_test_is_not_told(self):
        results = self.grade({"bot.sh": """read line
            case $line in *'"width":7'*) echo right; exit;; esac
            echo "Error: overheard $line" >&2; exit 1"""})
        self.assertEqual([test["status"] for test in results["tests"]], ["passed", "failed"])
        self.assertNotRegex(json.dumps(results), "overheard|crashed")

    def test_it_is_built_and_run_as_nobody_with_the_rest_closed(self):
        look = """id -u; id -G; echo "$WORD"
            for name in source/tests/a.scenario results/results.json; do
              [ -r /autograder/$name ] || [ -w /autograder/$name ] || echo closed
            done"""
        results = self.grade({"build.sh": f"({look}) > $PWD/built\necho 'cat built >&2' >> bot.sh",
                              "bot.sh": f"read line\n({look}) >&2\n"})
        printed = results["tests"][0]["output"]
        self.assertEqual(printed.count("65534\n65534\nit's $0\nclosed\nclosed"), 2, printed)

    def test_what_cannot_be_run_says_why(self):
        for files, pattern in [({}, "empty|no file"), ({"essay.pdf": ""}, "bot.sh"),
                               ({"bot.zip": "cut short"}, "bot.zip"),
                               ({"build.sh": "echo error: no luck; exit 1"}, "no luck")]:
            results = self.grade(files)
            self.assertEqual((results["score"], len(results["tests"])), (0, 2))
            self.assertRegex(results["output"], pattern)

    def test_a_submission_that_hangs(self):
        script = (self.source / "run_autograder").read_text()
        (self.root / "autograder/hurried").write_text(
            script.replace("--reveal", "--total-time 1 --reveal"))
        results = self.grade({"bot.sh": "sleep 600"}, "hurried")
        self.assertEqual((results["score"], len(results["tests"])), (0, 2))
        self.assertIn("used up the time", results["output"])

    def test_the_tarball_has_every_library_and_its_licence(self):
        self.inside("/autograder/source/plyglass/bin/plyglass-cli", "bundle", "-o", "/a.tar.gz")
        with tarfile.open(self.root / "a.tar.gz") as tarball:
            modes = {entry.name: entry.mode for entry in tarball}
        index = (self.source / "plyglass/licenses/README.txt").read_text()
        self.assertEqual(modes["plyglass/bin/plyglass-cli"], 0o755)
        for path in libraries_of(CLI):
            name = re.sub("^ld-.*", "ld.so", Path(path).name)
            package = re.search(rf"(?m)^{re.escape(name)} +(.*)", index)[1]
            self.assertLessEqual({f"plyglass/lib/{name}", f"plyglass/licenses/{package}.txt"},
                                 set(modes))


tap.main()
