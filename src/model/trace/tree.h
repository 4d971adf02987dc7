/* A search tree, packed: 16 bytes a node, each after its parent. Node 0 is the root. */
#pragma once

#include "model/game.h"
#include "model/trace/problem.h"

#define PLY_NO_NODE G_MAXUINT32
#define PLY_MAX_NODE_VALUES 8
#define PLY_MAX_NODE_SIDE (1 << 9)

typedef enum {
  PLY_NODE_FATAL = 1 << 0,    /* the move collides */
  PLY_NODE_PRIZE = 1 << 1,    /* it takes a prize */
  PLY_NODE_BEST = 1 << 2,     /* it lies on the line that was chosen */
  PLY_NODE_DEAD_END = 1 << 3, /* no line through it counts */
  PLY_NODE_PRUNED = 1 << 4,   /* it was cut off unsearched */
  PLY_NODE_UPPER = 1 << 5,    /* its true score is at most `score` */
  PLY_NODE_LOWER = 1 << 6,    /* its true score is at least `score` */
  PLY_NODE_PLACED = 1 << 7,   /* x,y is the cell that it reaches */
} PlyNodeFlags;

typedef struct {
  guint32 parent;
  float own;          /* what the node scored by itself when it was made, or NAN */
  float score;        /* after scores have risen from below, or NAN */
  guint x : 9, y : 9; /* below PLY_MAX_NODE_SIDE */
  guint move : 3;     /* PlyMove */
  guint seat : 3;     /* whose move it is */
  guint flags : 8;    /* PlyNodeFlags */
} PlyNode;

G_STATIC_ASSERT(sizeof(PlyNode) == 16);
G_STATIC_ASSERT(PLY_NO_MOVE < 1 << 3 && PLY_MAX_PLAYERS <= 1 << 3 && PLY_NODE_PLACED <= G_MAXUINT8);

/* One named value, such as "visits". It costs four bytes a node, in a tree that has it. */
typedef struct {
  char *name;
  GArray *numbers; /* float, by node: NAN where there is none, as past its end */
} PlyValueColumn;

/* How a node gets its score from below. */
typedef enum {
  PLY_BACKUP_BEST, /* the highest where the tree's seat moves, and the lowest where another does */
  PLY_BACKUP_CHANCE, /* the same, but the mean where another moves */
  /* The mean result of its playouts, for the seat whose move leads to it: its value "wins" over its
   * "visits". While a result is on its way up, the nodes that it has reached hold it as "reward".
   */
  PLY_BACKUP_PLAYOUTS,
  PLY_BACKUP_MAX, /* the highest, whoever moves */
} PlyBackup;

typedef struct {
  GArray *nodes;     /* PlyNode */
  GHashTable *notes; /* node → a few words, for the few nodes that have any */
  int seat;          /* whose tree it is */
  PlyBackup backup;
  gboolean is_backup_known; /* its agent has declared it, so the tree can be audited */
  GArray *problems;         /* PlyProblem, by node: what the audit has found */
  const char *advice;       /* a translated sentence on what may lie behind those, or NULL */
  const char *rule;         /* one translated sentence on how a node gets its score, or NULL */
  gboolean is_map;  /* its nodes are cells of a board that stands still, not positions to come */
  guint64 searched; /* the nodes that its agent counted, or 0 */
  int n_rows_up;    /* the height of a board whose y is up, or else 0 */
  int n_columns;
  PlyValueColumn columns[PLY_MAX_NODE_VALUES];
} PlyTree;

PlyTree *ply_tree_new(int seat);
void ply_tree_free(PlyTree *tree);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlyTree, ply_tree_free)

static inline guint32 ply_tree_size(const PlyTree *tree) {
  return tree->nodes->len;
}

/* A few lines picked from a much larger search, so its shape says nothing of where the work went.
 */
static inline gboolean ply_tree_is_excerpt(const PlyTree *tree) {
  return ply_tree_size(tree) < 10000 && tree->searched > 4 * (guint64)ply_tree_size(tree);
}

/* A node's y as the game numbers it. */
static inline int ply_tree_row(const PlyTree *tree, int y) {
  return tree->n_rows_up > 0 ? tree->n_rows_up - 1 - y : y;
}

static inline PlyNode *ply_tree_node(const PlyTree *tree, guint32 node) {
  return &g_array_index(tree->nodes, PlyNode, node);
}

const char *ply_tree_note(const PlyTree *tree, guint32 node);

/* The first problem at `node` or at a later one, or NULL. */
const PlyProblem *ply_tree_problem_from(const PlyTree *tree, guint32 node);

static inline gboolean ply_tree_has_problem(const PlyTree *tree, guint32 node) {
  const PlyProblem *problem = ply_tree_problem_from(tree, node);
  return problem != NULL && problem->node == node;
}

/* The next or previous node that has one, going round, in a tree that has some. `from` may be
 * PLY_NO_NODE. */
guint32 ply_tree_next_problem(const PlyTree *tree, guint32 from, gboolean forwards);

/* -1 if there is none. Letter case does not matter, and "α" is "alpha". */
int ply_tree_find_column(const PlyTree *tree, const char *name);
float ply_tree_value(const PlyTree *tree, guint32 node, int column);
/* Returns the column, which it adds if need be; or -1 if there is no room for another. */
int ply_tree_set_value(PlyTree *tree, guint32 node, const char *name, float value);

/* A value's name as it is typed, "alpha", and as it is shown, "α". */
const char *ply_value_name(const char *name);
const char *ply_value_symbol(const char *name);

/* The guint32 nodes from the root's child down to `node`. */
GArray *ply_tree_path(const PlyTree *tree, guint32 node);

/* The node that these PlyMoves lead to from the root, or PLY_NO_NODE. */
guint32 ply_tree_follow(const PlyTree *tree, const guint8 *moves, guint count);

/* The number that a node's float was meant to be, so that 0.1 equals 0.1 in a condition. */
double ply_tree_widen(float number);

/* The board at `node`, with nothing new drawn by the world. `root` is the board at the root. */
PlyState *ply_tree_future(const PlyTree *tree, guint32 node, const PlyState *root);
