/* A cue is one line of a lesson's block. Cues run in order over a staging: some change its
 * position, some change what it shows, and some make claims about it. */
#pragma once

#include "document/condition/condition.h"
#include "teach/lesson/staging.h"

#define PLY_CUE_MAX_TICKS 10000
#define PLY_CUE_MAX_GAMES 10000

typedef enum {
  /* These change the position. */
  PLY_CUE_PLAYER,
  PLY_CUE_SEAT,
  PLY_CUE_TICK,
  PLY_CUE_PLAY,
  /* These change what is shown. */
  PLY_CUE_STEP,
  PLY_CUE_NODE,
  PLY_CUE_LAYERS,
  PLY_CUE_GIVEN,
  PLY_CUE_BOARD,
  PLY_CUE_PANELS,
  PLY_CUE_BESIDE,
  /* These make a claim. */
  PLY_CUE_EXPECT,
  PLY_CUE_HOLDS,
  PLY_CUE_WON,
  PLY_CUE_MISSED,
  PLY_N_CUE_KINDS,
} PlyCueKind;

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

typedef enum { PLY_CUES_MOVE, PLY_CUES_DISPLAY, PLY_CUES_CLAIM } PlyCueSet;

GArray *ply_cues_new(void);
/* Appends to `cues`. Those that change the position are always allowed, and those of `set` too. */
gboolean ply_cues_parse(GArray *cues, PlyFields fields, PlyCueSet set, PlyCueContext *context,
                        GError **error);

/* A claim that is false, or a goal that is not reached. */
typedef struct {
  int line;
  char *claim;
  char *actual; /* a sentence */
  char *hint;   /* may be NULL */
} PlyFailedClaim;

GArray *ply_misses_new(void);

/* run.c: appends to `misses`, which may be NULL for cues that claim nothing. An error reads
 * "SOURCE:LINE: …". */
gboolean ply_cues_run(const GArray *cues, const char *source, PlyStaging *staging, GArray *misses,
                      GCancellable *cancellable, GError **error);

/* claim.c: sets `actual` if the claim is false. */
gboolean ply_cue_test(const PlyCue *cue, const PlyStaging *staging, char **actual,
                      GCancellable *cancellable, GError **error);
