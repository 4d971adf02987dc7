"""The guards of `grade`, against mock submissions, and files and a listener made here.

Whatever a submission is kept from doing, it is first shown to do without the sandbox.
"""

import shutil
import socket
import unittest

import tap
from grading import NO_SANDBOX, PYTHON, GradeTest


@unittest.skipIf(NO_SANDBOX, NO_SANDBOX)
class Sandbox(GradeTest):
    def test_nothing_outside_can_be_reached(self):
        listener = socket.create_server(("127.0.0.1", 0))
        self.addCleanup(listener.close)
        secret = self.folder / self.write("home/secret.txt", "marks")
        self.submit("other", "print('right')")
        for name, action in {
            "network": f"import socket; socket.create_connection({listener.getsockname()}, 5)",
            "tests": f"open({str(self.folder / 'tests/right.scenario')!r})",
            "neighbour": f"open({str(self.folder / 'class/other/bot.py')!r})",
            "home": f"open({str(secret)!r})",
            "link": "open('link.txt')",
            "own folder": f"open({str(self.folder / 'class/own folder/new.txt')!r}, 'w')",
            "variable": "os.stat(os.environ.get('PLYGLASS_SECRET', ''))",
            "parent's variable": """
                with open(f'/proc/{os.getppid()}/environ') as file:
                    os.stat('/' if 'PLYGLASS_SECRET' in file.read() else '')""",
        }.items():
            self.attempt(name, action)
        (self.folder / "class/link/link.txt").symlink_to(secret)
        env = {"HOME": str(secret.parent), "PLYGLASS_SECRET": "/"}
        marks = self.passed(env=env)
        self.assertEqual([name for name in marks if marks[name]], ["other"])
        self.grade("--no-sandbox", env=env, status=0)
        self.assertIn("The sandbox is off", self.said)

    def test_only_a_fresh_and_small_scratch_folder_can_be_written(self):
        shutil.copy(self.folder / "tests/right.scenario", self.folder / "tests/again.scenario")
        self.attempt("scratch", "open('log', 'x'); open('/tmp/log', 'x'); open('/dev/null', 'w')")
        self.attempt("full", "for n in range(4):\n    with open(str(n), 'wb') as f: "
                             "f.write(bytes(700_000))")
        self.attempt("read-only", """
            writable = [path for path in ('/', '/dev', '/usr', '/etc') if os.access(path, os.W_OK)]
            os.stat('/' if writable else '')
        """)
        self.assertEqual(self.passed("--max-scratch", "2"),
                         {"full": 0, "read-only": 0, "scratch": 2})
        self.assertEqual(self.passed()["full"], 2)

    def test_secrets_under_an_exposed_folder_stay_hidden(self):
        self.write("shared.txt", "")
        self.write("home/secret.txt", "")
        self.write("home/tools/tool.txt", "")
        self.write("elsewhere.scenario", self.read("tests/right.scenario"))
        (self.folder / "tests/linked.scenario").symlink_to("../elsewhere.scenario")
        self.write("out.html", "an earlier report")
        paths = ["shared.txt", "home/tools/tool.txt", "home/secret.txt", "tests/right.scenario",
                 "elsewhere.scenario", "class/0/bot.py", "out-results/.journal", "out.html"]
        for number, path in enumerate(paths):
            self.attempt(number, f"open({str(self.folder / path)!r})")
        env = {"HOME": str(self.folder / "home")}
        marks = self.passed("--expose", ".", "--expose", "home/tools", env=env)
        self.assertEqual(list(marks.values()), [2, 2, 0, 0, 0, 0, 0, 0])
        self.grade("--no-sandbox", env=env, status=0)
        self.refused("must stay hidden", *self.words("--expose", "tests"))

    def test_an_interpreter_under_home_is_named_with_the_mend(self):
        for name in ("snakelang", "sh"):
            self.write(f"home/bin/{name}", '#!/bin/sh\nread line; echo right\n')
            (self.folder / "home/bin" / name).chmod(0o755)
        self.write("class/a/bot", "read line; echo left")
        env = {"HOME": str(self.folder / "home"), "PATH": f"{self.folder}/home/bin:/usr/bin:/bin"}
        said = self.cli(*self.words(command="snakelang {}/bot"), env=env, status=2).stderr
        self.assertRegex(said, "home/bin/snakelang, which the sandbox hides.*--expose")
        self.grade("--expose", "home/bin", command="snakelang {}/bot", env=env, status=0)
        self.grade(command="sh {}/bot", env=env)
        self.assertRegex(self.said, "hides .*home/bin/sh, so the submissions run with /usr/bin/sh")


class Limits(GradeTest):
    def test_each_limit_is_named_when_it_is_passed(self):
        self.write("tests/right.scenario", "game: snake\nsize: 60x5\nexpect: survive 20\n")
        play = "print(request['safe'][0])"
        self.submit("fine", play)
        self.submit("memory", "data = b'x' * (70 << 20)\n" + play)
        self.submit("shared memory", "import mmap; data = mmap.mmap(-1, 70 << 20)\n"
                                     "for _ in range(70): data.write(bytes(1 << 20))\n"
                                     "time.sleep(60)")
        self.submit("processes", "for _ in range(6):\n"
                                 "    if not os.fork(): time.sleep(20); os._exit(0)\n"
                                 "time.sleep(60)")
        self.submit("output", "print(json.dumps({'move': 'right', 'note': 'x' * 99999}))")
        self.submit("time", "time.sleep(0.5)\n" + play)
        rows = self.grade("--max-memory", "64", "--max-processes", "3", "--max-output", "1",
                          "--max-time", "4", "--timeout", "30000")
        self.assertEqual(rows.pop("fine")["passed"], "1")
        for name, row in rows.items():
            self.assertIn(f"past the limit on {name.split()[-1]}", row["problem"])

    def test_without_bubblewrap_it_takes_a_flag_to_go_on(self):
        self.submit("a", "print('right')")
        words = ["grade", "tests", "--submissions", "class", "--command", PYTHON, "-o", "out.csv"]
        env = {"PATH": str(self.folder / "bin")}
        self.write("bin/bwrap", "#!/bin/sh\necho 'bwrap: no namespaces today' >&2; exit 1\n")
        self.assertRegex(self.cli(*words, env=env, status=2).stderr, "(?s)not found.*--no-sandbox")
        (self.folder / "bin/bwrap").chmod(0o755)
        self.assertRegex(self.cli(*words, env=env, status=2).stderr, "(?s)today.*--no-sandbox")
        self.assertFalse((self.folder / "out.csv").exists())
        self.cli(*words, "--no-sandbox", env=env)


tap.main()
