"""Files as people save and copy them, in every command that reads one."""

import subprocess

import tap
from grading import GradeTest
from harness import CLI, ROOMS, SOURCE

TEST = "title: Élève\n" + ROOMS + "expect: move right\n"
LATIN_1 = b"// caf\xe9\n"


def notice(name, line):
    return f"{name}: line {line} is not UTF-8, so the whole file was read as Windows-1252."


class Windows1252(GradeTest):
    def setUp(self):
        super().setUp()
        self.path = "tests/right.scenario"
        (self.folder / self.path).write_bytes(TEST.encode() + LATIN_1 + LATIN_1)
        self.notice = notice(self.path, 8)

    def test_each_command_says_so_once(self):
        self.submit("ann", "print('right')")
        for words in [
            ("check", "tests", "--repeat", "2"),
            ("explain", self.path),
            ("run", self.path),
            ("render", self.path, "-o", "a.svg"),
            ("arena", "tests", "--games", "1"),
            ("worksheet", "tests", "-o", "a.pdf"),
            self.words(),
        ]:
            with self.subTest(words[0]):
                self.assertEqual(self.cli(*words).stderr.count(self.notice), 1)

    def test_standard_input_with_any_line_ends(self):
        for end in b"\n", b"\r\n", b"\r":
            text = (self.folder / self.path).read_bytes().replace(b"\n", end)
            result = subprocess.run([CLI, "check", "-"], input=text, capture_output=True)
            self.assertIn(notice("<stdin>", 8), result.stderr.decode())

    def test_a_lesson(self):
        text = (SOURCE / "data/lessons/en/02-flood-fill.md").read_text("utf-8")
        plain = text.encode("ascii", "replace")
        (self.folder / "a.md").write_bytes(plain + b"\nCaf\xe9\n")
        self.assertIn(notice("a.md", text.count("\n") + 2), self.cli("check", "a.md").stderr)

    def test_a_shard(self):
        self.write("é", ROOMS)
        shard = self.cli("arena", "é", "--games", "1", "--shard", "1/1").stdout
        (self.folder / "1.json").write_bytes(shard.encode("cp1252"))
        line = shard[:shard.index("é")].count("\n") + 1
        self.assertIn(notice("1.json", line), self.cli("arena", "--merge", "1.json").stderr)

    def test_a_refusal_that_it_causes_has_the_notice(self):
        (self.folder / "a").write_bytes("game: tron\nsize: 6×6\n".encode() + LATIN_1)
        self.refused("a:2: .*\n" + notice("a", 3), "run", "a")

    def test_the_notice_is_not_saved_and_other_encodings_have_none(self):
        self.cli("run", self.path, "--ticks", "0", "-o", "saved")
        self.assertNotIn("1252", self.read("saved"))
        for encoding in "utf-8", "utf-8-sig", "utf-16":
            (self.folder / "a").write_bytes(TEST.encode(encoding))
            self.assertEqual(self.cli("check", "a").stderr, "")


if __name__ == "__main__":
    tap.main()
