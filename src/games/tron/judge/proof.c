/* Proof-number search. A node's proof number is the work that it would still take to prove it
 * saved, and its disproof number the work to prove it lost; the search always goes where the root
 * can be settled most cheaply. */
#include "games/tron/judge/judge.h"

#include <math.h>

#define NEVER G_MAXUINT32
/* A leaf that was too hard to settle is tried again with more nodes, until it costs this. */
#define HOPELESS (1U << 28)
#define FIRST_TRY_NODES 10000
#define NODES_PER_WORK 100
#define MAX_TREE 2000000

/* Levels alternate: a move of the player's, then the position after the rivals' reply. */
typedef struct {
  guint32 proof_number, disproof_number;
  guint32 first_child;
  guint8 n_children;
  guint8 is_apart;
  PlyJointMove joint;
} Node;
G_STATIC_ASSERT(PLY_MAX_REPLIES <= G_MAXUINT8 && MAX_TREE + PLY_MAX_REPLIES < NEVER);
G_STATIC_ASSERT(HOPELESS < NEVER);

struct PlyProof {
  PlyJudgeBoard *board;
  GArray *nodes;
};

static Node *node_at(const PlyProof *proof, guint32 index) {
  return &g_array_index(proof->nodes, Node, index);
}

static void settle(Node *node, PlyProspect prospect) {
  node->proof_number = prospect == PLY_SAVES ? 0 : NEVER;
  node->disproof_number = prospect == PLY_SAVES ? NEVER : 0;
}

static gboolean is_settled(const Node *node) {
  return node->proof_number == 0 || node->disproof_number == 0;
}

/* A proof is long where the front is wide, and longer for the side with less ground. */
static void guess_numbers(Node *node, PlyVoronoiSummary voronoi) {
  double lead = (voronoi.mine - voronoi.theirs) / (voronoi.mine + voronoi.theirs + 4.0);
  double size = 4 + voronoi.front + (voronoi.mine + voronoi.theirs) / 16.0;
  node->proof_number = (guint32)(1 + size * exp(-lead * (lead < 0 ? 9 : 3)));
  node->disproof_number = (guint32)(1 + size * exp(lead * (lead > 0 ? 9 : 3)));
}

static void evaluate(PlyJudgeBoard *board, Node *node, guint64 nodes) {
  PlyVoronoiSummary voronoi = ply_judge_board_voronoi(board);
  PlyProspect prospect = ply_judge_board_bound(board, voronoi, nodes);
  node->is_apart = !voronoi.is_shared;
  if (prospect != PLY_UNKNOWN)
    settle(node, prospect);
  else if (node->is_apart)
    node->proof_number = node->disproof_number = (guint32)MIN(4 * nodes / NODES_PER_WORK, HOPELESS);
  else
    guess_numbers(node, voronoi);
}

static void add_child(PlyProof *proof, guint32 parent, Node child) {
  if (node_at(proof, parent)->n_children++ == 0)
    node_at(proof, parent)->first_child = proof->nodes->len;
  g_array_append_val(proof->nodes, child);
}

static void expand_move(PlyProof *proof, guint32 index) {
  PlyJudgeBoard *board = proof->board;
  PlyJointMove replies[PLY_MAX_REPLIES];
  PlyHeads before = board->heads;
  int count =
      ply_judge_board_list_replies(board, node_at(proof, index)->joint.moves[board->seat], replies);
  for (int i = 0; i < count; i++) {
    Node child = {.joint = replies[i]};
    PlyProspect ending = ply_judge_board_play(board, replies[i]);
    if (ending != PLY_UNKNOWN)
      settle(&child, ending);
    else
      evaluate(board, &child, FIRST_TRY_NODES);
    ply_judge_board_undo(board, before);
    add_child(proof, index, child);
    if (child.disproof_number == 0)
      return;
  }
}

/* The player has a way on: without one it would share no cell, and have been settled. */
static void expand_position(PlyProof *proof, guint32 index) {
  const PlyJudgeBoard *board = proof->board;
  int head = board->heads.cells[board->seat];
  Node child = {.proof_number = node_at(proof, index)->proof_number,
                .disproof_number = 1 + node_at(proof, index)->disproof_number / 2};
  for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++) {
    child.joint.moves[board->seat] = move;
    if (!board->paths->blocked[head + board->paths->offsets[move]])
      add_child(proof, index, child);
  }
}

static guint32 add_numbers(guint32 a, guint32 b) {
  return a == NEVER || b == NEVER ? NEVER : (guint32)MIN((guint64)a + b, NEVER - 1);
}

/* One child is enough for the side that chooses here, and the other side must deal with them all.
 * Returns the child that is cheapest for the chooser. */
static guint32 update_numbers(PlyProof *proof, guint32 index, gboolean player_chooses) {
  Node *node = node_at(proof, index);
  guint32 best = node->first_child, least = NEVER, total = 0;
  for (guint32 i = node->first_child; i < node->first_child + node->n_children; i++) {
    const Node *child = node_at(proof, i);
    guint32 own = player_chooses ? child->proof_number : child->disproof_number;
    total = add_numbers(total, player_chooses ? child->disproof_number : child->proof_number);
    if (own < least) {
      least = own;
      best = i;
    }
  }
  node->proof_number = player_chooses ? least : total;
  node->disproof_number = player_chooses ? total : least;
  return best;
}

/* Goes down to the most promising leaf, works on it, and brings the news back up. */
static void develop(PlyProof *proof, guint32 index, gboolean is_position) {
  PlyJudgeBoard *board = proof->board;
  PlyHeads before = board->heads;
  Node *node = node_at(proof, index);
  if (is_position)
    ply_judge_board_play(board, node->joint);
  if (node->is_apart) {
    evaluate(board, node, (guint64)node->proof_number * NODES_PER_WORK);
  } else {
    if (node->n_children > 0)
      develop(proof, update_numbers(proof, index, is_position), !is_position);
    else
      (is_position ? expand_position : expand_move)(proof, index);
    update_numbers(proof, index, is_position);
  }
  if (is_position)
    ply_judge_board_undo(board, before);
}

PlyProof *ply_proof_new(PlyJudgeBoard *board, PlyMove move) {
  PlyProof *proof = g_new(PlyProof, 1);
  Node root = {.proof_number = 1, .disproof_number = 1};
  root.joint.moves[board->seat] = move;
  *proof = (PlyProof){board, g_array_new(FALSE, FALSE, sizeof(Node))};
  g_array_append_val(proof->nodes, root);
  return proof;
}

void ply_proof_free(PlyProof *proof) {
  g_array_unref(proof->nodes);
  g_free(proof);
}

gboolean ply_proof_advance(PlyProof *proof, guint64 nodes) {
  const PlyEffort *effort = proof->board->paths->effort;
  guint64 limit = effort->spent + nodes;
  while (!is_settled(node_at(proof, 0)) && !ply_effort_is_over(effort) &&
         proof->nodes->len < MAX_TREE) {
    if (effort->spent >= limit)
      return TRUE;
    develop(proof, 0, FALSE);
  }
  return FALSE;
}

PlyProspect ply_proof_get_prospect(const PlyProof *proof) {
  const Node *root = node_at(proof, 0);
  if (!is_settled(root))
    return PLY_UNKNOWN;
  return root->proof_number == 0 ? PLY_SAVES : PLY_LOSES;
}

/* The reply that was worked on last held out the longest. */
static guint32 find_hardest_reply(const PlyProof *proof, const Node *move) {
  guint32 best = move->first_child;
  for (guint32 i = best + 1; i < move->first_child + move->n_children; i++)
    if (node_at(proof, i)->first_child > node_at(proof, best)->first_child)
      best = i;
  return best;
}

static void add_path(PlyJudgeBoard *board, int seat, const guint8 *moves, int length,
                     PlyLine *line) {
  for (int i = 0, cell = board->heads.cells[seat]; i < length; i++) {
    cell += board->paths->offsets[moves[i]];
    board->paths->blocked[cell] = TRUE;
    ply_line_add(line, seat, moves[i]);
  }
}

static void add_fills(PlyJudgeBoard *board, PlyLine *line) {
  PlyLongestPath *paths = board->paths;
  PlyVoronoiSummary voronoi = ply_judge_board_voronoi(board);
  /* The same tries as settled it, so that it is settled again. */
  for (guint64 nodes = FIRST_TRY_NODES; ply_judge_board_bound(board, voronoi, nodes) != PLY_SAVES &&
                                        !ply_effort_is_over(paths->effort);)
    nodes *= 4;
  add_path(board, board->seat, board->path->data, (int)board->path->len, line);
  for (int seat = 0; seat < PLY_GRID_MAX_PLAYERS; seat++)
    if (seat != board->seat && board->heads.cells[seat] != PLY_NO_CELL)
      add_path(board, seat, paths->path,
               ply_longest_path_fill(paths, board->heads.cells[seat], 0, G_MAXINT, G_MAXUINT32),
               line);
}

void ply_proof_get_line(PlyProof *proof, PlyLine *line) {
  PlyJudgeBoard *board = proof->board;
  PlyLongestPath *paths = board->paths;
  PlyHeads heads = board->heads;
  PlyEffort *effort = paths->effort;
  PlyEffort again = {0, 2 * effort->spent + G_MAXINT32 / 64, effort->cancellable};
  g_autofree guint8 *blocked = g_memdup2(paths->blocked, paths->n_cells);
  PlyBits free = board->free;
  paths->effort = &again;
  for (guint32 move = 0;;) {
    guint32 reply = find_hardest_reply(proof, node_at(proof, move));
    const Node *position = node_at(proof, reply);
    for (int seat = 0; seat < PLY_GRID_MAX_PLAYERS; seat++)
      if (position->joint.moves[seat] != PLY_NO_MOVE)
        ply_line_add(line, seat, position->joint.moves[seat]);
    if (ply_judge_board_play(board, position->joint) != PLY_UNKNOWN)
      break;
    if (position->n_children == 0) {
      add_fills(board, line);
      break;
    }
    move = update_numbers(proof, reply, TRUE);
  }
  memcpy(paths->blocked, blocked, paths->n_cells);
  paths->effort = effort;
  board->free = free;
  board->heads = heads;
}
