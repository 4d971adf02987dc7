"""The scripts of build-aux, each copied into a small project that has no git."""

import json
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(SOURCE / "tests" / "support"))

import tap  # noqa: E402


class ProjectCase(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="a project ")
        self.addCleanup(folder.cleanup)
        self.root = Path(folder.name)
        shutil.copytree(SOURCE / "build-aux", self.root / "build-aux")
        for name in (".ci", "data", "docs", "src", "tests", "ui", "po"):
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


class Counting(ProjectCase):
    def count(self, *programs):
        lines = [json.dumps({"result": result, "stdout": output}) for result, output in programs]
        self.write("log", "\n".join(lines))
        return self.call(sys.executable, "build-aux/count_tests.py", "log").stdout.strip()

    def test_subtests_are_counted(self):
        output = "1..4\nok 1 a\nnot ok 2 b\n# ok in a comment\nok 3 c # SKIP no\nok 4 d\n"
        self.assertEqual(self.count(("FAIL", output), ("OK", "ok 1\n")), "3 1 1")

    def test_a_crash_or_timeout_is_a_failure(self):
        self.assertEqual(self.count(("ERROR", "1..9\nok 1 a\n"), ("TIMEOUT", None)), "1 2 0")

    def test_a_program_without_tap_counts_once(self):
        self.assertEqual(self.count(("OK", "fine"), ("FAIL", "bad"), ("SKIP", "")), "1 1 1")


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
