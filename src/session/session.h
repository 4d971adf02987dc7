/* What one window is looking at: a scenario, a place in it, and the decision there. Panels observe
 * it and never each other. It belongs to the main thread; workers get copies.
 *
 * Signals:
 *   changed (PlyChanges)   after any change
 *   camera-moved           from ply_session_set_camera(); the scene stays as it is
 *   closed                 once, from ply_session_close()
 *   notice (text, PlyOffer)   something to tell the user in passing
 *   decorate (PlyScene *)  while the board's scene is made, for panels to add their shapes */
#pragma once

#include "base/job.h"
#include "document/scenario.h"
#include "model/explanation.h"
#include "render/board/board.h"

#define PLY_TYPE_SESSION (ply_session_get_type())
G_DECLARE_FINAL_TYPE(PlySession, ply_session, PLY, SESSION, GObject)

typedef enum {
  PLY_CHANGED_DOCUMENT = 1 << 0,  /* another scenario: opened, edited, undone. All else follows. */
  PLY_CHANGED_FILE = 1 << 1,      /* the file, the title, whether it is modified, undo and redo */
  PLY_CHANGED_BRANCHES = 1 << 2,  /* the list, or which one is shown */
  PLY_CHANGED_RECORDING = 1 << 3, /* the shown branch has grown */
  PLY_CHANGED_MARKS = 1 << 4,     /* bookmarks, breakpoints, expectations */
  PLY_CHANGED_POSITION = 1 << 5,
  PLY_CHANGED_PLAYERS = 1 << 6,  /* who plays, or which seat is watched */
  PLY_CHANGED_DECISION = 1 << 7, /* the explanation, the error, or whether one is awaited */
  PLY_CHANGED_STEP = 1 << 8,     /* the moment inside the decision */
  PLY_CHANGED_SELECTION = 1 << 9,
  PLY_CHANGED_SCENE = 1 << 10,
  PLY_CHANGED_PLAYBACK = 1 << 11, /* see transport.h */
  PLY_CHANGED_PROGRAM = 1 << 12,  /* a seated bot was restarted, and may now answer otherwise */
  PLY_CHANGED_TEACHING = 1 << 13, /* the lesson, the presentation, or what is concealed */
  PLY_CHANGED_FINDINGS = 1 << 14, /* see findings.h */
  PLY_CHANGED_ALL = (1 << 15) - 1,
  PLY_CHANGED_OPENED = 1 << 15, /* with all the others, from ply_session_open() alone */
} PlyChanges;

typedef enum {
  PLY_OPEN_FILE,    /* or a new game, when there is no file */
  PLY_OPEN_EXAMPLE, /* anything that can be had again, so that playing it is no work to lose */
  PLY_OPEN_UNSAVED, /* work that exists nowhere else */
} PlyOpening;

/* Both take `scenario`. `file` may be NULL. Opening forgets what could be undone. */
PlySession *ply_session_new(PlyScenario *scenario);
void ply_session_open(PlySession *self, PlyScenario *scenario, GFile *file, PlyOpening opening);

/* For a second view in the same window. Its jobs are in the group of `parent`. */
PlySession *ply_session_new_beside(PlySession *parent, PlyScenario *scenario);

PlyJobGroup *ply_session_get_jobs(PlySession *self);

/* For good: it stops all that works for the session, but a save. */
void ply_session_close(PlySession *self);

void ply_session_emit(PlySession *self, PlyChanges changes);
void ply_session_notice(PlySession *self, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* A notice with a way out. */
typedef enum { PLY_OFFER_NOTHING, PLY_OFFER_UNDO, PLY_OFFER_RELOAD } PlyOffer;
void ply_session_offer(PlySession *self, const char *text, PlyOffer offer);

/* The document. */

const PlyScenario *ply_session_get_scenario(PlySession *self);
const PlyGame *ply_session_get_game(PlySession *self);
const PlyBranch *ply_session_get_branch(PlySession *self);
const PlyTimeline *ply_session_get_timeline(PlySession *self);
GFile *ply_session_get_file(PlySession *self);
gboolean ply_session_is_example(PlySession *self);
/* Whether leaving it would lose work. */
gboolean ply_session_is_modified(PlySession *self);
/* The title, else the file's name, else "Untitled". */
char *ply_scenario_dup_title(const PlyScenario *scenario, GFile *file);
char *ply_session_dup_title(PlySession *self);

/* A copy that reopens where the user is now, and the revision to report once it is saved.
 * Reporting 0 says that the file no longer holds the document. */
PlyScenario *ply_session_snapshot(PlySession *self, guint *revision);
void ply_session_mark_saved(PlySession *self, GFile *file, guint revision);
/* A test now holds `match`. If the document has no other work, it is no longer modified. */
void ply_session_mark_position_saved(PlySession *self, const PlyMatch *match);

/* The place. */

/* The position on screen, with any players on trial in their seats. */
const PlyMatch *ply_session_get_match(PlySession *self);
guint32 ply_session_get_tick(PlySession *self);
gboolean ply_session_is_at_end(PlySession *self); /* of the recording */
void ply_session_seek(PlySession *self, guint32 tick);
/* Lands inside the decision there, once that is known. */
void ply_session_seek_step(PlySession *self, guint32 tick, guint step);
void ply_session_show_branch(PlySession *self, guint branch);
int ply_session_get_seat(PlySession *self);
void ply_session_set_seat(PlySession *self, int seat);

static inline PlyPlayer *ply_session_get_watched_player(PlySession *self) {
  return ply_session_get_match(self)->players[ply_session_get_seat(self)];
}

/* The decision. A worker finds it. So that nothing flickers, the last one stays for an instant
 * after the position has changed: read its board from the explanation, not from the session. Any of
 * these may be freed after the next PLY_CHANGED_DECISION or PLY_CHANGED_STEP has been emitted. */

PlyExplanation *ply_session_get_explanation(PlySession *self); /* may be NULL */
const PlyMoment *ply_session_get_moment(PlySession *self);     /* NULL with the explanation */
const GError *ply_session_get_error(PlySession *self);         /* why there is none, or NULL */
/* Whether the explanation or error, if there is to be one, is that of this position. */
gboolean ply_session_is_settled(PlySession *self);
/* Whether the wait has gone on for long enough to show it. */
gboolean ply_session_is_thinking(PlySession *self);
void ply_session_cancel_thinking(PlySession *self);
/* Asks the player again. `afresh` passes over what the recording holds, so a bot is called. */
void ply_session_ask_again(PlySession *self, gboolean afresh);

/* A bot's failure that ends the recording here. No tick is played past it, and the bot is not
 * called, until it is asked again or excused. May be NULL. */
const PlyFailure *ply_session_get_failure(PlySession *self);
void ply_session_excuse(PlySession *self, int seat);
/* Records the failure, if any, that kept a worker's copy of the timeline from growing. */
void ply_session_copy_failure(PlySession *self, const PlyTimeline *copy);

/* While it is concealed there seems to be no explanation, so no panel can give it away. */
gboolean ply_session_is_concealed(PlySession *self);
void ply_session_set_concealed(PlySession *self, gboolean is_concealed);

guint ply_session_get_step(PlySession *self); /* PLY_STEP_END outside a decision */
void ply_session_set_step(PlySession *self, guint step);
/* Forwards from outside, it steps in at the start. */
void ply_session_stride(PlySession *self, PlyStride stride, gboolean forwards);

/* What the user has picked. It is cleared with the explanation. */
typedef struct {
  guint32 node; /* or PLY_NO_NODE */
  gboolean has_cell;
  int x, y;
  PlyMove rival; /* "why not this move?", or PLY_NO_MOVE */
} PlySelection;

#define PLY_NO_SELECTION ((PlySelection){.node = PLY_NO_NODE, .rival = PLY_NO_MOVE})

PlySelection ply_session_get_selection(PlySession *self);
void ply_session_select(PlySession *self, PlySelection selection);

/* The board with all that is drawn on it. Emit PLY_CHANGED_SCENE to have it made again. */
const PlyScene *ply_session_get_scene(PlySession *self);

/* The layers that the user has turned on or off. */
PlyLayerToggles *ply_session_get_layers(PlySession *self);
void ply_session_reset_layers(PlySession *self);

/* The part of the board that is in view. Opening a document shows the whole board again. */
PlyBoardCamera ply_session_get_camera(PlySession *self);
void ply_session_set_camera(PlySession *self, PlyBoardCamera camera);
/* Where the scene has the watched player. */
PlyPoint ply_session_locate_head(PlySession *self);

/* Edits. Each can be undone. */

/* Change the scenario that the first gives, then call the second. Edits in a row with the same
 * `merge`, a literal or NULL, are undone as one, such as those of one drag. */
PlyScenario *ply_session_begin_edit(PlySession *self, const char *merge);
void ply_session_end_edit(PlySession *self, PlyChanges changes);
/* Ends a run of merged edits. */
void ply_session_close_edit(PlySession *self);

/* At the end of the recording the player takes the seat. Earlier it is on trial: it decides at
 * once, and playing on makes a branch. */
void ply_session_set_player(PlySession *self, int seat, PlyPlayer *player);
gboolean ply_session_set_param(PlySession *self, const char *name, const char *value,
                               GError **error);
gboolean ply_session_has_trial(PlySession *self);
void ply_session_drop_trial(PlySession *self);

/* Leaves the shown branch at this tick, and shows the new one. */
gboolean ply_session_fork(PlySession *self, const char *name, GError **error);
void ply_session_remove_branch(PlySession *self, guint branch);

/* Starts the document anew from `start`, keeping its title, notes, breakpoints and expectations.
 * If that drops a recording, a document that is no test leaves its file, which thus keeps it. */
void ply_session_restart_from(PlySession *self, const PlyMatch *start, const char *merge);

gboolean ply_session_can_undo(PlySession *self);
gboolean ply_session_can_redo(PlySession *self);
void ply_session_undo(PlySession *self);
void ply_session_redo(PlySession *self);

/* Its name, or "Main line". */
const char *ply_branch_label(const PlyBranch *branch);
