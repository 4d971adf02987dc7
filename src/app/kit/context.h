/* All that the parts of one window share. The window fills it in, and everything else finds it with
 * ply_context_of(), so no part needs to know the window's class or another part.
 *
 * Properties, which are also fields: "editing", "presenting", "predicting". The actions edit-board,
 * present and predict show and toggle them.
 *
 * A handler of two of its signals returns TRUE if it has dealt with it. "escape" asks to stop
 * whatever is most pressing, and "open" offers a GFile before it is read as a scenario. The third
 * comes from ply_bring_forward(). */
#pragma once

#include "app/kit/toast.h"
#include "session/course/course.h"
#include "session/playback/playback.h"

#define PLY_TYPE_CONTEXT (ply_context_get_type())
G_DECLARE_FINAL_TYPE(PlyContext, ply_context, PLY, CONTEXT, GObject)

struct _PlyContext {
  GObject parent;
  PlySession *session;
  PlyCourse *course;
  GtkWindow *window; /* NULL once it has closed, and the widgets below are then gone too */
  struct _PlyBoardView *board;
  GtkWidget *board_area;    /* which takes the keys */
  GtkWidget *slide;         /* takes them instead while it stands in the board's place; or NULL */
  GtkEventController *keys; /* hears a key before the shortcuts and the focus do */
  AdwFlap *flap;
  GtkStack *sidebar;
  PlyToasts toasts;
  GPtrArray *companions; /* GtkWindow: see companion.h */
  GArray *conditional_actions;

  /* Set these with g_object_set(). */
  gboolean is_editing, is_presenting, is_predicting;
};

/* Takes `session`, and closes it with the window. */
PlyContext *ply_context_new(GtkWindow *window, PlySession *session);

/* Of the window that holds a widget, or that the widget's dialog belongs to; or NULL. A context
 * gives itself. */
PlyContext *ply_context_of(gpointer widget);

/* Of the window that a companion serves; NULL once that has closed. */
PlyContext *ply_context_of_companion(gpointer companion);

static inline GtkWidget *ply_context_key_taker(const PlyContext *self) {
  return self->slide != NULL ? self->slide : self->board_area;
}

/* Whether the focus is on a widget of this type, or inside one. */
gboolean ply_context_focus_is_in(PlyContext *self, GType type);

/* Each of these takes what ply_context_of() does, and does nothing once the window has closed. */

/* ply_job_start() in the window's group, with `owner` as the job's. */
void ply_context_start_job(gpointer owner, const PlyJobKind *kind, gpointer data,
                           GCancellable **slot);

/* The actions are "win." ones, and `owner` is their data. */
void ply_actions_add(gpointer owner, const GActionEntry *entries, int count);
void ply_action_enable(gpointer widget, const char *name, gboolean enabled);
void ply_action_set_state(gpointer widget, const char *name, GVariant *state);

/* An action with no parameter and no state. Both functions take the `data` of its table, which
 * must be static. */
typedef struct {
  const char *name;
  GCallback perform;
  GCallback is_enabled; /* asked after each change of the session; NULL for always */
} PlyAction;

void ply_actions_add_simple(gpointer widget, const PlyAction *actions, int count, gpointer data);

/* Opens the sidebar at one of its pages. */
void ply_show_sidebar(gpointer widget, const char *page);

/* Gives the keys back to the board, and folds a sidebar that covers it. */
void ply_return_to_board(gpointer widget);

/* Leaves the editor and returns to the board, as opening a document does. */
void ply_reset_view(gpointer widget);

/* Turns the inspector to the page that holds a widget, and scrolls to it. */
void ply_bring_forward(gpointer widget);
