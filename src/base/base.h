/* What every file needs: GLib, gettext, the limits and the error domain. */
#pragma once

#include "config.h"

#include <gio/gio.h>
#include <glib/gi18n.h>

#define PLY_MAX_PLAYERS 8
#define PLY_MAX_TICKS 10000000
#define PLY_MAX_FILE_MIB 64
#define PLY_MAX_FILE_BYTES ((gsize)PLY_MAX_FILE_MIB << 20)

/* Files give a seat as one digit, and a set of seats is a byte. */
G_STATIC_ASSERT(PLY_MAX_PLAYERS <= 8);

/* Seats count from 0 in code and from 1 wherever a user reads them. */
#define PLY_NO_SEAT (-1)

/* A place in board units. On a grid, cell x,y covers the square from x,y to x+1,y+1. */
typedef struct {
  float x, y;
} PlyPoint;

#define PLY_ERROR (ply_error_quark())
typedef enum {
  PLY_ERROR_INPUT, /* a file, option or edit is wrong */
  PLY_ERROR_LIMIT, /* the work is past a stated limit */
  PLY_ERROR_AGENT, /* a player could not decide: a bot crashed, a board does not suit */
} PlyError;

GQuark ply_error_quark(void);

/* Sets a PLY_ERROR_INPUT and returns FALSE, so that a check reads `return ply_fail(...)`. */
gboolean ply_fail(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The same for a function that returns a pointer. */
#define ply_fail_null(...) (ply_fail(__VA_ARGS__), NULL)
/* The same for the other kinds of error. */
#define ply_fail_as(error, code, ...) (g_set_error(error, PLY_ERROR, code, __VA_ARGS__), FALSE)
/* Takes `cause` as the error, and returns FALSE. */
gboolean ply_fail_with(GError **error, GError *cause);

/* An empty array that calls `clear` on each element that it loses. */
GArray *ply_array_new(guint element_size, GDestroyNotify clear);

/* A signal that returns nothing. After its name come the number of its arguments and their types.
 */
#define PLY_SIGNAL_NEW(class, name, ...)                                                           \
  g_signal_new(name, G_TYPE_FROM_CLASS(class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,             \
               G_TYPE_NONE, __VA_ARGS__)

/* Calls `handler`, with `owner` first, on a signal of `source` for as long as `owner` lives. */
static inline void ply_follow(gpointer owner, gpointer source, const char *signal,
                              GCallback handler) {
  g_signal_connect_object(source, signal, handler, owner, G_CONNECT_SWAPPED);
}

/* A folder, given from that of this program, if it holds `marker`; or NULL. So an installation
 * works under any prefix, and can be moved. */
char *ply_find_beside_program(const char *folder, const char *marker);

/* The path of `name` in the build folder that this program runs from; NULL once installed. */
char *ply_find_uninstalled(const char *name);

/* Follows the user's locale and finds the translations, installed or in the build folder. */
void ply_init_locale(void);
