"""Drives the real window under Xvfb: keys and clicks go in by xdotool, and what it shows comes
back by AT-SPI and the actions win.status and app.settle. It waits for conditions, never for a
fixed time, and fails if one does not come.

A script that uses it calls `enter_display()` first, as `main()` does.
"""

import contextlib
import functools
import itertools
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

from gi.repository import Gio, GLib

import accessible
import screen

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("PLYGLASS_BUILD_DIR", SOURCE / "_build"))
APP_ID = "org.plyglass.Plyglass"
APP_PATH = "/org/plyglass/Plyglass"
WINDOW_PATH = f"{APP_PATH}/window/1"
# The file chooser of GTK 4.22 prints this when a file appears in the folder that it completes.
GTK_OWN_FAULT = "gtk_tree_store_remove"
ACCEPT_LABELS = {"Open", "Save", "Ouvrir", "Enregistrer"}
# Some changes send no signal, such as a file's, so this many seconds of silence end a wait too.
SILENCE = 0.2
# GTK's own file chooser leaks, and the session's tests look for our leaks. Noting a long stack for
# each allocation takes a tenth of the time, though a report's stacks end at GLib's first frame.
ASAN_OPTIONS = "detect_leaks=0:malloc_context_size=5"
PATIENCE = int(os.environ.get("PLYGLASS_TEST_PATIENCE", 40))


def enter_display():
    """Runs this script again, with a screen, a session bus and a home of its own."""
    if os.environ.get("PLYGLASS_TEST_DISPLAY"):
        return
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        env = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")}
        env.update(PLYGLASS_TEST_DISPLAY="1", HOME=home, XDG_RUNTIME_DIR=home, GDK_BACKEND="x11",
                   GSK_RENDERER="cairo", GDK_DEBUG="gl-disable", GDK_DISABLE="gl,vulkan",
                   GIO_USE_VFS="local",
                   GTK_USE_PORTAL="0", ADW_DISABLE_PORTAL="1", G_DEBUG="",
                   GSETTINGS_BACKEND="keyfile")
        # The bus's own services chatter on standard output, which is for the script alone.
        command = ["xvfb-run", "-a", "-n", str(100 + os.getpid() % 5000),
                   "-s", "-screen 0 1920x1080x24 -noreset",
                   "sh", "-c", 'exec 3>&1 >&2; exec dbus-run-session -- sh -c \'"$@" >&3\' - "$@"',
                   "-", sys.executable, *sys.argv]
        sys.exit(subprocess.run(command, env=env).returncode)


def main():
    enter_display()
    import tap
    tap.main()


def xdotool(*words):
    done = subprocess.run(["xdotool", *map(str, words)], capture_output=True, text=True)
    # Of a key that it does not know, it only complains.
    assert done.returncode == 0 and not done.stderr, f"xdotool {words}: {done.stderr}"
    return done.stdout


def cli(*words):
    return subprocess.run([BUILD / "src/cli/plyglass-cli", *map(str, words)], capture_output=True,
                          text=True)


def is_text(name):
    """GTK 4.8 gives a widget that has no name that of its type."""
    return name and not re.fullmatch(r"(Gtk|Adw|Ply)[A-Z]\w+", name)


class Reports:
    """The signals by which a program says that something has changed."""

    def __init__(self, session, reader):
        self.has_news = False
        self.is_wanted = bool
        self.settled = {}
        # A program has joined the bus, an action has changed, or a window has come or gone.
        self.subscriptions = [
            (bus, bus.signal_subscribe(None, None, member, path, None, Gio.DBusSignalFlags.NONE,
                                       self._receive))
            for bus, member, path in [(session, "NameOwnerChanged", None),
                                      (session, "Changed", None),
                                      (reader, "ChildrenChanged", accessible.ROOT[1])]]

    def _receive(self, _bus, sender, path, _interface, _member, arguments):
        if path == APP_PATH and "settle" in (states := arguments[2]):
            self.settled[sender] = states["settle"]
        else:
            self.has_news = True

    def note_name(self, name):
        self.has_news = self.has_news or self.is_wanted(name)

    def wait(self, has_come, silence=SILENCE):
        context = GLib.MainContext.default()
        timer = GLib.timeout_source_new(int(1000 * silence))
        timer.set_callback(lambda *_: GLib.SOURCE_REMOVE)
        timer.attach(context)
        while not has_come() and not timer.is_destroyed():
            context.iteration(True)
        timer.destroy()

    def close(self):
        for bus, subscription in self.subscriptions:
            bus.signal_unsubscribe(subscription)


class Window:
    """One run of the program. Any warning that it prints fails the test."""

    def __init__(self, *arguments, size=(1360, 860), language="", dark=False, home=None,
                 settings="", gtk_settings="", env=None, program=BUILD / "src/app/plyglass"):
        self.own_home = None if home else tempfile.mkdtemp()
        self.home = Path(home or self.own_home)
        self._prepare_home(size, settings, gtk_settings)
        self.log = tempfile.TemporaryFile("w+", errors="replace")
        self.process = subprocess.Popen(
            [program, *map(str, arguments)], stdout=self.log, stderr=self.log,
            cwd=self.home,
            env={**os.environ, "HOME": str(self.home), "LANGUAGE": language, "LC_ALL": "C.UTF-8",
                 "ASAN_OPTIONS": ASAN_OPTIONS,
                 "ADW_DEBUG_COLOR_SCHEME": "prefer-dark" if dark else "prefer-light",
                 **(env or {})})
        self.bus = Gio.bus_get_sync(Gio.BusType.SESSION)
        self.reader = accessible.connect()
        self.reports = Reports(self.bus, self.reader)
        self.settle_numbers = itertools.count(1)
        self.application = self.bus_name = self.index = None
        try:
            self.bus_name = self.until(self._find_bus_name, "name on the bus")
            self.xid = self.until(self._toplevels, "the window")[0]
            self.application = self.until(
                lambda: accessible.find_application(self.reader, self.process.pid), "widgets")
            # GTK offers its cache a moment after it has joined the registry.
            self.index = self.until(
                lambda: accessible.Index(self.application, self.reports.note_name), "their cache")
            self.wait()
        except BaseException:
            self.close()
            raise

    def _prepare_home(self, size, settings, gtk_settings):
        keyfile = self.home / ".config/glib-2.0/settings/keyfile"
        gtk = self.home / ".config/gtk-4.0/settings.ini"
        if keyfile.exists():
            return
        keyfile.parent.mkdir(parents=True)
        # On a busy machine, a notice could go before a search of the widgets had reached it.
        keyfile.write_text(f"[org/plyglass/Plyglass]\nkeep-notices=true\nwindow-width={size[0]}\n"
                           f"window-height={size[1]}\n{settings}\n")
        gtk.parent.mkdir(parents=True)
        gtk.write_text("[Settings]\ngtk-enable-animations=false\ngtk-cursor-blink=false\n"
                       f"gtk-font-name=Cantarell 11\n{gtk_settings}\n")

    def output(self):
        self.log.seek(0)
        return self.log.read()

    def close(self):
        """Ends the program, and fails if it had crashed."""
        code = self.process.poll()
        self.process.kill()
        self.process.wait()
        output = self.output()
        self.log.close()
        self.reports.close()
        if self.index:
            self.index.close()
        self.reader.close_sync()
        if self.own_home:
            shutil.rmtree(self.own_home, ignore_errors=True)
        assert code in (None, 0), f"plyglass ended with {code}:\n{output}"
        warnings = re.findall(r".*-(?:WARNING|CRITICAL) \*\*.*", output)
        assert all(GTK_OWN_FAULT in warning for warning in warnings), output

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.returncode = 0

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    # Waiting.

    def until(self, probe, what, is_wanted=bool):
        """Asks `probe` when the window has settled, and again whenever it reports a change, until
        that gives something true, which it returns. A widget's new name counts if it is wanted."""
        deadline = time.monotonic() + PATIENCE
        while True:
            if self.bus_name:
                self.settle()
            is_alive = self.process.poll() is None
            self.reports.has_news, self.reports.is_wanted = False, is_wanted
            start = time.monotonic()
            try:
                found, error = probe(), ""
            except GLib.Error as raised:
                found, error = None, raised.message
            if found:
                return found
            assert is_alive, f"plyglass ended before {what}:\n{self.output()}"
            assert time.monotonic() < deadline, f"no {what}. {error}\n{self._describe()}"
            # Answering a long probe keeps the program from the very work that is awaited.
            self.reports.wait(lambda: self.reports.has_news,
                              max(SILENCE, 2 * (time.monotonic() - start)))

    def _describe(self):
        try:
            return f"{self.status()}\n{self._texts()}" if self.index else self.output()
        except GLib.Error as error:
            return error.message

    def settle(self):
        """Until the program reports that it has handled all input and drawn it, or has quit."""
        number = next(self.settle_numbers)
        deadline = time.monotonic() + PATIENCE

        def is_answered():
            return self.reports.settled.get(self.bus_name) == number

        # A program that is quitting answers no call.
        with contextlib.suppress(GLib.Error):
            self.act("settle", number, APP_PATH)
            self.reports.wait(is_answered)
        while not is_answered() and self.process.poll() is None:
            # The signal waits for an idle moment, which an animation can put off.
            with contextlib.suppress(GLib.Error):
                if self.state("settle", APP_PATH) == number:
                    return
            assert time.monotonic() < deadline, f"plyglass does not settle:\n{self.output()}"
            self.reports.wait(is_answered)
        assert not self.process.returncode, f"plyglass has crashed:\n{self.output()}"

    def _ask_bus(self, method, name):
        return self.bus.call_sync("org.freedesktop.DBus", "/", "org.freedesktop.DBus", method,
                                  GLib.Variant("(s)", [name]), None, Gio.DBusCallFlags.NONE,
                                  PATIENCE * 1000).unpack()[0]

    def _find_bus_name(self):
        """The oldest process has APP_ID, and the others queue for it."""
        return next((name for name in self._ask_bus("ListQueuedOwners", APP_ID)
                     if self._ask_bus("GetConnectionUnixProcessID", name) == self.process.pid),
                    None)

    def owns_app_id(self):
        return self._ask_bus("GetNameOwner", APP_ID) == self.bus_name

    def _call(self, path, method, signature, *arguments):
        return self.bus.call_sync(self.bus_name, path, "org.gtk.Actions", method,
                                  GLib.Variant(signature, arguments), None,
                                  Gio.DBusCallFlags.NO_AUTO_START, PATIENCE * 1000).unpack()

    def state(self, action, path=WINDOW_PATH):
        return self._call(path, "Describe", "(s)", action)[0][2][0]

    def is_enabled(self, action):
        return self._call(WINDOW_PATH, "Describe", "(s)", action)[0][0]

    def status(self):
        return self.state("status")

    def wait(self, **expected):
        """Until the status holds these values and, unless it says otherwise, the window is idle."""
        expected = {"idle": True, **expected}

        def probe():
            status = self.status()
            return all(status[key] == value for key, value in expected.items()) and status

        return self.until(probe, f"status {expected}")

    # Reading, as a screen reader does.

    def widgets(self, root=None):
        """The accessible objects, those of the newest dialog first."""
        return accessible.walk([root] if root else self.application)

    def _search(self, is_wanted, accept, what):
        """Waits for a widget whose name is wanted, and of which `accept` makes something true."""
        attempts = itertools.count(1)

        def first(named):
            return next(filter(None, itertools.starmap(accept, named)), None)

        def look_harder():
            # In GTK 4.8, only a whole walk finds a widget shown in the place of a hidden one.
            if next(attempts) % 3 == 0:
                return first(each for each in self.index.names().items() if is_wanted(each[1]))
            self.index.refresh()
            return first(self.index.search(is_wanted))

        return self.until(lambda: first(self.index.search(is_wanted)) or look_harder(), what,
                          is_wanted)

    def _texts(self):
        return list(filter(is_text, self.index.names().values()))

    def texts(self):
        return self.until(self._texts, "texts")

    def find(self, name, role=None):
        """Waits for a widget with this accessible name and, if given, role ("push button")."""
        return self._search(
            name.__eq__, lambda widget, _: role in (None, widget.role) and widget.box[2] > 0
            and widget, f"widget “{name}”")

    @property
    def board(self):
        """A button of the view switcher has the same name."""
        return self.find("Board", "image")

    def see(self, text):
        """Waits for a name that holds `text`, and returns it whole."""
        return self._search(lambda name: text in name, lambda _, name: name, f"text “{text}”")

    def box(self, widget):
        """x, y, width and height inside its own window, once it has been laid out."""
        def probe():
            found = self.find(widget) if isinstance(widget, str) else widget
            x, y, width, height = found.box
            across, down = found.page_shift if self.is_gtk_new else (0, 0)
            return x - across, y - down, width, height

        return self.until(probe, "place for the widget")

    # Acting.

    def _toplevels(self):
        return screen.toplevels(self.process.pid)

    def _front(self):
        """There is no window manager to give the newest window the keys."""
        front = max(self._toplevels(), default=self.xid)
        screen.focus(front)
        return front

    def count_windows(self):
        return len(self._toplevels())

    def wait_for_windows(self, count):
        self.until(lambda: self.count_windows() == count, f"{count} windows")

    def act(self, action, target=None, path=WINDOW_PATH):
        """Activates an action, to set a test up. What is under test uses keys or clicks."""
        kind = {str: "s", int: "i", bool: "b"}.get(type(target))
        self._call(path, "Activate", "(sava{sv})", action,
                   [GLib.Variant(kind, target)] if kind else [], {})

    def key(self, *keys):
        """With no keys, it only gives the newest window the focus."""
        if keys:
            self.settle()
        self._front()
        if keys:
            xdotool("key", *keys)

    def type(self, text):
        self.settle()
        self._front()
        xdotool("type", "--delay", 0, "--", text)

    @functools.cached_property
    def is_gtk_new(self):
        return self.application.toolkit_version >= (4, 10)

    @property
    def border(self):
        """With no compositor GTK draws a border around a window. Newer GTK counts it out twice."""
        return 10 if self.is_gtk_new else 5

    def _approach(self, widget, *shares):
        """Brings the pointer beside the first point, and returns xdotool's move to each one.

        A hand never jumps and presses at once. GTK 4.8 answers the first motion after a popover
        closes by pointing at that popover again, and a press is lost until the next motion.
        """
        x, y, width, height = self.box(widget)
        move = ["mousemove", "--window", self._front()]
        points = [(int(x + width * across) + self.border, int(y + height * down) + self.border)
                  for across, down in shares]
        xdotool(*move, points[0][0] - 1, points[0][1])
        self.settle()
        return [[*move, *point] for point in points]

    def _release(self, button):
        """GTK 4.8 cancels a click if a frame finds the button up before it has read the release."""
        self.settle()
        xdotool("mouseup", button)
        self.settle()

    def click(self, widget, x_share=0.5, y_share=0.5, button=1):
        """`widget` is a name or what find() gave, in the front window and not in a popover."""
        xdotool(*self._approach(widget, (x_share, y_share))[0], "mousedown", button)
        self._release(button)

    def hover(self, widget, x_share=0.5, y_share=0.5):
        xdotool(*self._approach(widget, (x_share, y_share))[0])

    def press(self, name, role=None):
        """Activates a widget as a screen reader would, which works in popovers too."""
        self.find(name, role).activate()

    def drag(self, widget, *shares):
        """Through points given as (x, y) shares of the widget."""
        moves = self._approach(widget, *shares)
        xdotool(*moves[0], "mousedown", 1)
        for move in moves[1:]:
            self.settle()
            xdotool(*move)
        self._release(1)

    def fill(self, name, text):
        """Replaces the text of an entry, and presses Return."""
        self.click(self.find(name, "text"), 0.2)
        self.key("ctrl+a")
        self.type(text)
        self.key("Return")

    def pick(self, name, item):
        """Chooses an item of a drop-down list."""
        button = self.find(name, "combo box")

        def labels(root):
            return [widget.name for widget in self.widgets(root) if widget.role == "label"]

        def items():
            return [labels(row)[0] for row in self.widgets(button) if row.role == "list item"]

        self.click(button)
        index = self.until(lambda: item in (names := items()) and names, item).index(item)
        self.key("Home", *["Down"] * index, "Return")
        self.until(lambda: not items() and labels(button)[-1] == item, f"choice of “{item}”")

    def choose_file(self, path, title):
        """Answers the file chooser that has this title."""
        def chooser():
            return next((xid for xid in self._toplevels() if screen.title(xid) == title), None)

        xid = self.until(chooser, f"file chooser “{title}”")
        self.key("ctrl+l", "ctrl+a")
        self.type(str(path))
        self.key("shift+End", "Delete")

        def find_button():
            """Breadth first, since it lies near the top of a large tree."""
            widgets = [top for top in self.application if top.name == title]
            for widget in widgets:
                if widget.role == "push button" and widget.name in ACCEPT_LABELS:
                    return widget
                widgets.extend(widget)
            return None

        def is_answered():
            """The chooser ignores its button until it has looked at the folder. Return would not
            do: one too many would reach the window behind."""
            if chooser() != xid:
                return True
            button.activate()
            return False

        button = self.until(find_button, "button that accepts")
        self.until(is_answered, "answer")

    def add_python_starter(self):
        """Answers the Add Bot dialog."""
        self.wait_for_windows(2)
        self.click("Start From")
        self.see("A Python starter")
        self.key("Down", "Return")
        self.see("A working bot and its tests")
        self.click("Add")

    def open(self, text, name="test.scenario"):
        """Writes a scenario in the home folder, and opens it."""
        path = self.home / name
        path.write_text(text)
        self.act("open-file", str(path))
        self.wait(file=str(path))
        return path

    def picture(self, x, y, width, height, kind):
        """A part of the screen in one of ImageMagick's formats, once it has stopped changing."""
        command = ["import", "-silent", "-window", "root", "-crop", f"{width}x{height}+{x}+{y}",
                   "+repage", "-depth", "8", f"{kind}:-"]
        last = None

        def probe():
            nonlocal last
            before, last = last, subprocess.run(command, capture_output=True, check=True).stdout
            return last == before and last

        return self.until(lambda: probe() or probe(), "still picture")

    def pixels(self, widget):
        """Rows of (red, green, blue)."""
        x, y, width, height = self.box(widget)
        data = self.picture(x + self.border, y + self.border, width, height, "rgb")
        pixels = list(zip(data[0::3], data[1::3], data[2::3]))
        return [pixels[row * width:(row + 1) * width] for row in range(height)]

    def screenshot(self, path):
        picture = self.picture(0, 0, *screen.size(self.xid), "ppm")
        subprocess.run(["convert", "ppm:-", str(path)], input=picture, check=True)


class WindowTest(unittest.TestCase):
    def start(self, *arguments, **options):
        window = Window(*arguments, **options)
        self.addCleanup(window.close)
        return window
