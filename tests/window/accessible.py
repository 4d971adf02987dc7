"""Reads a window as a screen reader does, straight from the AT-SPI bus. Nothing is cached, and a
widget that has gone raises GLib.Error."""

from gi.repository import Gio, GLib

ROOT = ("org.a11y.atspi.Registry", "/org/a11y/atspi/accessible/root")
WINDOW_COORDINATES = 1
# GTK has names of its own for these.
ROLES = {7: "check box", 27: "image", 43: "push button", 61: "text", 62: "toggle button"}
STATES = {"checked": 4, "focused": 12, "pressed": 20, "selected": 23, "sensitive": 24}


def _call(bus, address, interface, method, signature="()", *arguments):
    return bus.call_sync(*address, interface, method, GLib.Variant(signature, arguments), None,
                         Gio.DBusCallFlags.NONE, 40000).unpack()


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
        name = self._property("Name")
        # GTK 4.8 names a button with a mnemonic "_Save Save".
        half = name[len(name) // 2 + 1:]
        return half if name.replace("_", "", 1) == f"{half} {half}" else name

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

    def has_state(self, state):
        return bool(self._ask("Accessible", "GetState")[0] >> STATES[state] & 1)

    def activate(self):
        self._ask("Action", "DoAction", "(i)", 0)
