/* What a game knows about losing: which moves avoid it, why the others do not, and which positions
 * are alike. Blame, review and hunt are built on this alone. docs/blame.md gives the meanings. */
#pragma once

#include "model/timeline.h"

/* Work is counted in nodes, so the same question always gets the same answer. */
typedef struct {
  guint64 spent, limit;
  GCancellable *cancellable;
} PlyEffort;

static inline gboolean ply_effort_is_over(const PlyEffort *effort) {
  return effort->spent >= effort->limit || g_cancellable_is_cancelled(effort->cancellable);
}

typedef enum { PLY_UNKNOWN, PLY_SAVES, PLY_LOSES } PlyProspect;

typedef struct {
  guint8 prospect;  /* PlyProspect */
  guint8 is_proven; /* with no depth cut-off; otherwise it is an estimate */
  guint16 depth;    /* the ticks that were searched, unless it is proven */
} PlyRuling;

static inline PlyRuling ply_ruling_proven(PlyProspect prospect) {
  return (PlyRuling){prospect, prospect != PLY_UNKNOWN, 0};
}

/* Each player's moves from some position. One whose moves have run out is left where it is. */
typedef struct {
  GByteArray *moves[PLY_MAX_PLAYERS]; /* NULL for none */
} PlyLine;

void ply_line_add(PlyLine *line, int seat, PlyMove move);
guint ply_line_length(const PlyLine *line, int seat);

/* A seat's moves as files hold them: "3R2D". */
char *ply_line_format(const PlyLine *line, int seat);

typedef struct {
  PlyRuling rulings[PLY_N_MOVES]; /* by move; unknown for one that was not judged */
  PlyLine line;                   /* how a move that is proven to save does so */
} PlyJudgement;

void ply_judgement_clear(PlyJudgement *judgement);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PlyJudgement, ply_judgement_clear)

/* The moves with this prospect, estimates included; and those that are proven to have it. */
PlyMoveSet ply_rulings_find(const PlyRuling rulings[PLY_N_MOVES], PlyProspect prospect);
PlyMoveSet ply_rulings_find_proven(const PlyRuling rulings[PLY_N_MOVES], PlyProspect prospect);

PlyMoveSet ply_state_options(const PlyState *state, int seat);

/* A question for a judge. */
typedef struct {
  const PlyState *state;
  int seat;         /* still playing */
  PlyMoveSet moves; /* the options to rule on */
  PlyEffort *effort;
  /* A later position that starts afresh, taken as bound to come about. May be NULL. */
  const PlyState *hindsight;
} PlyCase;

/* A move that lost where another saved. With no `saving` move, the position was lost already; and
 * if `played` is that move, it was a draw of the world's that lost. */
typedef struct {
  const PlyMatch *match;
  int seat;
  PlyMove played, saving;
  const PlyLine *line;
  gboolean is_gamble;          /* the moves were judged by the solver */
  const PlyTimeline *timeline; /* the game in which it happened; may be NULL */
  const PlyState *hindsight;   /* as in a case */
} PlyMistake;

typedef struct {
  const PlyChoice *kind;  /* its label is a title, such as "Enters a pocket"; may be NULL */
  const PlyChoice *cause; /* a trait of the player that is shown to be at fault; may be NULL */
  char *reason, *remark;  /* sentences; either may be NULL */
  PlyScene *marks;        /* what the reason points at on the board */
} PlyDiagnosis;

void ply_diagnosis_clear(PlyDiagnosis *diagnosis);

/* For a game of chance that can be solved: a move saves only if it wins whatever is drawn. */
typedef struct {
  /* What is kept from one position of a game to the next, or NULL if this one is too large. */
  gpointer (*open)(const PlyState *state);
  void (*rule)(gpointer solution, const PlyCase *question, PlyJudgement *judgement);
  GDestroyNotify close;
} PlySolver;

struct PlyJudge {
  const char *standard; /* marked with N_(): what it takes for a move to save */
  /* `judgement` arrives as zeros. */
  void (*rule)(const PlyCase *question, PlyJudgement *judgement);
  void (*diagnose)(const PlyMistake *mistake, PlyDiagnosis *diagnosis);
  const PlySolver *solver; /* may be NULL */
  /* Whether this position opens a new episode, which could not be foreseen. May be NULL. */
  gboolean (*starts_afresh)(const PlyState *state);

  /* Appends all that matters of the position, without clocks or scores, as seen in one of the
   * game's mirrors and rotations. Symmetry 0 is the position as it is. */
  int n_symmetries;
  void (*portray)(const PlyState *state, int seat, int symmetry, GByteArray *portrait);

  /* The ways to make a position smaller. One that does not apply, or gains nothing, gives NULL. */
  int (*count_cuts)(const PlyState *state);
  PlyState *(*cut)(const PlyState *state, int seat, int index);
};

/* Fails with the reason if the game has none. */
gboolean ply_game_require_judge(const PlyGame *game, GError **error);

PlyDiagnosis ply_mistake_diagnose(const PlyMistake *mistake);

/* The same for two positions if one is a mirror or a rotation of the other. */
GBytes *ply_state_identify(const PlyState *state, int seat);
