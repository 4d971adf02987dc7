/* Proof-number search. Each node holds the work that it would still take to prove it saved, and to
 * prove it lost; the search always goes where the root can be settled most cheaply. */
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
  guint32 to_save, to_lose;
  guint32 first_child;
  guint8 n_children;
  guint8 is_apart;
  PlyRound round;
} Node;

struct PlyProof {
  PlyRace *race;
  GArray *nodes;
};

static Node *node_at(const PlyProof *proof, guint32 index) {
  return &g_array_index(proof->nodes, Node, index);
}

static void settle(Node *node, PlyProspect prospect) {
  node->to_save = prospect == PLY_SAVES ? 0 : NEVER;
  node->to_lose = prospect == PLY_SAVES ? NEVER : 0;
}

static gboolean is_settled(const Node *node) {
  return node->to_save == 0 || node->to_lose == 0;
}

/* A proof is long where the front is wide, and longer for the side with less ground. */
static void guess_work(Node *node, PlySurvey survey) {
  double lead = (survey.mine - survey.theirs) / (survey.mine + survey.theirs + 4.0);
  double size = 4 + survey.front + (survey.mine + survey.theirs) / 16.0;
  node->to_save = (guint32)(1 + size * exp(-lead * (lead < 0 ? 9 : 3)));
  node->to_lose = (guint32)(1 + size * exp(lead * (lead > 0 ? 9 : 3)));
}

static void evaluate(PlyRace *race, Node *node, guint64 nodes) {
  PlySurvey survey = ply_race_survey(race);
  PlyProspect prospect = ply_race_bound(race, survey, nodes);
  node->is_apart = !survey.is_shared;
  if (prospect != PLY_UNKNOWN)
    settle(node, prospect);
  else if (node->is_apart)
    node->to_save = node->to_lose = (guint32)MIN(4 * nodes / NODES_PER_WORK, HOPELESS);
  else
    guess_work(node, survey);
}

static void add_child(PlyProof *proof, guint32 parent, Node child) {
  if (node_at(proof, parent)->n_children++ == 0)
    node_at(proof, parent)->first_child = proof->nodes->len;
  g_array_append_val(proof->nodes, child);
}

static void expand_move(PlyProof *proof, guint32 index) {
  PlyRace *race = proof->race;
  PlyRound rounds[PLY_MAX_REPLIES];
  PlyHeads before = race->heads;
  int count = ply_race_list_replies(race, node_at(proof, index)->round.moves[race->seat], rounds);
  for (int i = 0; i < count; i++) {
    Node child = {.round = rounds[i]};
    PlyProspect ending = ply_race_play(race, rounds[i]);
    if (ending != PLY_UNKNOWN)
      settle(&child, ending);
    else
      evaluate(race, &child, FIRST_TRY_NODES);
    ply_race_take_back(race, before);
    add_child(proof, index, child);
    if (child.to_lose == 0)
      return;
  }
}

/* The player has a way on: without one it would share no cell, and have been settled. */
static void expand_position(PlyProof *proof, guint32 index) {
  const PlyRace *race = proof->race;
  int head = race->heads.cells[race->seat];
  Node child = {.to_save = node_at(proof, index)->to_save,
                .to_lose = 1 + node_at(proof, index)->to_lose / 2};
  for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++) {
    child.round.moves[race->seat] = move;
    if (!race->paths->blocked[head + race->paths->offsets[move]])
      add_child(proof, index, child);
  }
}

static guint32 add_work(guint32 a, guint32 b) {
  return a == NEVER || b == NEVER ? NEVER : (guint32)MIN((guint64)a + b, NEVER - 1);
}

/* One child is enough for the side that chooses here, and the other side must deal with them all.
 * Returns the child that is cheapest for the chooser. */
static guint32 gather(PlyProof *proof, guint32 index, gboolean player_chooses) {
  Node *node = node_at(proof, index);
  guint32 best = node->first_child, least = NEVER, total = 0;
  for (guint32 i = node->first_child; i < node->first_child + node->n_children; i++) {
    const Node *child = node_at(proof, i);
    guint32 own = player_chooses ? child->to_save : child->to_lose;
    total = add_work(total, player_chooses ? child->to_lose : child->to_save);
    if (own < least) {
      least = own;
      best = i;
    }
  }
  node->to_save = player_chooses ? least : total;
  node->to_lose = player_chooses ? total : least;
  return best;
}

/* Goes down to the most promising leaf, works on it, and brings the news back up. */
static void develop(PlyProof *proof, guint32 index, gboolean is_position) {
  PlyRace *race = proof->race;
  PlyHeads before = race->heads;
  Node *node = node_at(proof, index);
  if (is_position)
    ply_race_play(race, node->round);
  if (node->is_apart) {
    evaluate(race, node, (guint64)node->to_save * NODES_PER_WORK);
  } else {
    if (node->n_children > 0)
      develop(proof, gather(proof, index, is_position), !is_position);
    else
      (is_position ? expand_position : expand_move)(proof, index);
    gather(proof, index, is_position);
  }
  if (is_position)
    ply_race_take_back(race, before);
}

PlyProof *ply_proof_new(PlyRace *race, PlyMove move) {
  PlyProof *proof = g_new(PlyProof, 1);
  Node root = {.to_save = 1, .to_lose = 1};
  root.round.moves[race->seat] = move;
  *proof = (PlyProof){race, g_array_new(FALSE, FALSE, sizeof(Node))};
  g_array_append_val(proof->nodes, root);
  return proof;
}

void ply_proof_free(PlyProof *proof) {
  g_array_unref(proof->nodes);
  g_free(proof);
}

gboolean ply_proof_advance(PlyProof *proof, guint64 nodes) {
  const PlyEffort *effort = proof->race->paths->effort;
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
  return root->to_save == 0 ? PLY_SAVES : PLY_LOSES;
}

/* The reply that was worked on last held out the longest. */
static guint32 find_stubborn_reply(const PlyProof *proof, const Node *move) {
  guint32 best = move->first_child;
  for (guint32 i = best + 1; i < move->first_child + move->n_children; i++)
    if (node_at(proof, i)->first_child > node_at(proof, best)->first_child)
      best = i;
  return best;
}

static void add_path(PlyRace *race, int seat, const guint8 *moves, int length, PlyLine *line) {
  for (int i = 0, cell = race->heads.cells[seat]; i < length; i++) {
    cell += race->paths->offsets[moves[i]];
    race->paths->blocked[cell] = TRUE;
    ply_line_add(line, seat, moves[i]);
  }
}

static void add_fills(PlyRace *race, PlyLine *line) {
  PlyLongestPath *paths = race->paths;
  PlySurvey survey = ply_race_survey(race);
  /* The same tries as settled it, so that it is settled again. */
  for (guint64 nodes = FIRST_TRY_NODES;
       ply_race_bound(race, survey, nodes) != PLY_SAVES && !ply_effort_is_over(paths->effort);)
    nodes *= 4;
  add_path(race, race->seat, race->path->data, (int)race->path->len, line);
  for (int seat = 0; seat < PLY_GRID_MAX_PLAYERS; seat++)
    if (seat != race->seat && race->heads.cells[seat] != PLY_NO_CELL)
      add_path(race, seat, paths->path,
               ply_longest_path_fill(paths, race->heads.cells[seat], 0, G_MAXINT, G_MAXUINT32),
               line);
}

void ply_proof_get_line(PlyProof *proof, PlyLine *line) {
  PlyRace *race = proof->race;
  PlyLongestPath *paths = race->paths;
  PlyHeads heads = race->heads;
  PlyEffort *effort = paths->effort;
  PlyEffort again = {0, 2 * effort->spent + G_MAXINT32 / 64, effort->cancellable};
  g_autofree guint8 *blocked = g_memdup2(paths->blocked, paths->n_cells);
  PlyBits free = race->free;
  paths->effort = &again;
  for (guint32 move = 0;;) {
    guint32 reply = find_stubborn_reply(proof, node_at(proof, move));
    const Node *position = node_at(proof, reply);
    for (int seat = 0; seat < PLY_GRID_MAX_PLAYERS; seat++)
      if (position->round.moves[seat] != PLY_NO_MOVE)
        ply_line_add(line, seat, position->round.moves[seat]);
    if (ply_race_play(race, position->round) != PLY_UNKNOWN)
      break;
    if (position->n_children == 0) {
      add_fills(race, line);
      break;
    }
    move = gather(proof, reply, TRUE);
  }
  memcpy(paths->blocked, blocked, paths->n_cells);
  paths->effort = effort;
  race->free = free;
  race->heads = heads;
}
