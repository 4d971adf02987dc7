/* What the files of Tron's judge share. One player is judged. Its rivals act as one, and see its
 * move before they choose theirs; it is saved if none of them outlives it. */
#pragma once

#include "games/grid/longest-path.h"
#include "games/tron/bitboard.h"
#include "games/tron/rules.h"

extern const PlyJudge ply_tron_judge;

/* The heads, by seat; PLY_NO_CELL for a player that is out. */
typedef struct {
  int cells[PLY_GRID_MAX_PLAYERS];
} PlyHeads;

typedef struct {
  PlyLongestPath *paths;
  int seat;
  PlyHeads heads;
  int *mine, *theirs; /* by cell: distances, as last measured */
  GByteArray *path;   /* how the player lasts long enough, after a bound has said that it does */
  /* The same board as bits, unless it is too large; `bits` is then NULL. */
  int *bits; /* by cell */
  PlyBits free;
  PlyBitboard board; /* whoever uses it sets its free cells */
} PlyRace;

PlyRace *ply_race_new(const PlyGrid *grid, int seat, PlyEffort *effort);
void ply_race_free(PlyRace *race);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlyRace, ply_race_free)

/* Everyone's move in one tick, by seat. */
typedef struct {
  guint8 moves[PLY_GRID_MAX_PLAYERS];
} PlyRound;

#define PLY_MAX_REPLIES 64
/* A race over one block of bits costs about as much as this many cells of a flood. */
#define PLY_NODES_PER_RACE 20

/* The rounds in which the player makes `move`. Returns how many. */
int ply_race_list_replies(const PlyRace *race, PlyMove move, PlyRound rounds[PLY_MAX_REPLIES]);

/* PLY_UNKNOWN if the game goes on. To take it back, give the heads as they were before. */
PlyProspect ply_race_play(PlyRace *race, PlyRound round);
void ply_race_take_back(PlyRace *race, PlyHeads before);

/* The cells of the rivals that are in. Returns how many. */
int ply_race_list_rivals(const PlyRace *race, int cells[PLY_GRID_MAX_PLAYERS]);

/* Who reaches which cells first. */
typedef struct {
  int mine, theirs;
  int front;          /* the cells that both sides reach at about the same time */
  gboolean is_shared; /* whether there is any cell that both can reach */
} PlySurvey;

PlySurvey ply_race_survey(PlyRace *race);

/* The same more slowly, which also fills in the distances. */
PlySurvey ply_race_measure(PlyRace *race);

/* What bounds alone can prove of the position just surveyed, in about `nodes` at most. */
PlyProspect ply_race_bound(PlyRace *race, PlySurvey survey, guint64 nodes);

/* Whether the player at `head` can outlast all `enemies` by `lead` ticks, whatever they do. */
gboolean ply_race_can_wall_off(PlyRace *race, int head, const int *enemies, int n_enemies,
                               int lead);

/* Sets `path` to a wall, and then `length` moves of the last fill. */
void ply_race_keep_path(PlyRace *race, const guint8 *wall, int wall_length, int length);

/* A proof-number search of one move, which can be taken up again. */
typedef struct PlyProof PlyProof;

PlyProof *ply_proof_new(PlyRace *race, PlyMove move);
void ply_proof_free(PlyProof *proof);

/* Works for about `nodes`. FALSE once more work would add nothing. */
gboolean ply_proof_advance(PlyProof *proof, guint64 nodes);
PlyProspect ply_proof_get_prospect(const PlyProof *proof);

/* For a move that saves: the rivals' most stubborn replies, and then how each side fills its room.
 */
void ply_proof_get_line(PlyProof *proof, PlyLine *line);

void ply_tron_diagnose(const PlyMistake *mistake, PlyDiagnosis *diagnosis);
