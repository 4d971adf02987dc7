/* What the files of Tron's judge share. One player is judged. Its rivals act as one, and see its
 * move before they choose theirs; it is saved if none of them outlives it. */
#pragma once

#include "games/grid/longest-path.h"
#include "games/tron/bitboard.h"
#include "games/tron/rules.h"

extern const PlyJudge ply_tron_judge;

/* A position that can be played and undone. */
typedef struct {
  PlyLongestPath *paths;
  int seat;
  PlyHeads heads;     /* by seat */
  int *mine, *theirs; /* by cell: distances, as last measured */
  GByteArray *path;   /* how the player lasts long enough, after a bound has said that it does */
  /* The same board as bits, unless it is too large; `bits` is then NULL. */
  int *bits; /* by cell */
  PlyBits free;
  PlyBitboard bitboard; /* whoever uses it sets its free cells */
} PlyJudgeBoard;

PlyJudgeBoard *ply_judge_board_new(const PlyGrid *grid, int seat, PlyEffort *effort);
void ply_judge_board_free(PlyJudgeBoard *board);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlyJudgeBoard, ply_judge_board_free)

/* Everyone's move in one tick, by seat. */
typedef struct {
  guint8 moves[PLY_GRID_MAX_PLAYERS];
} PlyJointMove;

/* Each rival has four moves. */
#define PLY_MAX_REPLIES (1 << 2 * (PLY_GRID_MAX_PLAYERS - 1))
/* A Voronoi search over one block of bits costs about as much as this many cells of a queue. */
#define PLY_NODES_PER_BLOCK 20

/* The joint moves in which the player makes `move`. Returns how many. */
int ply_judge_board_list_replies(const PlyJudgeBoard *board, PlyMove move,
                                 PlyJointMove replies[PLY_MAX_REPLIES]);

/* PLY_UNKNOWN if the game goes on. To undo it, give the heads as they were before. */
PlyProspect ply_judge_board_play(PlyJudgeBoard *board, PlyJointMove joint);
void ply_judge_board_undo(PlyJudgeBoard *board, PlyHeads before);

/* The cells of the rivals that are in. Returns how many. */
int ply_judge_board_list_rivals(const PlyJudgeBoard *board, int cells[PLY_GRID_MAX_PLAYERS]);

/* Who reaches which cells first. */
typedef struct {
  int mine, theirs;
  int front;          /* the cells that both sides reach at about the same time */
  gboolean is_shared; /* whether there is any cell that both can reach */
} PlyVoronoiSummary;

PlyVoronoiSummary ply_judge_board_voronoi(PlyJudgeBoard *board);

/* The same more slowly, which also fills in the distances. */
PlyVoronoiSummary ply_judge_board_distances(PlyJudgeBoard *board);

/* What bounds alone can prove of the position that gave `voronoi`, in about `nodes` at most. */
PlyProspect ply_judge_board_bound(PlyJudgeBoard *board, PlyVoronoiSummary voronoi, guint64 nodes);

/* Whether the player at `head` can outlast all `enemies` by `lead` ticks, whatever they do. */
gboolean ply_judge_board_can_separate(PlyJudgeBoard *board, int head, const int *enemies,
                                      int n_enemies, int lead);

/* Sets `path` to `start`, and then `length` moves of the last fill. */
void ply_judge_board_keep_path(PlyJudgeBoard *board, const guint8 *start, int start_length,
                               int length);

/* A proof-number search of one move, which can be taken up again. */
typedef struct PlyProof PlyProof;

PlyProof *ply_proof_new(PlyJudgeBoard *board, PlyMove move);
void ply_proof_free(PlyProof *proof);

/* Works for about `nodes`. FALSE once more work would add nothing. */
gboolean ply_proof_advance(PlyProof *proof, guint64 nodes);
PlyProspect ply_proof_get_prospect(const PlyProof *proof);

/* For a move that saves: the rivals' hardest replies, and then how each side fills its room. */
void ply_proof_get_line(PlyProof *proof, PlyLine *line);

void ply_tron_estimate(const PlyState *state, PlyEffort *effort, PlyEstimates *estimates);
void ply_tron_diagnose(const PlyMistake *mistake, PlyDiagnosis *diagnosis);
