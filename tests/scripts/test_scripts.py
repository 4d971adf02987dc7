"""The scripts of build-aux, each copied into a small project that has no git."""

import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
sys.path[:0] = [str(SOURCE / "tests" / "support"), str(SOURCE / "build-aux")]

import run_tests  # noqa: E402
import tap  # noqa: E402


class ProjectCase(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="a project ")
        self.addCleanup(folder.cleanup)
        self.root = Path(folder.name)
        shutil.copytree(SOURCE / "build-aux", self.root / "build-aux")
        for name in (".ci", ".github", "data", "docs", "src", "tests", "ui", "po"):
            (self.root / name).mkdir()

    def write(self, name, text):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    def read(self, name):
        return (self.root / name).read_text(encoding="utf-8")

    def call(self, *command, env=None):
        return subprocess.run(
            command, cwd=self.root, env=env, encoding="utf-8",
            stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
        )


class Counting(unittest.TestCase):
    def count(self, *programs):
        counts = [run_tests.count_program(*program) for program in programs]
        return " ".join(str(sum(count[verdict] for count in counts))
                        for verdict in ("passed", "failed", "skipped"))

    def test_subtests_are_counted(self):
        output = "1..4\nok 1 a\nnot ok 2 b\n# ok in a comment\nok 3 c # SKIP no\nok 4 d\n"
        self.assertEqual(self.count(("FAIL", output), ("OK", "ok 1\n")), "3 1 1")

    def test_a_crash_or_timeout_is_a_failure(self):
        self.assertEqual(self.count(("ERROR", "1..9\nok 1 a\n"), ("TIMEOUT", "")), "1 2 0")

    def test_a_program_without_tap_counts_once(self):
        self.assertEqual(self.count(("OK", "fine"), ("FAIL", "bad"), ("SKIP", "")), "1 1 1")


class Remembering(ProjectCase):
    """Each check notes in a file outside the project that it ran."""

    def setUp(self):
        super().setUp()
        self.outside = Path(self.enterContext(tempfile.TemporaryDirectory()))
        with open(self.root / "build-aux/common.sh", "a") as common:
            common.write("test_packages() { :; }\n")
        self.write("meson.build", """project('p', 'c')
            sum = executable('sum', 'src/sum.c')
            executable('other', 'src/other.c')
            foreach name, needs : {'sum': [sum], 'page': [], 'text': []}
              test(name, find_program('python3'), args: files('tests/unit/test_' + name + '.py'),
                   depends: needs, protocol: 'tap', suite: name == 'text' ? 'scripts' : 'unit')
            endforeach""")
        self.write("src/sum.h", "#define SUM 0\n")
        self.write("src/sum.c", '#include "sum.h"\nint main(void) { return SUM; }\n')
        self.write("src/other.c", "int main(void) { return 0; }\n")
        self.write("docs/page.md", "ok")
        self.write("tests/unit/pages.py", f"PAGE = {str(self.root / 'docs/page.md')!r}\n")
        self.program("sum", "import os\nprint('not ok' if os.system('./sum') else 'ok')")
        self.program("page", "import pages\nprint(open(pages.PAGE).read())")
        self.program("text", "print('ok')")

    def program(self, name, body):
        """Of its two tests, `body` prints the result of the second."""
        self.write(f"tests/unit/test_{name}.py",
                   f"print({name!r}, file=open('{self.outside}/ran', 'a'))\n"
                   f"print('1..2\\nok')\n{body}\n")

    def linter(self, name, version=1):
        """It refuses a file that holds the word "wrong"."""
        (self.outside / name).write_text(f"""#!/bin/bash
            [[ $1 == --version ]] && exec echo version 14.{version}
            for file; do [[ $file == src/* || $file == data/* ]] || continue
              echo "$file" >>{self.outside}/ran; ! grep -q wrong "$file" || exit 1
            done""")
        (self.outside / name).chmod(0o755)

    def run_stage(self, stage, ran, last_line, **variables):
        (self.outside / "ran").write_text("")
        env = {**os.environ, "PATH": f"{self.outside}:{os.environ['PATH']}", **variables}
        result = self.call("build-aux/test", stage, env=env)
        lines = result.stdout.splitlines()
        self.assertEqual((sorted((self.outside / "ran").read_text().split()), lines[-1]),
                         (sorted(ran.split()), last_line), result.stdout)
        self.assertEqual(result.returncode == 0, last_line.endswith(" 0 failed"))
        return lines[-2]

    def test_a_program_runs_again_when_what_it_reads_has_changed(self):
        self.assertNotIn("Remem", self.run_stage("tests", "sum page text", "6 passed, 0 failed"))
        self.assertRegex(self.run_stage("tests", "", "6 passed, 0 failed"), "^Remembered.*: 6$")
        self.write("src/other.c", "int main(void) { return 1; }\n")
        self.assertRegex(self.run_stage("tests", "text", "6 passed, 0 failed"), "^Remembered.*: 4$")
        older = self.write("docs/older.md", "ok")
        os.utime(older, (0, 0))
        older.replace(self.root / "docs/page.md")
        self.run_stage("tests", "page text", "6 passed, 0 failed")
        self.write("data/new", "")
        self.run_stage("tests", "sum page text", "6 passed, 0 failed")
        self.run_stage("tests", "sum page text", "6 passed, 0 failed", MONKEY_SEED="another")

    def test_a_reader_of_the_readme_follows_the_pages_beside_it_and_what_they_may_link_to(self):
        self.program("page", "print('ok README.md')")
        for name in ("README.md", "OTHER.md", "src/linked.h"):
            self.write(name, "")
        self.run_stage("tests", "sum page text", "6 passed, 0 failed")
        self.write("OTHER.md", "More.")
        self.run_stage("tests", "page text", "6 passed, 0 failed")
        (self.root / "src/linked.h").unlink()
        self.run_stage("tests", "page text", "6 passed, 0 failed")

    def test_neither_a_failure_nor_a_skip_is_remembered(self):
        self.write("docs/page.md", "ok # SKIP not today")
        self.run_stage("tests", "sum page text", "5 passed, 0 failed")
        self.write("src/sum.h", "#define SUM 1\n")
        self.run_stage("tests", "sum page text", "4 passed, 1 failed")
        self.run_stage("tests", "sum page", "4 passed, 1 failed")
        self.write("src/sum.h", "#error\n")
        self.run_stage("tests", "", "0 passed, 1 failed")

    def test_a_change_during_a_run_is_not_taken_as_checked(self):
        self.program("page", "import pages\nprint(open(pages.PAGE).read())\n"
                             "open(pages.PAGE, 'w').write('not ok')")
        self.run_stage("tests", "sum page text", "6 passed, 0 failed")
        self.run_stage("tests", "page text", "5 passed, 1 failed")

    def test_clang_tidy_follows_headers_settings_and_its_version(self):
        both, passed, failed = "src/other.c src/sum.c", "1 passed, 0 failed", "0 passed, 1 failed"
        self.linter("clang-tidy")
        self.run_stage("clang-tidy", both, passed)
        self.assertRegex(self.run_stage("clang-tidy", "", passed), "^Remembered.*: 1$")
        self.write("src/sum.h", "#define SUM 0 /* Only a comment. */\n")
        self.write("src/other.c", "int main(void) { return 0; } /* wrong */\n")
        self.run_stage("clang-tidy", both, failed)
        self.run_stage("clang-tidy", "src/other.c", failed)
        self.write("src/other.c", "int main(void) { return 0; }\n")
        self.run_stage("clang-tidy", "src/other.c", passed)
        self.write(".clang-tidy", "")
        self.run_stage("clang-tidy", both, passed)
        self.linter("clang-tidy", version=2)
        self.run_stage("clang-tidy", both, passed)

    def test_another_linter_reads_all_its_files_if_one_is_new_changed_or_gone(self):
        self.linter("tsc")
        self.write("data/a.cjs", "")
        self.run_stage("tsc", "data/a.cjs", "1 passed, 0 failed")
        self.run_stage("tsc", "", "1 passed, 0 failed")
        other = self.write("data/b.cjs", "")
        self.run_stage("tsc", "data/a.cjs data/b.cjs", "1 passed, 0 failed")
        other.unlink()
        self.run_stage("tsc", "data/a.cjs", "1 passed, 0 failed")
        self.write("data/a.cjs", "wrong")
        for _ in range(2):
            self.run_stage("tsc", "data/a.cjs", "0 passed, 1 failed")

    def test_actionlint_counts_only_where_it_is_installed(self):
        for tool in ("bash", "dirname"):
            (self.outside / tool).symlink_to(shutil.which(tool))
        alone = str(self.outside)
        self.assertEqual(self.run_stage("actionlint", "", "0 passed, 0 failed", PATH=alone),
                         "Skipped: 1")
        (self.outside / "actionlint").symlink_to(shutil.which("false"))
        self.run_stage("actionlint", "", "0 passed, 1 failed", PATH=alone)


class Reporting(ProjectCase):
    def test_the_cause_of_a_failure_goes_where_meson_shows_it(self):
        program = self.write("failing.py", "import tap, unittest\n"
                             "class Sums(unittest.TestCase):\n"
                             "    def test_one(self): self.assertEqual(1 + 1, 3)\n"
                             "tap.main()\n")
        result = subprocess.run([sys.executable, "-B", program], capture_output=True, text=True,
                                env={"PYTHONPATH": str(SOURCE / "tests" / "support")})
        self.assertEqual((result.returncode, result.stdout), (1, "not ok 1 Sums.test_one\n1..1\n"))
        self.assertIn("AssertionError: 2 != 3", result.stderr)


class Installing(ProjectCase):
    """PATH holds only stand-ins, so nothing is ever installed."""

    def stand_in(self, name, body):
        self.write(f"bin/{name}", f"#!{shutil.which('bash')}\n{body}\n").chmod(0o755)

    def install(self):
        (self.root / "bin").mkdir(exist_ok=True)
        for tool in ("dirname", "env", "touch"):
            (self.root / "bin" / tool).symlink_to(shutil.which(tool))
        script = """source build-aux/common.sh
            wanted() { echo 'present true'; echo 'absent test -e installed'; }
            install_missing wanted"""
        return self.call(shutil.which("bash"), "-c", script, env={"PATH": str(self.root / "bin")})

    def be_debian(self, install):
        self.stand_in("dpkg-query", "true")
        self.stand_in("sudo", '"$@"')
        self.stand_in("apt-get", f'echo "apt-get $*"; [[ $2 == update ]] || {install}')

    def test_it_says_so_then_installs_only_what_is_missing(self):
        self.be_debian("touch installed")
        result = self.install()
        self.assertEqual(result.returncode, 0)
        self.assertRegex(result.stdout, r"^Installing .*: absent\n.*update\n.*install.* absent\n$")
        self.assertNotIn("present", result.stdout)

    def test_a_package_that_is_too_old_is_named(self):
        self.be_debian("true")
        result = self.install()
        self.assertEqual(result.returncode, 1)
        self.assertIn("too old: absent", result.stdout)

    def test_elsewhere_it_names_the_packages(self):
        result = self.install()
        self.assertEqual(result.returncode, 1)
        self.assertIn("\n  absent\n", result.stdout)

    def test_with_nothing_missing_it_is_silent(self):
        self.write("installed", "")
        result = self.install()
        self.assertEqual((result.returncode, result.stdout), (0, ""))


class Running(ProjectCase):
    def test_it_builds_only_the_product_and_passes_its_arguments(self):
        with open(self.root / "build-aux/common.sh", "a") as common:
            common.write("run_packages() { :; }\n")
        self.write("meson.build", """project('p')
            subdir('src/app')
            subdir('tests')
            meson.add_install_script('false')""")
        self.write("src/app/window", '#!/bin/sh\nprintf "[%s]" "$@"\n').chmod(0o755)
        self.write("src/app/meson.build", """custom_target(input: 'window', output: 'plyglass',
            command: ['cp', '@INPUT@', '@OUTPUT@'], build_by_default: true)""")
        self.write("tests/meson.build", """
            broken = custom_target(output: 'x', command: 'false', build_by_default: true)
            test('t', find_program('false'), depends: broken)""")
        result = self.call("build-aux/run", "a file", "--flag")
        self.assertEqual(result.returncode, 0, result.stdout)
        self.assertTrue(result.stdout.endswith("[a file][--flag]"), result.stdout)


class Translations(ProjectCase):
    def setUp(self):
        super().setUp()
        self.header = (SOURCE / "po/fr.po").read_text(encoding="utf-8").split("\n\n")[0] + "\n\n"
        self.write("po/fr.po", self.header)
        self.write("src/a.c", 'f(_("%d left"));\n')

    def check(self, entries):
        self.write("po/fr.po", self.header + entries)
        return self.call("build-aux/update-translations", "--check").returncode

    def test_every_kind_of_source_is_read(self):
        self.write("ui/a.ui", '<interface><object><property translatable="yes">Open</property>'
                   "</object></interface>")
        self.write("data/a.desktop.in", "[Desktop Entry]\nComment=Debug\n")
        self.write("data/a.metainfo.xml.in", "<component><summary>See why</summary></component>")
        self.write("data/examples/g/1.scenario", 'title: 5% of "it" \nnote: a\\b é\ngame: g\n')
        self.write("more.po", self.header + 'msgid "Open"\nmsgstr "Ouvrir"\n')
        self.call("build-aux/update-translations", "more.po")
        french = self.read("po/fr.po")
        for message in ("%d left", "Debug", "See why", r"5% of \"it\"", r"a\\b é"):
            self.assertIn(f'msgid "{message}"\n', french)
        self.assertIn('#: ui/a.ui\nmsgid "Open"\nmsgstr "Ouvrir"', french)
        self.assertIn("\nsrc/a.c\n", self.read("po/POTFILES"))
        self.call("build-aux/update-translations")
        self.assertEqual(self.read("po/fr.po"), french)

    def test_complete_french_passes(self):
        self.assertEqual(self.check('msgid "%d left"\nmsgstr "encore %d"\n'), 0)

    def test_missing_fuzzy_and_mismatched_french_fail(self):
        self.assertEqual(self.check(""), 1)
        self.assertEqual(self.check('#, fuzzy\nmsgid "%d left"\nmsgstr "encore %d"\n'), 1)
        self.assertEqual(self.check('msgid "%d left"\nmsgstr "encore %s"\n'), 1)


if __name__ == "__main__":
    tap.main()
