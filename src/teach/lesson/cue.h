/* A cue is one line of a lesson's block. Cues run in order over a staging: some move it, some
 * dress it, and some claim things about it. */
#pragma once

#include "document/condition/condition.h"
#include "document/scenario.h"

#define PLY_CUE_MAX_TICKS 10000
#define PLY_CUE_MAX_GAMES 10000

typedef enum {
  /* These move. */
  PLY_CUE_PLAYER,
  PLY_CUE_SEAT,
  PLY_CUE_TICK,
  PLY_CUE_PLAY,
  /* These dress. */
  PLY_CUE_STEP,
  PLY_CUE_NODE,
  PLY_CUE_LAYERS,
  PLY_CUE_GIVEN,
  PLY_CUE_PANELS,
  PLY_CUE_BESIDE,
  /* These claim. */
  PLY_CUE_EXPECT,
  PLY_CUE_HOLDS,
  PLY_CUE_WON,
  PLY_CUE_MISSED,
  PLY_N_CUE_KINDS,
} PlyCueKind;

/* The panels that a presentation shows beside the board and the text. */
typedef enum {
  PLY_SHOW_PLAYER = 1 << 0,
  PLY_SHOW_DECISION = 1 << 1,
  PLY_SHOW_ALGORITHM = 1 << 2,
  PLY_SHOW_TREE = 1 << 3,
  PLY_SHOW_TIME = 1 << 4,
} PlyShownPanels;

#define PLY_TICK_END (-1)

typedef struct {
  PlyCueKind kind;
  int line;
  char *text; /* as written */
  char *hint; /* the comment above it, or NULL */
  int seat;   /* that it names, or PLY_NO_SEAT for the one watched */
  int number; /* a tick, a step, PlyShownPanels or games */
  gboolean is_relative;
  double percent, margin;
  PlyPlayer *player;
  PlyCondition *condition;
  GByteArray *moves; /* NULL for “node: all” */
  GStrv words;
  PlyExpectation expectation;
} PlyCue;

/* Who is playing and watched at a line: what names in conditions depend on. */
typedef struct {
  const PlyGame *game;
  int n_players, seat;
  const PlyAgent *agents[PLY_MAX_PLAYERS];
} PlyCueContext;

PlyCueContext ply_cue_context_of(const PlyScenario *scenario);

typedef enum { PLY_CUES_MOVE, PLY_CUES_DRESS, PLY_CUES_CLAIM } PlyCueSet;

GArray *ply_cues_new(void);
/* Appends to `cues`. Those that move are always allowed, and those of `set` too. */
gboolean ply_cues_parse(GArray *cues, PlyFields fields, PlyCueSet set, PlyCueContext *context,
                        GError **error);

/* A scenario as the window is to open it. */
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

PlyMatch *ply_staging_match(const PlyStaging *staging);
/* NULL with no error where the watched player is out. */
PlyExplanation *ply_staging_explain(const PlyStaging *staging, GCancellable *cancellable,
                                    GError **error);

/* A claim that is false, or a goal that is not reached. */
typedef struct {
  int line;
  char *claim;
  char *actual; /* a sentence */
  char *hint;   /* may be NULL */
} PlyMiss;

GArray *ply_misses_new(void);

/* Appends to `misses`, which may be NULL for cues that claim nothing. An error reads
 * "SOURCE:LINE: …". */
gboolean ply_cues_run(const GArray *cues, const char *source, PlyStaging *staging, GArray *misses,
                      GCancellable *cancellable, GError **error);

/* lesson-claim.c: sets `actual` if the claim is false. */
gboolean ply_cue_test(const PlyCue *cue, const PlyStaging *staging, char **actual,
                      GCancellable *cancellable, GError **error);
