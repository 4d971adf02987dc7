/* A game or a decision on a web page: what it shows, and what it may cost. */
#pragma once

#include "base/progress.h"
#include "render/export/storyboard.h"

/* Past these a page is refused, with a PLY_ERROR_LIMIT. */
#define PLY_WEB_MAX_MB 20
#define PLY_WEB_MAX_TICKS 2000
#define PLY_WEB_MAX_STEPS 30000 /* in one replay */

/* The usual numbers of steps: in the decision that it opens at, and in all the others together. */
#define PLY_WEB_STEPS 1000
#define PLY_WEB_OTHER_STEPS 3000

/* It borrows all that it points to. Start from ply_web_replay_of(). */
typedef struct {
  const PlyTimeline *timeline;
  int seat;
  guint32 first, last;     /* the ticks that it holds… */
  guint every;             /* …or one in so many of them */
  const GArray *bookmarks; /* PlyBookmark, shown at their ticks; may be NULL */

  guint32 tick; /* where it opens */
  guint step;
  guint32 node; /* selected there, or PLY_NO_NODE */

  /* A decision with more steps than its share keeps the first ones, and a sample of the rest. */
  guint most_steps;       /* at `tick` */
  guint most_other_steps; /* at all the other ticks together */

  const PlyLayerToggles *toggles;
  PlyBoardCamera camera;
  double scale;     /* as in a PlyLook */
  gboolean no_tree; /* nor a learning curve */
  PlyTreeOptions tree;
  guint levels;      /* of the tree to unfold; 0 for its best line */
  PlyPlayer *beside; /* whose decision is shown too, or NULL */

  gboolean offers_prediction; /* the reader may guess each move before seeing it */
  gboolean is_predicting;     /* and it opens so */
  gboolean is_concealed;      /* it is only the board at `tick`, as a question shows it… */
  const PlyScene *given;      /* …with these drawings, or NULL */

  /* With none, a bot shows what it was recorded to say, and no program is ever started. */
  PlyExplainFunc explain;
  gpointer data;
  PlyProgress progress;
} PlyWebReplay;

/* The whole recording, opening at the finished decision of `tick`. */
PlyWebReplay ply_web_replay_of(const PlyTimeline *timeline, int seat, guint32 tick);

/* Those ticks of a storyboard, as it shows them, opening where it stands. */
PlyWebReplay ply_web_replay_of_story(const PlyStoryboard *story, guint32 first, guint32 last);
