/* An agent maps a state, its memory, its parameters and a random stream to a move. */
#pragma once

#include "model/trace/moment.h"

/* One decision may generate this many positions. */
#define PLY_MAX_NODES 200000000

/* All that an agent keeps from tick to tick. It starts as zeros. It comes back from files, so an
 * agent must make sense of any value, and of a move other than its own having been played. */
#define PLY_MEMORY_SLOTS 4
typedef struct {
  gint32 slots[PLY_MEMORY_SLOTS];
} PlyMemory;

/* What one player did in one tick: all that a recording keeps of a decision. */
typedef struct {
  PlyMove move;
  guint32 effort;      /* the work that a budget in time bought, or 0 */
  PlyMemory memory;    /* for the next tick */
  GBytes *output;      /* a bot's answer, as one line of UTF-8, or NULL */
  gboolean is_default; /* the bot gave no valid answer; a recording has this only in `output` */
} PlyTurn;

/* The copy has a reference of its own to any output. */
static inline PlyTurn ply_turn_copy(const PlyTurn *turn) {
  if (turn->output != NULL)
    g_bytes_ref(turn->output);
  return *turn;
}

typedef struct {
  PlyMove move;
  gboolean fatal;
  double score; /* NAN when the agent gives none; 0 for a fatal option of an agent that scores */
  PlyRole role; /* its region's colour, or PLY_ROLE_NEUTRAL */
  gboolean is_bound; /* its search was cut, so its true score is `score` at most */
} PlyOption;

typedef struct {
  PlyTurn turn;
  int n_options;
  PlyOption options[PLY_N_MOVES];
  guint64 nodes;
  PlyMoveSet as_good; /* see PlyAgent's find_ties */
} PlyDecision;

typedef struct {
  const PlyState *state;
  int seat;
  const PlyParams *params;
  const char *settings; /* the player's, for a program */
  gpointer data;        /* the player's: see ply_player_new_full() */
  PlyRng rng;
  PlyTrace *trace; /* NULL unless someone is watching */
  /* What this player did here before, or NULL. An agent repeats its effort or output. */
  const PlyTurn *recorded;
  GCancellable *cancellable;
  struct PlyPlayer *const *players; /* by seat, so that a bot can be told what the others said */
} PlyRequest;

/* A node of a finished search, whose score is to be accounted for. */
typedef struct {
  const PlyTree *tree;
  guint32 node;
  double score;            /* as it stands at the step on show; never NAN */
  gboolean is_leaf;        /* in the whole tree */
  const PlyState *root;    /* the position that was decided */
  const PlyState *future;  /* the position at the node */
  const PlyMoment *moment; /* the step on show */
} PlyNodeQuery;

typedef struct {
  const char *name;
  const char *label, *summary; /* marked with N_() */
  const PlyParamSpec *params;
  const char *const *code;      /* pseudo-code, marked with N_(), ending with NULL */
  const char *const *variables; /* the names that it gives to ply_trace_value() */
  gboolean is_human;            /* the window supplies its moves */
  gboolean is_external;         /* it stands for a program, and is offered in no list */
  gboolean draws_values;        /* the options' badges would cover them, so those start hidden */
  /* `decision` arrives with the options listed and flagged, and the memory as it was. */
  gboolean (*decide)(PlyRequest *request, PlyDecision *decision, GError **error);
  /* Shows why a node has its score, when someone asks: draws on `trace`, gives that a reason, and
   * returns the sum, such as "10 − 32 = −22", or NULL. May be NULL. */
  char *(*explain_node)(const PlyNodeQuery *query, PlyTrace *trace);
  /* For an agent that gives no scores: the moves that are as good as its own. May be NULL. */
  PlyMoveSet (*find_ties)(const PlyState *state, PlyMove move);
  /* For a program that will be asked no more: lets it end, and fails if it then turns out to have
   * answered twice. `data` is the player's. May be NULL. */
  gboolean (*finish)(gpointer data, GCancellable *cancellable, GError **error);
  /* For a program: the parameters that it has declared so far, or NULL. May be NULL. */
  const PlyParamSpec *(*find_params)(gpointer data);
  /* Tells a program that asked for it how its game ended. It fails as `finish` does. May be NULL.
   */
  gboolean (*tell_end)(gpointer data, const PlyState *state, int seat, PlyOutcome outcome,
                       GCancellable *cancellable, GError **error);
  /* For a program: why a turn with this output `is_default`. */
  char *(*explain_default)(GBytes *output);
} PlyAgent;

static inline int ply_request_param(const PlyRequest *request, int param) {
  return request->params->values[param].number;
}

static inline double ply_request_real(const PlyRequest *request, int param) {
  return ply_param_value_real(request->params->values[param]);
}

/* Fails if the request was cancelled, or `nodes` is past PLY_MAX_NODES. Call it now and then. */
gboolean ply_request_may_go_on(const PlyRequest *request, guint64 nodes, GError **error);

void ply_decision_clear(PlyDecision *decision);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PlyDecision, ply_decision_clear)

/* NULL if `move` is not an option. */
const PlyOption *ply_decision_option(const PlyDecision *decision, PlyMove move);

/* Positive if `a` ranks above `b`. A fatal option ranks below every other, and a bound below an
 * exact score that equals it. */
int ply_option_compare(const PlyOption *a, const PlyOption *b);

/* The options that no other outranks. */
PlyMoveSet ply_decision_top(const PlyDecision *decision);

/* The first of `moves` in the options' order, or one of them at random. */
PlyMove ply_decision_first_of(const PlyDecision *decision, PlyMoveSet moves);
PlyMove ply_decision_any_of(const PlyDecision *decision, PlyMoveSet moves, PlyRng *rng);

/* The move played, and those that scored the same or are as good. */
PlyMoveSet ply_decision_ties(const PlyDecision *decision);
PlyMoveSet ply_decision_safe(const PlyDecision *decision);

/* Whether the safe options' scores differ; with no scores, whether there is a choice at all. */
gboolean ply_decision_is_real_choice(const PlyDecision *decision);

/* A score in words, with the digits that tell the options' scores apart. */
char *ply_decision_score_text(const PlyDecision *decision, double score);

/* The same for an option's own score, which may be a bound: "≤ -22". */
char *ply_option_score_text(const PlyDecision *decision, const PlyOption *option);

/* The best option among those that rank below the move played, or NULL. */
const PlyOption *ply_decision_runner_up(const PlyDecision *decision);

/* Gives the first region's colour, which is that of a choice, to the region of the move played, in
 * exchange for its own. Returns that former colour, so that the drawings can follow. */
PlyRole ply_decision_colour_choice(PlyDecision *decision);

/* Gives the trace its reason when no option, or only one, is safe. FALSE when there is a choice. */
gboolean ply_decision_explain_no_choice(const PlyDecision *decision, PlyTrace *trace);
