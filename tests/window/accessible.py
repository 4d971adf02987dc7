"""Reads a window as a screen reader does, straight from the AT-SPI bus. A widget that has gone
raises GLib.Error."""

import functools
import itertools
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from gi.repository import Gio, GLib

ROOT = ("org.a11y.atspi.Registry", "/org/a11y/atspi/accessible/root")
TIMEOUT_MS = 40000
WINDOW_COORDINATES = 1
# GTK has names of its own for these.
ROLES = {7: "check box", 27: "image", 43: "push button", 61: "text", 62: "toggle button"}
MENU_ITEM = 35
LABELLED_BY = 2
PARENT_FIELD, SIZE_FIELD, NAME_FIELD, ROLE_FIELD, STATE_FIELD = 2, 4, 6, 7, 9
STATES = {"checked": 4, "focused": 12, "pressed": 20, "selected": 23, "sensitive": 24}


def _send(bus, address, interface, method, parameters=None):
    """The reply's one value, still packed."""
    return bus.call_sync(*address, interface, method, parameters, None, Gio.DBusCallFlags.NONE,
                         TIMEOUT_MS).get_child_value(0)


def _call(bus, address, interface, method, signature="()", *arguments):
    parameters = GLib.Variant(signature, arguments) if arguments else None
    return _send(bus, address, interface, method, parameters).unpack()


def _elements(array):
    """Several times quicker than unpacking it."""
    return map(array.get_child_value, range(array.n_children()))


def connect():
    session = Gio.bus_get_sync(Gio.BusType.SESSION)
    address = _call(session, ("org.a11y.Bus", "/org/a11y/bus"), "org.a11y.Bus", "GetAddress")
    flags = (Gio.DBusConnectionFlags.AUTHENTICATION_CLIENT
             | Gio.DBusConnectionFlags.MESSAGE_BUS_CONNECTION)
    return Gio.DBusConnection.new_for_address_sync(address, flags)


def find_application(bus, pid):
    for application in Accessible(bus, ROOT):
        try:
            owner = _call(bus, ("org.freedesktop.DBus", "/"), "org.freedesktop.DBus",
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


class Item(NamedTuple):
    """What the program's cache says of an object."""
    parent: str
    size: int | None
    name: str
    is_nameless_menu_item: bool
    fields: GLib.Variant

    @property
    def is_focused(self):
        states = self.fields.get_child_value(STATE_FIELD).get_child_value(0).get_uint32()
        return states >> STATES["focused"] & 1


def _item(fields):
    field = fields.get_child_value
    name = _plain(field(NAME_FIELD).get_string())
    return field(0).get_child_value(1).get_string(), Item(
        field(PARENT_FIELD).get_child_value(1).get_string(), field(SIZE_FIELD).get_int32(), name,
        not name and field(ROLE_FIELD).get_uint32() == MENU_ITEM, fields)


def _known(accessible):
    """The program's objects by path, from one call in place of a thousand. GTK lists those that
    have been asked for before, hidden ones too."""
    cache = (accessible.address[0], "/org/a11y/atspi/cache")
    return dict(map(_item, _elements(_send(accessible.bus, cache, "org.a11y.atspi.Cache",
                                           "GetItems"))))


def _lineage(known, path):
    while path in known:
        yield path
        path = known[path].parent


def focus_path(window):
    """The paths of the window's focused object and of its ancestors."""
    known = _known(window)
    lines = [set(_lineage(known, path)) for path, item in known.items() if item.is_focused]
    return set().union(*(line for line in lines if window.path in line))


def _dead_ends(known, is_wanted):
    """The paths under which every object is known, and no name is wanted."""
    listed = Counter(item.parent for item in known.values())
    leads = [path for path, item in known.items()
             if is_wanted(item.name) or item.size != listed[path] or item.is_nameless_menu_item]
    return known.keys() - {above for path in leads for above in _lineage(known, path)}


def walk(tops, children_of=iter):
    """These objects and all under them, the last top first."""
    pending = list(tops)
    while pending:
        widget = pending.pop()
        yield widget
        pending.extend(reversed(list(children_of(widget))))


def _referred(bus, references):
    return [Accessible(bus, tuple(part.get_string() for part in _elements(reference)))
            for reference in _elements(references)]


def _children_by_parent(parents):
    """Asks them all at once, since most of the cost of a call is in waking three processes. One
    that has gone has no children."""
    children, errors = {}, []

    def receive(bus, result, parent):
        try:
            children[parent] = _referred(bus, bus.call_finish(result).get_child_value(0))
        except GLib.Error as error:
            children[parent] = []
            if not error.matches(Gio.dbus_error_quark(), Gio.DBusError.UNKNOWN_METHOD):
                errors.append(error)

    for parent in parents:
        parent.bus.call(*parent.address, "org.a11y.atspi.Accessible", "GetChildren", None, None,
                        Gio.DBusCallFlags.NONE, TIMEOUT_MS, None, receive, parent)
    while len(children) < len(parents):
        GLib.MainContext.default().iteration(True)
    if errors:
        raise errors[0]
    return children


class Index:
    """What a program's signals have said of its objects, to guide a search. GTK 4.8 leaves some
    changes unsaid, so a search that finds nothing is made again after `refresh()`."""

    def __init__(self, application, on_name):
        self.application = application
        self.on_name = on_name
        self.subscriptions = [
            application.bus.signal_subscribe(application.address[0], None, member, None, detail,
                                             Gio.DBusSignalFlags.NONE, self._receive)
            for member, detail in [
                ("AddAccessible", None), ("RemoveAccessible", None), ("ChildrenChanged", None),
                ("PropertyChange", "accessible-name")]]
        try:
            self.refresh()
        except GLib.Error:
            self.close()
            raise

    def close(self):
        for subscription in self.subscriptions:
            self.application.bus.signal_unsubscribe(subscription)

    def refresh(self):
        known = _known(self.application)
        # Or an older signal would undo it.
        while GLib.MainContext.default().iteration(False):
            pass
        self.known = known

    def _receive(self, _bus, _sender, path, _interface, member, arguments):
        if member == "AddAccessible":
            self.known.update([_item(arguments.get_child_value(0))])
        elif member == "RemoveAccessible":
            self.known.pop(arguments.get_child_value(0).get_child_value(1).get_string(), None)
        elif member == "ChildrenChanged":
            self._note(path, size=None)
        else:
            name = _plain(arguments.get_child_value(3).get_variant().get_string())
            self._note(path, name=name)
            self.on_name(name)

    def _note(self, path, **changes):
        if path in self.known:
            self.known[path] = self.known[path]._replace(**changes)

    def _walk(self, is_wanted):
        """What shows, less what is known to lead to no wanted name. With None, all of it."""
        # The signals that were sent before this answer are received before it too.
        level = tops = _children_by_parent([self.application])[self.application]
        skipped = _dead_ends(self.known, is_wanted) if is_wanted else ()
        children = {}
        while level:
            found = _children_by_parent({widget for widget in level if widget.path not in skipped
                                         and not self._is_leaf(widget.path)})
            children.update(found)
            level = list(itertools.chain(*found.values()))
        for parent, below in children.items():
            self._note(parent.path, size=len(below))
        return list(walk(tops, lambda widget: children.get(widget, [])))

    def _is_leaf(self, path):
        return path in self.known and self.known[path].size == 0

    def search(self, is_wanted):
        """The objects that are known by a wanted name and still have one, each with that name,
        those of the newest window first."""
        for widget in self._walk(is_wanted):
            item = self.known.get(widget.path)
            if not item or item.is_nameless_menu_item or is_wanted(item.name):
                if is_wanted(name := widget.name):
                    yield widget, name

    def names(self):
        """Every object that shows and its name, in the same order. This misses nothing."""
        self.refresh()
        widgets = self._walk(None)
        if any(widget.path not in self.known for widget in widgets):
            self.refresh()
        return {widget: widget.name if item.is_nameless_menu_item else item.name
                for widget in widgets if (item := self.known.get(widget.path))}


@dataclass(frozen=True)
class Accessible:
    bus: Gio.DBusConnection
    address: tuple[str, str]

    def _ask(self, interface, method, *arguments):
        return _call(self.bus, self.address, "org.a11y.atspi." + interface, method, *arguments)

    def _property(self, name, interface="Accessible"):
        return _call(self.bus, self.address, "org.freedesktop.DBus.Properties", "Get", "(ss)",
                     "org.a11y.atspi." + interface, name)

    def __iter__(self):
        return iter(_referred(self.bus, _send(self.bus, self.address, "org.a11y.atspi.Accessible",
                                              "GetChildren")))

    @property
    def path(self):
        return self.address[1]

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
    @functools.cache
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
