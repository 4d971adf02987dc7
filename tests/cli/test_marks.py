"""plyglass-cli grade: points, gradebooks and feedback pages."""

import tap
from grading import GradeTest
from harness import ROOMS, SOURCE

BOOKS = SOURCE / "tests/fuzz/corpus/gradebook"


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


tap.main()
