/* The inside of a session, for the files of this folder. */
#pragma once

#include "base/file-watcher.h"
#include "session/session.h"

typedef struct PlyAutosave PlyAutosave;

struct _PlySession {
  GObject parent;
  PlyJobGroup *jobs;
  gboolean is_closed;

  PlyScenario *scenario;
  GFile *file;
  GHashTable *stamps; /* by GFile, since undoing can take the document back to an earlier file */
  PlyFileWatcher *watcher; /* may be NULL */
  gboolean is_example;
  guint revision, saved_revision, last_revision;
  GSList *safe_revisions; /* see unsaved.c */
  char *saved_remarks;
  GQueue undo, redo;
  const char *merge;

  PlyMatch *match;
  int seat;
  PlyPlayer *trials[PLY_MAX_PLAYERS];
  gboolean has_trial; /* one of them differs from the recording here */

  guint generation; /* of the question: it moves on with the position, the seat and the players */
  guint answered;   /* the generation that `explanation` and `error` are about */
  gboolean afresh;
  GCancellable *asking; /* while a worker is out */
  guint patience;       /* the timeout after which a stale explanation goes */
  PlyExplanation *explanation;
  PlyMoment *moment;
  GError *error;
  guint step;
  gboolean is_concealed;

  PlySelection selection;
  PlyScene *scene;
  PlyLayerToggles *layers;
  PlyBoardCamera camera;

  /* Each is NULL until its module is first used, and that module frees it with the session. */
  PlyAutosave *autosave;
  struct PlyExplorer *explorer;
  GPtrArray *findings;
  struct PlyPlayback *playback;
  struct _PlySuite *suite;
};

static inline PlyTimeline *ply_session_timeline(PlySession *self) {
  return ply_scenario_branch(self->scenario, self->scenario->branch)->timeline;
}

/* Moves to a tick of the shown branch, asks for the decision there, and emits. */
void ply_session_arrive(PlySession *self, guint32 tick, guint step, PlyChanges changes);

/* explaining.c */
PlyChanges ply_session_ask(PlySession *self);
void ply_session_stop_asking(PlySession *self);
/* Puts the error on screen on record, if it is a bot's failure at the end of the recording. */
PlyChanges ply_session_note_failure(PlySession *self);

/* unsaved.c */
void ply_session_set_saved_revision(PlySession *self, guint revision);
/* Says that leaving the document as it is now would lose nothing. */
void ply_session_mark_safe(PlySession *self);

/* editing.c */
void ply_session_forget_edits(PlySession *self);
void ply_session_clear_trials(PlySession *self);
void ply_session_touch(PlySession *self);
/* Makes the shown branch one on which the players on screen may play on from here. */
gboolean ply_session_prepare_to_play(PlySession *self, GError **error);
/* Takes a longer copy of the shown branch's timeline. */
void ply_session_extend(PlySession *self, PlyTimeline *timeline);
