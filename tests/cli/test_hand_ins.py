"""plyglass-cli grade: submissions as students pack them, and as course sites hand them over."""

import io
import os
import stat
import tarfile
import zipfile

import tap
from grading import GradeTest

RIGHT = "import sys\nfor line in sys.stdin:\n    print('right', flush=True)\n"
LEFT = RIGHT.replace("right", "left")
SHELL = "#!/bin/sh\nwhile read line; do echo right; done\n"


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return packed.getvalue()


def tarred(*entries):
    """Each entry is a name, a type, and its contents or its target."""
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        for name, kind, text in entries:
            info = tarfile.TarInfo(name)
            info.type = kind
            if kind == tarfile.REGTYPE:
                info.size = len(text)
            else:
                info.linkname = text
            archive.addfile(info, io.BytesIO(text.encode()))
    return packed.getvalue()


class HandIns(GradeTest):
    def lay_out(self, files, top="class"):
        for name, contents in files.items():
            path = self.folder / top / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(contents if isinstance(contents, bytes) else contents.encode())

    def snapshot(self):
        return {path: (path.lstat().st_mode, path.is_file() and path.read_bytes())
                for path in (self.folder / "class").rglob("*")}

    def both_ways(self, files, status=0):
        """The rows, which must be the same from a folder, a zip, and a zip of that folder."""
        self.lay_out(files)
        self.lay_out({"a.zip": zipped(files),
                      "b.zip": zipped({"class/" + name: files[name] for name in files}
                                      | {"__MACOSX/class/._x": "x"})}, ".")
        rows = self.grade(status=status)
        for name in ("a.zip", "b.zip"):
            self.assertEqual(self.grade("--submissions", name, status=status), rows)
        return rows

    def test_untidy_folders_pass_with_a_remark_and_stay_as_they_were(self):
        kit_user = "\ufeffimport plyglass\n" + RIGHT
        cases = {
            "tidy": ({"bot.py": RIGHT}, "^$"),
            "wrapped": ({"tron/src/bot.py": RIGHT}, "out of the folder tron/src"),
            "wrapped twice": ({"a/a/bot.py": RIGHT, "a/a/a/x": ""}, "out of the folder a/a"),
            "case": ({"Bot.PY": RIGHT, "util.py": "x"}, "Bot.PY was renamed bot.py"),
            "again": ({"bot-1.py": RIGHT, "util.py": "x"}, "bot-1.py was renamed bot.py"),
            "browser": ({"bot (2).py": RIGHT, "util.py": "x"}, r"bot \(2\).py was renamed"),
            "notepad": ({"bot.py.txt": RIGHT}, "bot.py.txt was renamed"),
            "renamed": ({"mine.py": RIGHT, "plyglass.py": "x"}, "mine.py was renamed bot.py"),
            "with checker": ({"mine.py": RIGHT, "check.py": "x"}, "mine.py was renamed bot.py"),
            "helper": ({"bot.py": "import util", "util-1.py": RIGHT}, "renamed util.py"),
            "kit": ({"bot.py": kit_user}, "plyglass.py was missing"),
            "own kit": ({"bot.py": "import plyglass", "plyglass.py": RIGHT}, "^$"),
            "zip": ({"work.zip": zipped({"bot.py": RIGHT})}, "^work.zip was unpacked.$"),
            "mac": ({"w.zip": zipped({"w/bot.py": RIGHT, "__MACOSX/w/._bot.py": "x"}),
                     ".DS_Store": "x"}, r"\.DS_Store.*unpacked.*__MACOSX"),
            "windows": ({"w.ZIP": zipped({"w\\bot.py": RIGHT})}, "unpacked"),
            "nested": ({"a.zip": zipped({"b.tgz": tarred(("bot.py", tarfile.REGTYPE, RIGHT))})},
                       "a.zip was unpacked.*b.tgz was unpacked"),
            "spare": ({"bot.py": RIGHT, "bot-1.py": LEFT, "old/bot.py": LEFT},
                      "not run: bot-1.py, old/bot.py"),
            "own data": ({"x/bot.py": "open('d.zip')\n" + RIGHT, "x/d.zip": "?"}, "folder x"),
            "packages": ({"main.py": RIGHT, "venv/pyvenv.cfg": "", "venv/bot.py": LEFT}, "main.py"),
        }
        for name, (files, _) in cases.items():
            self.lay_out(files, f"class/{name}")
        self.lay_out({"__MACOSX/tidy/._bot.py": "x", "whole.zip": zipped({"bot.py": RIGHT})})
        before = self.snapshot()
        rows = self.grade(status=0)
        self.assertEqual(set(rows), {*cases, "whole"})
        for name, (_, remark) in cases.items():
            self.assertRegex(rows[name]["remarks"], remark, name)
        self.assertEqual(self.snapshot(), before)

    def test_java_from_windows_reaches_the_compiler_in_utf_8(self):
        for encoding in "cp1252", "utf-8":
            self.lay_out({"Bot.java": "// Étape 1\r\n".encode(encoding), "bot.py": RIGHT},
                         f"class/{encoding}")
        rows = self.grade("--build", "grep 'Étape 1' {}/Bot.java", status=0)
        self.assertEqual(["Bot.java was converted" in row["remarks"] for row in rows.values()],
                         [True, False])

    def test_a_bot_in_another_language_that_is_not_run_is_named(self):
        self.lay_out({"a/bot.py": RIGHT, "a/bot.sh": SHELL})
        self.assertIn("not run: bot.sh",
                      self.grade("--command", "sh {}/bot.sh", status=0)["a"]["remarks"])

    def test_where_it_is_ambiguous_the_candidates_are_named(self):
        cases = {"versions": ["v1/bot.py", "v2/bot.py"], "copies": ["bot-1.py", "bot-2.py"],
                 "names": ["agent.py", "lib/main.py"], "levels": ["Bot.py", "starter/bot.py"]}
        for name, paths in cases.items():
            self.lay_out(dict.fromkeys(paths, RIGHT), f"class/{name}")
        for name, row in self.grade().items():
            self.assertEqual(row["passed"], "0")
            self.assertIn("none was chosen: " + ", ".join(cases[name]), row["problem"])

    def test_a_dated_file_among_folders_is_no_student_from_canvas(self):
        rows = self.both_ways({"a/bot.py": RIGHT, "b.zip": zipped({"bot.py": RIGHT}),
                               "c/bot.py": RIGHT, "d_7_8_bot.py": RIGHT,
                               "marks_2026_10_01.csv": "", "e/bot.py": RIGHT})
        self.assertEqual(list(rows), ["a", "b", "c", "d_7", "e"])
        self.assertIn("not graded: marks_2026_10_01.csv", self.said)

    def test_a_command_that_names_no_file_finds_a_plain_folder_as_it_is(self):
        self.lay_out({"a/code/bot.py": RIGHT, "b.zip": zipped({"work/bot.py": RIGHT})})
        rows = self.grade(command="sh -c 'ls >&2; exit 1'")
        self.assertEqual([row["problem"].split()[-1] for row in rows.values()], ["code", "bot.py"])

    def test_moodle(self):
        rows = self.both_ways({
            "Élève Un_11_assignsubmission_file_/bot.py": RIGHT,
            "Élève Un_11_assignsubmission_onlinetext_/onlinetext.html": "<p>",
            "student_no_2_12_assignsubmission_file/w.zip": zipped({"w/bot.py": RIGHT}),
            "Participant_13_assignsubmission_file_/bot.py": RIGHT,
            "Team 4_14_assignsubmission_file_bot.py": "import my_util_2",
            "Team 4_14_assignsubmission_file_my_util_2.py": RIGHT,
            "Team 4_15_assignsubmission_file_bot.py": RIGHT})
        self.assertEqual([(key, row["name"], row["id"]) for key, row in rows.items()], [
            ("Élève Un_11_assignsubmission_file_", "Élève Un", "11"),
            ("Participant_13_assignsubmission_file_", "Participant 13", "13"),
            ("student_no_2_12_assignsubmission_file", "student_no_2", "12"),
            ("Team 4_14_assignsubmission_file", "Team 4", "14"),
            ("Team 4_15_assignsubmission_file", "Team 4", "15")])

    def test_canvas(self):
        rows = self.both_ways({
            "onestudent_101_5501_bot.py": RIGHT,
            "twostudent_LATE_102_5502_bot-1.py": "import part_1_2_b",
            "twostudent_LATE_102_5503_part_1_2_b-1.py": RIGHT,
            "LATE_anon_x7Kq2_5504_work-2.zip": zipped({"bot.py": RIGHT}),
            "twice_104_5505_bot.py": RIGHT, "twice_104_5506_bot.py": LEFT,
            "wrote_105_text.html": "<p>"}, status=1)
        self.assertEqual([(row["name"], row["id"], row["late"], row["passed"])
                          for row in rows.values()],
                         [("anon x7Kq2", "x7Kq2", "1", "1"), ("onestudent", "101", "0", "1"),
                          ("twice", "104", "0", "0"), ("twostudent", "102", "1", "1"),
                          ("wrote", "105", "0", "0")])
        self.assertIn("none was chosen", rows["twice_104"]["problem"])

    def test_a_zip_resumes_and_leaves_nothing_behind(self):
        files = {"student-01/bot.py": RIGHT, "student-02/bot.py": LEFT}
        (self.folder / "tmp").mkdir()
        env = {"TMPDIR": str(self.folder / "tmp"), "LC_ALL": "C"}
        for bot, marks, kept in (LEFT, [1, 0], "Submissions"), (LEFT, [1, 0], "changed: 2"), (
                RIGHT, [1, 1], "changed: 1"):
            self.lay_out({"c.zip": zipped(files | {"student-02/bot.py": bot})}, ".")
            found = self.passed("--submissions", "c.zip", env=env, status=int(0 in marks))
            self.assertEqual(list(found.values()), marks)
            self.assertIn(kept, self.said)
        self.assertEqual(os.listdir(self.folder / "tmp"), [])
        self.lay_out({"c.zip": zipped(files)[:60]}, ".")
        self.refused("c.zip cannot be unpacked", *self.words("--submissions", "c.zip"))

    def test_an_archive_writes_nothing_outside(self):
        outside = self.folder / "outside"
        self.write("outside/kept", "mine")
        (self.folder / "tmp").mkdir()
        file, link = tarfile.REGTYPE, tarfile.SYMTYPE
        self.lay_out({"a/w.tgz": tarred(
            (f"{outside}/absolute", file, "x"), ("../../../../../outside/up", file, "x"),
            ("door", link, str(outside)), ("door/through", file, "x"),
            ("same", tarfile.LNKTYPE, f"{outside}/kept"), ("same", file, "x"),
            ("bot.py", file, RIGHT))})
        self.lay_out({"c.zip": zipped({"a/bot.py": RIGHT, "b/bot.py": RIGHT,
                                       "b/../a/bot.py": LEFT})}, ".")
        env = {"TMPDIR": str(self.folder / "tmp")}
        self.assertRegex(self.grade(status=0, env=env)["a"]["remarks"], "not unpacked: .*door")
        self.assertIn("b/../a", self.grade("--submissions", "c.zip", status=0)["b"]["remarks"])
        self.assertEqual((os.listdir(outside), self.read("outside/kept")), (["kept"], "mine"))

    def test_an_archive_past_a_limit_costs_only_its_own_row(self):
        huge = zipfile.ZipInfo("huge/data")
        with zipfile.ZipFile(self.folder / "c.zip", "w") as archive:
            nested = zipped({"bot.py": RIGHT})
            for _ in range(3):
                nested = zipped({"again.zip": nested})
            for name, contents in {
                    huge: "x", "huge/bot.py": RIGHT, "nested/w.zip": nested, "torn/w.zip": "PK?",
                    "deep/w.zip": zipped({"d/" * 40 + "bot.py": RIGHT}),
                    "many/w.zip": zipped(dict.fromkeys([f"{n}/../x" for n in range(20001)], "")),
                    "well/bot.py": RIGHT}.items():
                archive.writestr(name, contents)
            huge.file_size = 300 << 20
        with open(self.folder / "c.zip", "r+b") as file:
            file.seek(22)  # the size again, in the first entry's own header
            file.write(huge.file_size.to_bytes(4, "little"))
        rows = self.grade("--submissions", "c.zip")
        self.assertEqual(rows.pop("well")["passed"], "1")
        problems = {"huge": "256 MiB", "nested": "limit of 3", "torn": "w.zip cannot be unpacked",
                    "deep": "limit of 32", "many": "20000 files"}
        for name, problem in problems.items():
            self.assertIn(problem, rows[name]["problem"])

    def test_a_program_that_cannot_start_has_its_cause_named(self):
        self.lay_out({"plain/run": SHELL, "windows/run": SHELL.replace("\n", "\r\n"),
                      "zipped/w.zip": zipped({"run": SHELL}), "site_1_2_run": SHELL})
        (self.folder / "class/windows/run").chmod(stat.S_IRWXU)
        rows = self.grade(command="{}/run")
        self.assertIn("run is not executable", rows["plain"]["problem"])
        self.assertIn("Windows line ends", rows["windows"]["problem"])
        for name in "zipped", "site_1":
            self.assertEqual(rows[name]["passed"], "1")
            self.assertIn("made executable", rows[name]["remarks"])

    def test_a_command_that_names_no_file_still_gets_its_folder_unwrapped(self):
        self.lay_out({"a/w.zip": zipped({"w/game/__main__.py": RIGHT}),
                      "b/game/__main__.py": RIGHT})
        self.grade(command="/usr/bin/python3 -Sm game", status=0)


tap.main()
