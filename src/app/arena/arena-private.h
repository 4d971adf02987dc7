/* Shared by the arena's window and its exports. */
#pragma once

#include "app/arena/arena-window.h"
#include "app/arena/form.h"
#include "app/arena/results-view.h"

#define PLY_TYPE_ARENA_WINDOW (ply_arena_window_get_type())
G_DECLARE_FINAL_TYPE(PlyArenaWindow, ply_arena_window, PLY, ARENA_WINDOW, AdwWindow)

struct _PlyArenaWindow {
  AdwWindow parent;
  PlyArena *arena;       /* whose results are on show, or NULL */
  GCancellable *running; /* NULL at rest */
  guint poll;
  gboolean is_polling;  /* a worker is copying the results */
  gconstpointer opened; /* the last game handed to the owner, only to tell it from a document */
  gboolean is_stale;    /* the document has changed since the form saw it */

  AdwWindowTitle *title;
  PlyToasts toasts;
  PlyArenaForm *form;
  PlyResultsView *results;
  GtkStack *pages;
  GtkWidget *run, *stop, *resume, *tools;
  GtkProgressBar *progress;
  GtkLabel *count, *notice, *error, *command;
};

/* The action arena.export, whose target is the kind of file. */
void ply_arena_window_export(GtkWidget *widget, const char *action, GVariant *id);
