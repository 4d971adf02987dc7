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

/* Everyone's move at `tick` of the line: PLY_NO_MOVE where it has run out. */
void ply_line_get_moves(const PlyLine *line, guint tick, PlyMove moves[PLY_MAX_PLAYERS]);
/* Plays it on `state`, as far as the moves of `seat` go. Returns how many ticks that was. */
int ply_line_play(const PlyLine *line, int seat, PlyState *state);
PlyLine ply_line_copy(const PlyLine *line);
void ply_line_clear(PlyLine *line);

/* A seat's moves as files hold them: "3R2D". */
char *ply_line_format(const PlyLine *line, int seat);

typedef struct {
  PlyRuling rulings[PLY_N_MOVES]; /* by move; unknown for one that was not judged */
  PlyLine line;                   /* how a move that is proven to save does so */
} PlyJudgement;

PlyJudgement ply_judgement_copy(const PlyJudgement *judgement);
void ply_judgement_clear(PlyJudgement *judgement);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PlyJudgement, ply_judgement_clear)

/* The move that the line begins with, or else the first that saves. */
PlyMove ply_judgement_best(const PlyJudgement *judgement, int seat);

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

/* The points that a player can expect if all play well from here: 1 for a win, ½ for a draw. */
typedef struct {
  double points[PLY_N_MOVES]; /* by move; NAN for one that is no option, or was not settled */
  PlyLine lines[PLY_N_MOVES]; /* the play that is expected after each; may be empty */
  int depth;                  /* the ticks that were searched; 0 if the points are from proofs */
} PlyEstimate;

/* One for each seat. That of a player who is out has no points. */
typedef struct {
  PlyEstimate seats[PLY_MAX_PLAYERS];
} PlyEstimates;

/* The game must have a judge. With no effort left, there are no points. */
PlyEstimates ply_state_estimate(const PlyState *state, PlyEffort *effort);
void ply_estimates_clear(PlyEstimates *estimates);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PlyEstimates, ply_estimates_clear)

/* The points of the best move, or NAN if a move that was not settled might be better. */
double ply_estimate_best(const PlyEstimate *estimate, PlyMoveSet options);

/* Where each player searched as if its rivals knew its move, some of the point is left unclaimed.
 */
void ply_estimates_share_point(PlyEstimates *estimates);

/* For a judge whose proofs are cheap: a move is worth `saved` if it saves, and otherwise `lost`. */
void ply_estimate_by_proof(const PlyState *state, int seat, PlyEffort *effort, double saved,
                           double lost, PlyEstimate *estimate);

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
  const PlyLine *refutation;   /* what is expected after `played`, in an estimate */
  gboolean is_estimate;        /* neither move is proven, so the reason must claim no more */
} PlyMistake;

typedef struct {
  const PlyChoice *kind;  /* its label is a title, such as "Enters a pocket"; may be NULL */
  const PlyChoice *cause; /* a trait of the player that is shown to be at fault; may be NULL */
  char *reason, *remark;  /* sentences; either may be NULL */
  PlyScene *marks;        /* what the reason points at on the board */
} PlyDiagnosis;

PlyDiagnosis ply_diagnosis_copy(const PlyDiagnosis *diagnosis);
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
  /* `estimates` arrives with no points. */
  void (*estimate)(const PlyState *state, PlyEffort *effort, PlyEstimates *estimates);
  const PlySolver *solver; /* may be NULL */
  /* A move saves only for some ticks, so it may lead to a position that is lost a tick later. */
  gboolean has_horizon;
  /* Whether no move can be judged here, because the player can only wait. May be NULL. */
  gboolean (*is_idle)(const PlyState *state, int seat);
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
