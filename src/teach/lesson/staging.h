/* A scenario as a step of a lesson opens it: at which tick, and with what on show. */
#pragma once

#include "document/scenario.h"
#include "model/explanation.h"

/* The panels that a presentation shows beside the board and the text. */
typedef enum {
  PLY_SHOW_PLAYER = 1 << 0,
  PLY_SHOW_DECISION = 1 << 1,
  PLY_SHOW_ALGORITHM = 1 << 2,
  PLY_SHOW_TREE = 1 << 3,
  PLY_SHOW_TIME = 1 << 4,
  PLY_SHOW_CURVE = 1 << 5,
} PlyShownPanels;

typedef struct {
  PlyScenario *scenario; /* at its `branch`, `tick` and `seat`, expecting nothing */
  guint step;
  guint32 node;
  gboolean shows_whole_tree;
  GHashTable *layers; /* id → whether it is shown, for those that differ from the usual */
  PlyScene *given;    /* the agent's drawings that a question does not hide, or NULL */
  PlyShownPanels panels;
  PlyPlayer *beside; /* the player to compare with, or NULL */
} PlyStaging;

PlyStaging *ply_staging_new(const PlyScenario *scenario);
/* All but `given`, which only a step's opening needs. */
PlyStaging *ply_staging_copy(const PlyStaging *staging);
void ply_staging_free(PlyStaging *staging);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlyStaging, ply_staging_free)

static inline gboolean ply_staging_is_about_tree(const PlyStaging *staging) {
  return (staging->panels & PLY_SHOW_TREE) || staging->node != PLY_NO_NODE ||
         staging->shows_whole_tree;
}

PlyTimeline *ply_staging_timeline(const PlyStaging *staging);
PlyMatch *ply_staging_match(const PlyStaging *staging);
/* NULL with no error where the watched player is out. */
PlyExplanation *ply_staging_explain(const PlyStaging *staging, GCancellable *cancellable,
                                    GError **error);
