"""plyglass-cli grade: builds, what a bot finds around it, and faults of the set-up."""

import os
import shutil
import subprocess
import unittest

import tap
from grading import NO_SANDBOX, GradeTest
from harness import ROOMS

C_BOT = """\
#include <stdio.h>
int main(void) { for (int c; (c = getchar()) != EOF;) if (c == 10) puts("right"), fflush(stdout); }
"""
JAVA_BOT = """\
public class Main {
  static byte[] copy;
  public static void main(String[] a) throws Exception {
    var in = new java.io.BufferedReader(new java.io.InputStreamReader(System.in));
    while (in.readLine() != null) {
      for (int i = 0; i < 2000000; i++) copy = new byte[625];
      System.out.println("right");
    }
  }
}
"""
MODES = [[]] if NO_SANDBOX else [[], ["--no-sandbox"]]


class Runs(GradeTest):
    def test_each_run_has_a_copy_of_its_own_to_write_in(self):
        self.write("tests/again.scenario", ROOMS + "expect: move right\n")
        actions = {"new": "open('debug.log', 'x')",
                   "old": "assert open('debug.log').read(); open('debug.log', 'w')",
                   "beside": "open(os.path.dirname(__file__) + '/debug.log', 'x')",
                   "under": "open('logs/today.log', 'x')",
                   "large": "os.remove('logs/249'); os.rename('bot.py', 'x')"}
        for name, action in actions.items():
            self.attempt(name, action)
        for path in "old/debug.log", "under/logs/keep", *(f"large/logs/{n}" for n in range(250)):
            (self.folder / self.write(f"class/{path}", "yesterday")).chmod(0o444)
        for mode in MODES:
            self.assertEqual(self.passed(*mode, status=0), dict.fromkeys(actions, 2))
        self.assertEqual(os.listdir(self.folder / "class/new"), ["bot.py"])

    def test_each_row_names_its_cause(self):
        self.submit("import", "print('Error: none yet', file=sys.stderr); import not_installed")
        self.submit("signal", "os.kill(os.getpid(), 11)")
        self.submit("user", "import getpass, pwd; getpass.getuser(); pwd.getpwuid(os.getuid())\n"
                            "print('right')")
        self.submit("stuck", "print('right') if calls == 1 else time.sleep(60)")
        self.write("class/node/bot.js", "null.x")
        self.write("tests/z.scenario", ROOMS + "expect: survive 2\n")
        rows = self.grade("--command", "node {}/bot.js")
        self.assertRegex(rows["import"]["problem"],
                         "answered. ModuleNotFoundError: No module named 'not_installed'$")
        self.assertIn("signal 11", rows["signal"]["problem"])
        self.assertIn("TypeError: Cannot read", rows["node"]["problem"])
        self.assertEqual(rows["user"]["test right"], "1")
        self.assertRegex(rows["stuck"]["problem"], r"timed out.* ms\.$")
        self.assertRegex(self.read("out-results/stuck/z.scenario"), r'bot.py", line 4')

    def test_variables_are_passed_and_runtimes_are_told_their_limit(self):
        self.submit("a", """
            assert "-XX:MaxRAM=100m" in os.environ["JAVA_TOOL_OPTIONS"]
            assert os.environ["NODE_OPTIONS"] == "--max-old-space-size=60 --no-warnings"
            assert os.environ["GOMEMLIMIT"] == "60MiB"
            print(os.environ["MOVE"])
        """)
        options = "--max-memory", "100", "--env", "NODE_OPTIONS=--no-warnings", "--env", "MOVE"
        self.grade(*options, env={"MOVE": "right"}, status=0)
        self.assertEqual(self.grade(*options, env={"MOVE": "left"})["a"]["problem"], "")
        self.refused("MOVE is not set", *self.words(*options))
        self.refused("not a variable", *self.words("--env", "=1"))

    def test_buffering_is_as_under_check(self):
        self.submit("a", "print('right' if sys.stdout.write_through else 'left', flush=True)")
        for value, status in ("1", 0), ("", 1):
            env = {"PYTHONUNBUFFERED": value}
            self.cli("check", "tests", "--bot", "/usr/bin/python3 class/a/bot.py", env=env,
                     status=status)
            self.grade("--regrade", command="/usr/bin/python3 {}/bot.py", env=env, status=status)

    @unittest.skipUnless(shutil.which("javac"), "Java is not installed")
    def test_java_keeps_within_the_limit_and_may_name_its_class_and_package(self):
        self.write("class/a/src/org/game/Main.java", "package org.game;\n" + JAVA_BOT)
        self.grade("--timeout", "30000", "--build", "javac {}/Bot.java", "--command", "{}/bot",
                   command="java -cp {} Bot", status=0)


class Builds(GradeTest):
    def test_each_is_built_once_and_a_failure_gives_the_first_error(self):
        self.write("tests/again.scenario", ROOMS + "expect: move right\n")
        self.write("class/c/bot/Bot.c", '#include "plyglass.h"\n' + C_BOT.replace("main", "run")
                   + "int main(void) { return run(); }")
        self.write("class/stale/bot.c", C_BOT)
        self.write("class/stale/bot", "built elsewhere")
        self.write("class/wrong/bot.c", "int f(void) { return first; }\nint g = second;\n")
        self.write("class/stamped/stamp.sh", "echo \"read l; echo right #$$\" >>made.sh")
        self.submit("python", "print('right')")
        self.write("class/nothing/notes.txt", "")
        options = ["--build", "cc -w -o {}/bot {}/bot.c", "--command", "{}/bot",
                   "--build", "sh {}/stamp.sh && test $(wc -l <made.sh) = 1",
                   "--command", "sh {}/made.sh"]
        for mode in MODES:
            rows = self.grade(*options, *mode)
            self.assertEqual({name: row["passed"] for name, row in rows.items()}, {
                "c": "2", "nothing": "0", "python": "2", "stale": "2", "stamped": "2",
                "wrong": "0"})
            self.assertRegex(rows["wrong"]["problem"], r"failed: (\./)?bot.c:1:\d+: error: .*first")
            self.assertIn("no file bot.c, stamp.sh, bot.py or", rows["nothing"]["problem"])
        self.assertEqual(self.grade(*options, *MODES[-1]), rows)
        self.assertIn("changed: 8.", self.said)
        self.assertEqual(self.read("class/stale/bot"), "built elsewhere")

    def test_a_build_has_limits_of_its_own(self):
        self.write("class/slow/build.sh", "sleep 60")
        self.write("class/idle/build.sh", "true")
        self.write("class/large/build.sh", "truncate -s 300M big")
        rows = self.grade("--build", "sh build.sh", "--build-timeout", "2", command="./bot")
        for name, problem in ("slow", "time (2 s)"), ("idle", "no file bot"), ("large", "256 MiB"):
            self.assertIn(problem, rows[name]["problem"])


class SetUp(GradeTest):
    def setUp(self):
        super().setUp()
        self.submit("a", "print('right')")
        self.env = {"HOME": str(self.folder / "home"), "PATH": "/usr/bin:/bin"}

    def program(self, name, text):
        (self.folder / self.write(name, "#!/bin/sh\n" + text)).chmod(0o755)
        self.env["PATH"] = f"{(self.folder / name).parent}:/usr/bin:/bin"

    def stops(self, pattern, *more, **options):
        said = self.cli(*self.words(*more, **options), env=self.env, status=2).stderr
        self.assertRegex(said, "(?s)" + pattern)
        self.assertFalse((self.folder / "out.csv").exists())
        return said

    def test_a_missing_compiler(self):
        self.stops("“no-cc” was not found", "--build", "no-cc {}/bot.py")
        self.stops("“no-cc” was not found", "--build", "cd {} && no-cc bot.py")
        self.stops("“no-cc” was not found", command="sh -c 'no-cc {}/bot.py && true'")

    def test_a_virtual_environment_by_a_relative_path(self):
        self.program("venv/bin/python", 'exec /usr/bin/python3 -Su "$@"')
        self.write("venv/pyvenv.cfg", "")
        whole = f"{self.folder}/venv/bin/python"
        for command in "venv/bin/python {}/bot.py", "./venv/bin/python bot.py":
            self.stops(f"If you mean {whole}, give that whole path", command=command)
        self.grade("--expose", "venv", command=whole + " {}/bot.py", status=0)

    @unittest.skipIf(NO_SANDBOX, NO_SANDBOX)
    def test_a_module_in_the_home_folder(self):
        site = subprocess.run(["/usr/bin/python3", "-m", "site", "--user-site"], env=self.env,
                              capture_output=True, text=True).stdout.strip()
        self.write(f"{site}/course_tools/__init__.py", "")
        self.submit("b", "import course_tools; print('right')")
        run = {"command": "python3 -u {}/bot.py"}
        for _ in range(2):
            said = self.stops("b imports course_tools, which is installed in " + site, **run)
        self.stops("PYTHONPATH names " + site, "--env", "PYTHONPATH=" + site, **run)
        allow, forbid = [line.split("add: ")[1].split() for line in said.splitlines()[-2:]]
        self.assertEqual(self.passed(*allow, env=self.env, status=0, **run), {"a": 1, "b": 1})
        self.assertEqual(self.passed(*forbid, env=self.env, **run), {"a": 1, "b": 0})

    @unittest.skipIf(NO_SANDBOX, NO_SANDBOX)
    def test_pyenv(self):
        self.program("home/.pyenv/shims/python3", """
            test "$PYENV_VERSION" = 3.12 || { echo "pyenv: not installed" >&2; exit 1; }
            exec /usr/bin/python3 -Su "$@"
        """)
        run = {"command": "python3 {}/bot.py"}
        self.env["PYENV_VERSION"] = "2"
        self.stops(f"--expose {self.folder}/home/.pyenv$", **run)
        self.stops("does not start.*not installed", "--expose", "home/.pyenv", **run)
        self.env["PYENV_VERSION"] = "3.12"
        self.grade("--expose", "home/.pyenv", env=self.env, status=0, **run)

    @unittest.skipIf(NO_SANDBOX, NO_SANDBOX)
    def test_rustup(self):
        self.program("home/.cargo/bin/rustc", """
            test -f "$RUSTUP_HOME/settings.toml" || { echo "error: rustup is lost" >&2; exit 1; }
        """)
        self.write("home/.cargo/bin/rustup", "")
        self.env["RUSTUP_HOME"] = f"{self.folder}/home/.rustup"
        self.write("home/.rustup/settings.toml", "")
        build = "--build", "rustc {}/bot.py"
        self.stops(r"does not start.*~/\.rustup", *build, "--expose", "home/.cargo/bin")
        remedy = self.stops("rustc, which the sandbox hides", *build).split("that is: ")[1].split()
        self.grade(*build, *remedy, env=self.env, status=0)

    def test_apparmor_is_named_with_its_remedy(self):
        self.program("bin/bwrap", "echo 'bwrap: loopback: Failed RTM_NEWADDR: Operation not "
                                  "permitted' >&2; exit 1")
        words = [word for word in self.words() if word != "--no-sandbox"]
        said = self.cli(*words, env=self.env, status=2).stderr
        self.assertIn("kernel.apparmor_restrict_unprivileged_userns", said)
        self.assertIn("userns,", self.read(said.split("'")[1]))


tap.main()
