"""Reads a window as a screen reader does, straight from the AT-SPI bus. Nothing is cached, and a
widget that has gone raises GLib.Error."""

from collections import Counter

from gi.repository import Gio, GLib

ROOT = ("org.a11y.atspi.Registry", "/org/a11y/atspi/accessible/root")
WINDOW_COORDINATES = 1
# GTK has names of its own for these.
ROLES = {7: "check box", 27: "image", 43: "push button", 61: "text", 62: "toggle button"}
MENU_ITEM = 35
LABELLED_BY = 2
SIZE_FIELD, NAME_FIELD, ROLE_FIELD, STATE_FIELD = 4, 6, 7, 9
STATES = {"checked": 4, "focused": 12, "pressed": 20, "selected": 23, "sensitive": 24}


def _call(bus, address, interface, method, signature="()", *arguments):
    parameters = GLib.Variant(signature, arguments) if arguments else None
    return bus.call_sync(*address, interface, method, parameters, None, Gio.DBusCallFlags.NONE,
                         40000).unpack()


def connect():
    session = Gio.bus_get_sync(Gio.BusType.SESSION)
    address, = _call(session, ("org.a11y.Bus", "/org/a11y/bus"), "org.a11y.Bus", "GetAddress")
    flags = (Gio.DBusConnectionFlags.AUTHENTICATION_CLIENT
             | Gio.DBusConnectionFlags.MESSAGE_BUS_CONNECTION)
    return Gio.DBusConnection.new_for_address_sync(address, flags)


def find_application(bus, pid):
    for application in Accessible(bus, ROOT):
        try:
            owner, = _call(bus, ("org.freedesktop.DBus", "/"), "org.freedesktop.DBus",
                           "GetConnectionUnixProcessID", "(s)", application.address[0])
        except GLib.Error:
            continue
        if owner == pid:
            return application
    return None


def _plain(name):
    """GTK 4.8 names a button with a mnemonic "_Save Save"."""
    half = name[len(name) // 2 + 1:]
    return half if name.replace("_", "", 1) == f"{half} {half}" else name


def _known(accessible):
    """Path, parent's path and a reader of fields for each object of the program, from one call in
    place of a thousand. GTK lists those that have been asked for before, hidden ones too."""
    items = accessible.bus.call_sync(
        accessible.address[0], "/org/a11y/atspi/cache", "org.a11y.atspi.Cache", "GetItems", None,
        None, Gio.DBusCallFlags.NONE, 40000).get_child_value(0)
    for index in range(items.n_children()):
        field = items.get_child_value(index).get_child_value
        yield (field(0).get_child_value(1).get_string(), field(2).get_child_value(1).get_string(),
               field)


def focus_path(window):
    """The paths of the window's focused object and of its ancestors."""
    parents, focused = {}, []
    for path, parent, field in _known(window):
        parents[path] = parent
        if field(STATE_FIELD).get_child_value(0).get_uint32() >> STATES["focused"] & 1:
            focused.append([path])
    for line in focused:
        while line[-1] in parents:
            line.append(parents[line[-1]])
    return {path for line in focused if window.address[1] in line for path in line}


def dead_ends(application, is_wanted):
    """The paths of the objects under which no name is wanted, to guide a walk."""
    parents, sizes, leads = {}, {}, []
    for path, parent, field in _known(application):
        parents[path], sizes[path] = parent, field(SIZE_FIELD).get_int32()
        if (is_wanted(_plain(field(NAME_FIELD).get_string()))
                or field(ROLE_FIELD).get_uint32() == MENU_ITEM):
            leads.append(path)
    listed = Counter(parents.values())
    for path in leads + [path for path, size in sizes.items() if size != listed[path]]:
        while path in parents:
            path = parents.pop(path)
    return parents.keys()


class Accessible:
    def __init__(self, bus, address):
        self.bus = bus
        self.address = address

    def _ask(self, interface, method, *arguments):
        return _call(self.bus, self.address, "org.a11y.atspi." + interface, method, *arguments)[0]

    def _property(self, name, interface="Accessible"):
        return _call(self.bus, self.address, "org.freedesktop.DBus.Properties", "Get", "(ss)",
                     "org.a11y.atspi." + interface, name)[0]

    def __iter__(self):
        return (Accessible(self.bus, child) for child in self._ask("Accessible", "GetChildren"))

    @property
    def name(self):
        return _plain(self._property("Name") or self._menu_label())

    def _menu_label(self):
        """GTK 4.22 gives a menu item no name, but says which label is its own."""
        if self._ask("Accessible", "GetRole") != MENU_ITEM:
            return ""
        labels = dict(self._ask("Accessible", "GetRelationSet")).get(LABELLED_BY, [])
        return " ".join(Accessible(self.bus, label).text for label in labels)

    @property
    def toolkit_version(self):
        return tuple(map(int, self._property("Version", "Application").split(".")))

    @property
    def description(self):
        return self._property("Description")

    @property
    def parent(self):
        return Accessible(self.bus, self._property("Parent"))

    @property
    def role(self):
        """Such as "push button", "text" or "label"."""
        number = self._ask("Accessible", "GetRole")
        return ROLES.get(number) or self._ask("Accessible", "GetRoleName")

    @property
    def text(self):
        return self._ask("Text", "GetText", "(ii)", 0, -1)

    @property
    def box(self):
        return self._ask("Component", "GetExtents", "(u)", WINDOW_COORDINATES)

    @property
    def page_shift(self):
        """How far newer GTK misplaces it, by counting twice where a stack's page lies."""
        across = down = 0
        widget = self
        while (role := widget.role) not in ("window", "frame", "dialog", "alert", "application"):
            parent = widget.parent
            if role == "tab panel":
                page, stack = widget.box, parent.box
                across, down = across + page[0] - stack[0], down + page[1] - stack[1]
            widget = parent
        return across, down

    def has_state(self, state):
        return bool(self._ask("Accessible", "GetState")[0] >> STATES[state] & 1)

    def activate(self):
        self._ask("Action", "DoAction", "(i)", 0)
