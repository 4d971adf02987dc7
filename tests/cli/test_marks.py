"""plyglass-cli grade: points, gradebooks and feedback pages."""

import zipfile

import tap
from grading import GradeTest
from harness import ROOMS, SOURCE

BOOKS = SOURCE / "tests/fuzz/corpus/gradebook"

MAZE = "game: maze\nboard:\n. . . .\n1 9 9 *\n. . . .\n"
# No other test has a board of this size, so a bot can tell when it is on it.
SECRET = """\
title: Secret title
note: Secret note
hidden: yes
weight: 4
game: tron
board:
. . . . . . . . . . 2
. # # . . 1 . . # . .
expect: move up
"""
TELLTALE = """
    if request["width"] == 11:
        sys.exit("Secret output " + line)
    print("My log <i>", file=sys.stderr)
    print(json.dumps({"move": "left", "note": "My note </script><img src=x>"}))
"""


class Marks(GradeTest):
    def setUp(self):
        super().setUp()
        self.write("tests/up.scenario", ROOMS + "weight: 2.5\nexpect: avoid up\n")

    def test_new_columns_follow_the_released_ones(self):
        for name in ("0012345", "12345", "3-4", "1234567890123456"):
            self.submit(name, "print('left')")
        rows = self.grade()
        self.assertEqual(list(rows["12345"])[:11],
                         ["submission", "passed", "total", "percent", "problem", "test right",
                          "test up", "name", "id", "points", "max_points"])
        self.assertEqual({name: row["name"] for name, row in rows.items()},
                         {"0012345": "'0012345", "12345": "12345", "3-4": "'3-4",
                          "1234567890123456": "'1234567890123456"})
        self.assertEqual([rows["12345"][key] for key in ("percent", "points", "max_points")],
                         ["50", "2.5", "3.5"])
        self.assertIn("Mean: 2.5 out of 3.5.", self.said)

    def test_a_gradebook_is_filled_in_and_the_unmatched_are_listed(self):
        self.submit("student-01", "print('left')")
        self.submit("student-09", "print('right')")
        for name, before, after, more in [
            ("moodle.csv", b'A,,"20', b'A,"14,29","20', []),
            ("canvas.csv", b"1,,40", b"1,7.14,40", ["--gradebook-column", "Maze"]),
        ]:
            self.grade("--gradebook", str(BOOKS / name), "--gradebook-out", "filled.csv", *more)
            self.assertEqual((self.folder / "filled.csv").read_bytes(),
                             (BOOKS / name).read_bytes().replace(before, after))
            self.assertRegex(self.said, r"not in the gradebook: 1\n  student-09\n"
                                        r".*no submission: \d\n  .*02.* \(102\)")

    def test_a_gradebook_is_checked_before_anything_runs(self):
        self.submit("student-09", "time.sleep(1000)")
        book = self.write("book.csv", (BOOKS / "canvas.csv").read_text())
        (self.folder / "link.csv").symlink_to(book)
        words = self.words("--timeout", "1000000", "--gradebook", book)
        self.refused("give both", *words)
        self.refused("never written over", *words, "--gradebook-out", "link.csv")
        self.refused("never written over", *words, "--gradebook-out", "new.csv", "-o", book)
        self.refused("a file of its own", *words, "--gradebook-out", "./out.csv")
        words += ["--gradebook-out", "new.csv"]
        self.refused(r"--gradebook-column.*“Maze \(501\)” or “Snake \(502\)”", *words)
        self.refused("lists none of the students", *words, "--gradebook-column", "501")
        self.assertEqual(self.read(book), (BOOKS / "canvas.csv").read_text())

    def test_a_page_holds_nothing_of_a_hidden_test_or_of_another_student(self):
        self.write("tests/secret-name.scenario", SECRET)
        self.write("tests/right.scenario", ROOMS + "note: Count <cells>\nexpect: move right\n")
        self.submit("<b>student-01", TELLTALE)
        self.submit("student-02", "sys.exit('Words of another')")
        self.grade("--feedback", "pages")
        page = self.read("pages/<b>student-01.html")
        for text in "Points: 2.5 out of 7.5.", "Hidden test 1", "played left.", "Count &lt;cells":
            self.assertIn(text, page)
        self.assertNotRegex(page, "(?i)secret|student-02|another|<b>student|<img src=x")
        self.assertRegex(self.read("pages/student-02.html"),
                         "gets wrong.*\n.*crashed.*Words of another")
        self.assertIn("Secret output", self.read("out.csv"))
        self.assertIn("Secret output", self.read("out.html"))
        # Pictures cannot be searched. So all that is secret is changed, and the page must not.
        (self.folder / "tests/secret-name.scenario").unlink()
        self.write("tests/z.scenario", ROOMS + "hidden: yes\nweight: 4\nexpect: move down\n")
        self.submit("student-02", "print('right')")
        self.submit("student-00", "print('left')")
        self.grade("--feedback", "pages")
        self.assertEqual(self.read("pages/<b>student-01.html"), page)

    def test_a_timeout_advises_no_option(self):
        (self.folder / "tests/up.scenario").unlink()
        self.submit("student-01", "time.sleep(60)")
        self.grade("--timeout", "20", "--feedback", "pages")
        self.assertIn("timed out", self.read("pages/student-01.html"))
        self.assertNotRegex(self.read("pages/student-01.html") + self.read("out.html"), "-timeout")

    def test_mistakes_are_named_and_ranked_unless_their_test_is_hidden(self):
        source = (SOURCE / "tests/cli/mistakes.py").read_text()
        for name, quirk in ("a", "no-h"), ("b", "unit-cost"), ("c", "unit-cost"):
            self.write(f"class/{name}/bot.py",
                       source.replace("sys.argv[1:]", repr(["a-star", quirk])))
        (self.folder / "tests/up.scenario").unlink()
        for hidden in "no", "yes":
            self.write("tests/right.scenario",
                       MAZE + f"hidden: {hidden}\nexpect: behaves as a-star\n")
            rows = self.grade("--feedback", "pages")
            self.assertEqual([row["cause"] for row in rows.values()],
                             ["no-heuristic", "ignores-cost", "ignores-cost"])
            self.assertRegex(self.read("out.html"),
                             "often made.*\n.*\n.*ignores-cost.*2 / 3.*\n.*no-heuristic.*1 / 3")
            self.assertEqual("no heed to rough" in self.read("pages/b.html"), hidden == "no")

    def test_moodle_gets_its_marks_and_pages_by_number(self):
        self.write("tests/secret.scenario", SECRET)
        self.submit("Other_Name_101_assignsubmission_file_/inner", TELLTALE)
        self.write("class/student-02_102_assignsubmission_file/essay.txt", "")
        self.refused("apart from the submissions", *self.words("--feedback", "class/pages"))
        self.grade("--feedback", "pages.ZIP", "--gradebook", str(BOOKS / "moodle.csv"),
                   "--gradebook-out", "filled.csv")
        self.assertEqual(self.read("filled.csv"), (BOOKS / "moodle.csv").read_text()
                         .replace('A,,"20', 'A,"6,67","20').replace("3,50", "0,00"))
        with zipfile.ZipFile(self.folder / "pages.ZIP") as pages:
            names = sorted(pages.namelist())
            self.assertEqual([name.split("_") for name in names],
                             [[student, number, "assignsubmission", "file", "feedback.html"]
                              for student, number in [("Other Name", "101"),
                                                      ("student-02", "102")]])
            self.assertRegex(pages.read(names[0]).decode(), "(?s)Your hand-in.*inner")
            self.assertIn("no file bot.py", pages.read(names[1]).decode())


tap.main()
