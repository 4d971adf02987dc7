/* Precompiled, since reading GLib's headers is half of the work on each file. */
#include <gio/gio.h>
