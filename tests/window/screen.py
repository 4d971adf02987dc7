"""The X server's windows, asked through Xlib: a process for each poll would cost too much."""

import ctypes
import functools
from ctypes import POINTER, byref, c_int, c_long, c_ubyte, c_uint, c_ulong, c_void_p

XLIB = ctypes.CDLL("libX11.so.6")
XLIB.XOpenDisplay.restype = c_void_p
XLIB.XDefaultRootWindow.restype = XLIB.XInternAtom.restype = c_ulong
VIEWABLE = 2
REVERT_TO_PARENT = 2
# A window may go at any moment, and by default Xlib then ends the process.
IGNORE_ERROR = ctypes.CFUNCTYPE(c_int, c_void_p, c_void_p)(lambda *_: 0)


class Attributes(ctypes.Structure):
    """XWindowAttributes, with names for the fields that are read."""
    _fields_ = [("geometry", c_int * 6), ("_a", c_ulong * 2), ("_b", c_int * 4),
                ("_c", c_ulong * 2), ("_d", c_int), ("_e", c_ulong), ("_f", c_int),
                ("map_state", c_int), ("_g", c_long * 3), ("override_redirect", c_int),
                ("_h", c_void_p)]


@functools.cache
def _display():
    XLIB.XSetErrorHandler(IGNORE_ERROR)
    display = XLIB.XOpenDisplay(None)
    assert display, "no X display"
    return c_void_p(display)


def _property(xid, name, kind):
    atom = c_ulong(XLIB.XInternAtom(_display(), name.encode(), False))
    count, data = c_ulong(), POINTER(kind)()
    XLIB.XGetWindowProperty(_display(), c_ulong(xid), atom, c_long(0), c_long(1024), False,
                            c_ulong(0), byref(c_ulong()), byref(c_int()), byref(count),
                            byref(c_ulong()), byref(data))
    values = data[:count.value] if data else []
    XLIB.XFree(data)
    return values


def _attributes(xid):
    attributes = Attributes()
    XLIB.XGetWindowAttributes(_display(), c_ulong(xid), byref(attributes))
    return attributes


def toplevels(pid):
    """Those that show, oldest first, without tooltips and popovers."""
    def is_wanted(xid):
        attributes = _attributes(xid)
        return (attributes.map_state == VIEWABLE and not attributes.override_redirect
                and _property(xid, "_NET_WM_PID", c_ulong) == [pid])

    count, children = c_uint(), POINTER(c_ulong)()
    XLIB.XQueryTree(_display(), c_ulong(XLIB.XDefaultRootWindow(_display())), byref(c_ulong()),
                    byref(c_ulong()), byref(children), byref(count))
    found = sorted(filter(is_wanted, children[:count.value] if children else []))
    XLIB.XFree(children)
    return found


def title(xid):
    return bytes(_property(xid, "_NET_WM_NAME", c_ubyte)).decode(errors="replace")


def size(xid):
    return tuple(_attributes(xid).geometry[2:4])


def focus(xid):
    """Raises the window and gives it the keys, unless it has them."""
    focused = c_ulong()
    XLIB.XGetInputFocus(_display(), byref(focused), byref(c_int()))
    if focused.value != xid:
        XLIB.XRaiseWindow(_display(), c_ulong(xid))
        XLIB.XSetInputFocus(_display(), c_ulong(xid), REVERT_TO_PARENT, c_ulong(0))
        XLIB.XSync(_display(), False)
