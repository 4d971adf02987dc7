/* A game is a table of functions over a flat state. Nothing here assumes a grid. */
#pragma once

#include "base/fields.h"
#include "model/chance.h"
#include "model/params.h"
#include "model/scene.h"

typedef struct PlyGame PlyGame;
typedef struct PlyBugList PlyBugList;
typedef struct PlyEditor PlyEditor;
typedef struct PlyEvaluation PlyEvaluation;
typedef struct PlyJudge PlyJudge;
typedef struct PlyWire PlyWire;

typedef enum { PLY_RUNNING, PLY_WON, PLY_LOST, PLY_DRAWN, PLY_STALLED, PLY_N_OUTCOMES } PlyOutcome;

/* How two plays of a game for one are ranked, when both won or neither did. */
typedef enum {
  PLY_SCORE_UNRANKED,
  PLY_SCORE_IS_GAIN, /* more is better; of two wins that gain as much, the quicker */
  PLY_SCORE_IS_COST, /* less is better, but only in a win: giving up early is cheap */
} PlyScoreKind;

/* Something that can happen to a player in a tick. */
typedef struct {
  const char *name; /* in conditions */
  const char *help; /* marked with N_() */
  PlyRole role;     /* on the timeline: a cross for danger, nothing for neutral, else a dot */
} PlyEvent;

/* A set of events, in which bit N stands for the game's events[N]. So a game has eight at most. */
typedef guint8 PlyEvents;

/* An expectation of the game's own, which an event settles. */
typedef struct {
  const char *name;  /* in files */
  const char *label; /* marked with NC_("expectation") */
  PlyEvents met_by, failed_by;
  /* For people, with players counted from 1: the expectation, and a worksheet's question. */
  char *(*describe)(int player, int ticks);
  char *(*ask)(int player, int ticks);
  /* What settled it at `tick`, `ticks` after the start. With no `events`, time ran out. */
  char *(*report)(int player, PlyEvents events, guint32 tick, guint32 ticks);
  gboolean has_deadline; /* it is written "NAME within TICKS" */
  gboolean answer;       /* to its question, which without a deadline asks for yes or no */
} PlyGoal;

typedef struct {
  guint8 outcome;   /* PlyOutcome */
  guint8 cause;     /* of that outcome: N is the game's causes[N - 1], 0 is none */
  PlyEvents events; /* of the tick just played */
  guint8 last_move; /* PlyMove; PLY_NO_MOVE in a position that was not played into */
  int score;
} PlyStatus;

/* Each game's state begins with this, and holds no pointer to anything that it owns. */
typedef struct {
  const PlyGame *game;
  gsize size; /* of the whole state, in bytes */
  guint32 tick;
  int width, height;
  int n_players;
  PlyStatus players[PLY_MAX_PLAYERS];
  PlyParams rules;
} PlyState;

typedef struct {
  const PlyGame *game;
  int width, height;
  int n_players;
  PlyParams rules;
} PlySetup;

/* A number that can be plotted, or named in a condition. */
typedef struct {
  const char *name;
  const char *help; /* marked with N_() */
  double (*get)(const PlyState *state, int seat);
} PlyWatch;

typedef struct {
  char *scenario; /* its text */
  char *notice;   /* sentences on what had to be inferred or mended, or NULL */
  int line;       /* where it begins in its file */
} PlyImported;

/* The text that an http(s) URL answers with, or all that a ws(s) URL sends, a line for each
 * message. A 404 is G_IO_ERROR_NOT_FOUND. */
typedef char *(*PlyGetFunc)(const char *url, gpointer data, GError **error);

/* A web site that keeps games. */
typedef struct {
  const char *example; /* of a game's address */
  gboolean (*recognises)(GUri *address);
  /* The text of a file that holds the game. */
  char *(*download)(GUri *address, PlyGetFunc get, gpointer data, GError **error);
} PlyWebSource;

/* Someone else's way to write a position. */
typedef struct {
  const char *name;
  const char *label; /* marked with N_() */
  gboolean (*recognises)(const char *text);
  /* Every PlyState that the text can mean: one at least, unless it fails. */
  GPtrArray *(*read)(const char *text, const char *source, GError **error);
  /* NULL for a format that is only read. */
  char *(*write)(const PlyState *state, int seat, GError **error);
  /* In place of `read`, for a format that holds more than a position. It appends a PlyImported
   * for each game or test in the text. */
  gboolean (*translate)(const char *text, const char *source, GArray *translations, GError **error);
  const char *suffix;       /* of a file that is written; NULL for ".txt" */
  const PlyWebSource *site; /* from which it can be downloaded; may be NULL */
} PlyFormat;

/* What a game offers to a student who does its agents by hand. */
typedef struct {
  /* A small position at random, in which player 1 is to move. Dull ones are sifted out later. */
  PlyState *(*position)(PlyRng *rng);
  const char *const *players; /* "agent name=value …", with settings that keep the work small */
  /* A player that searches their trees with no cuts, and so knows what a cut branch holds. It
   * takes the parameters that it shares with them. May be NULL. */
  const char *unpruned;
} PlyPracticeSource;

/* Tables end with an empty entry, and lists with NULL. A game leaves out what it does not have. */
struct PlyGame {
  const char *name;
  const char *label;       /* marked with N_() */
  gboolean is_grid;        /* pieces stand on whole cells */
  gboolean y_is_up;        /* people and bots count its rows from the bottom; scenes never do */
  gboolean is_real_time;   /* a tick is one frame of a motion, not a turn to think about */
  gboolean waits_for_keys; /* a person plays one tick for each key, and none without */
  PlyMoveSet moves;
  int default_width, default_height, min_side, max_side;
  int default_players, min_players, max_players;
  const char *default_agents[PLY_MAX_PLAYERS]; /* a seat left out has the first */
  const PlyParamSpec *rules;
  const PlyChoice *causes; /* labels read like "hit a wall" */
  const PlyWatch *watches; /* the first is plotted by default */
  const PlyKey *keys;      /* the scenario keys that `read` takes and `write` gives */
  const char *score_label; /* marked with N_(): what `score` counts; NULL if nothing */
  PlyScoreKind score_kind;
  const PlyEvent *events;          /* may be NULL */
  const PlyGoal *goals;            /* may be NULL */
  PlyEvents hit, miss;             /* where an arena measures the rate of misses; otherwise 0 */
  const PlyEditor *editor;         /* may be NULL: see editor.h */
  const PlyJudge *judge;           /* may be NULL: see judge.h */
  const PlyEvaluation *evaluation; /* may be NULL: see evaluation.h */
  const PlyWire *wire;             /* for bots: see wire.h */
  const PlyFormat *const *formats; /* may be NULL */
  /* A picture that is pasted into another game is taken for this one only if it has one of these
   * marks. NULL takes any that it can read. */
  const char *telling_marks;

  const PlyPracticeSource *practice;  /* may be NULL */
  const PlyBugList *const *bug_lists; /* may be NULL: see bug.h */

  /* The scenario key that scripts the world's draws; NULL in a game that draws nothing. */
  const char *draws_key;
  const char *draws_label;          /* marked with N_() */
  const PlyDrawSyntax *draw_syntax; /* may be NULL */
  /* Whether moves have random results here, beyond any draws. Two games with different seeds are
   * then separate trials, even if they turn out alike. May be NULL. */
  gboolean (*has_random_moves)(const PlyState *state);
  /* Refuses a draw that could never happen in this game. */
  gboolean (*check_draw)(const PlyState *state, PlyDraw draw, GError **error);

  PlyState *(*start)(const PlySetup *setup, PlyRng *rng, GError **error);
  /* Called instead of `start` when a scenario has any of `keys`. */
  PlyState *(*read)(const PlySetup *setup, PlyFields fields, PlyChance *chance, GError **error);
  /* Whole lines, the size included, from which `read` gives a state that plays on the same. */
  void (*write)(const PlyState *state, GString *out);

  /* Fills `moves` in the game's order, and returns how many there are. */
  int (*options)(const PlyState *state, int seat, PlyMove moves[PLY_N_MOVES]);
  gboolean (*is_fatal)(const PlyState *state, int seat, PlyMove move);
  /* The options, or only those that are not fatal: the same, but quicker for playouts. May be NULL.
   */
  PlyMoveSet (*move_set)(const PlyState *state, int seat, gboolean only_safe);
  /* A playout stops after this many ticks, and all who are left share the point. It is for a game
   * in which every random player dies in the end. May be 0. */
  int playout_ticks;
  /* A player given PLY_NO_MOVE stays as it is. With no `chance`, nothing is drawn. The tick is
   * already the new one, the last moves are noted and the events cleared. */
  void (*advance)(PlyState *state, const PlyMove moves[PLY_MAX_PLAYERS], PlyChance *chance);

  /* The board and its pieces, with any aids for watching `seat` (which may be PLY_NO_SEAT). */
  void (*describe)(const PlyState *state, int seat, PlyScene *scene);
  /* The centre of the player's piece after `move`, or where it is now for PLY_NO_MOVE. */
  PlyPoint (*locate)(const PlyState *state, int seat, PlyMove move);
};

PlySetup ply_setup_defaults(const PlyGame *game);
PlySetup ply_setup_of(const PlyState *state);
gboolean ply_setup_validate(const PlySetup *setup, GError **error);

/* Reads "x,y x,y …", or the game's own syntax, as the draws to come after `state`. */
GBytes *ply_draws_parse(const PlyState *state, const char *text, GError **error);

/* Refuses draws that name their ticks, and are not in the order of those. */
gboolean ply_draws_check_order(const PlyGame *game, const PlyDraw *draws, gsize count,
                               GError **error);

/* A zeroed state of `size` bytes with its header filled in. */
gpointer ply_state_alloc(const PlySetup *setup, gsize size);
PlyState *ply_state_start(const PlySetup *setup, guint64 seed, GError **error);
PlyState *ply_state_copy(const PlyState *state);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlyState, g_free)

void ply_state_advance(PlyState *state, const PlyMove moves[PLY_MAX_PLAYERS], PlyChance *chance);
gboolean ply_state_is_over(const PlyState *state);
PlyMoveSet ply_state_safe_moves(const PlyState *state, int seat);
PlyScene *ply_state_describe(const PlyState *state, int seat);

static inline gboolean ply_state_is_playing(const PlyState *state, int seat) {
  return state->players[seat].outcome == PLY_RUNNING;
}

static inline int ply_state_count_playing(const PlyState *state) {
  int count = 0;
  for (int seat = 0; seat < state->n_players; seat++)
    count += ply_state_is_playing(state, seat);
  return count;
}

/* The halves of ply_state_advance(), for a loop that cannot spare a second pass over the seats.
 * Note each seat's move, PLY_NO_MOVE for one that is out, and then play those moves. */
static inline PlyMove ply_state_note_move(PlyState *state, int seat, PlyMove move) {
  state->players[seat].events = 0;
  if (move != PLY_NO_MOVE)
    state->players[seat].last_move = move;
  return move;
}

static inline void ply_state_play_noted(PlyState *state, const PlyMove moves[PLY_MAX_PLAYERS],
                                        PlyChance *chance) {
  state->tick++;
  state->game->advance(state, moves, chance);
}

/* A row of a scene as the game numbers it, and the other way round. */
static inline int ply_state_row(const PlyState *state, int y) {
  return state->game->y_is_up ? state->height - 1 - y : y;
}

static inline int ply_state_rule(const PlyState *state, int rule) {
  return state->rules.values[rule].number;
}

/* For files and JSON: "won". */
const char *ply_outcome_name(PlyOutcome outcome);
/* For people: "Won". */
const char *ply_outcome_headline(PlyOutcome outcome);

/* For people: "Player 2 lost: hit a wall." NULL while the player is still playing. */
char *ply_state_fate(const PlyState *state, int seat);

/* The position in a few sentences, for a screen reader. */
char *ply_state_readout(const PlyState *state);

/* The fates of all who have one, or NULL. */
char *ply_state_fates(const PlyState *state);

/* The score's label and each player's score: "Points: 3 – 5". NULL in a game with no score. */
char *ply_state_scoreline(const PlyState *state);
