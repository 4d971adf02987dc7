/* The maze by uniform-cost search: always go on from the cell that is cheapest to reach. */
#include "plyglass.h"

typedef struct {
  Cell cell;
  int cost;   /* of the path from the walker */
  int parent; /* its place in `nodes` */
  int move;   /* the first of that path */
} Node;

/* First the nodes that have been taken, which stay where they are; then the frontier, in order. */
static Node nodes[MAZE_MAX_CELLS];
static int n_nodes;

/* Of equal costs, the oldest stays in front. */
static void add(Node node) {
  int place = n_nodes++;
  for (; place > 0 && nodes[place - 1].cost > node.cost; place--)
    nodes[place] = nodes[place - 1];
  nodes[place] = node;
}

/* The goal's node, or NULL. A cell costs the same from every side, so the first path that reaches
 * it is the cheapest, and it need not be added again. */
static const Node *search(const Board *maze) {
  static bool reached[MAZE_MAX_SIDE][MAZE_MAX_SIDE];
  memset(reached, 0, sizeof reached);
  Cell walker = maze->body[0];
  reached[walker.y][walker.x] = true;
  n_nodes = 0;
  add((Node){.cell = walker});
  for (int taken = 0; taken < n_nodes; taken++) {
    const Node *node = &nodes[taken];
    if (maze_is_goal(maze, node->cell))
      return node;
    for (int move = UP; move <= LEFT; move++) {
      Cell next = beside(node->cell, move);
      if (!maze_is_free(maze, next) || reached[next.y][next.x])
        continue;
      reached[next.y][next.x] = true;
      add((Node){next, node->cost + maze_cost(maze, next), taken, taken ? node->move : move});
    }
  }
  return NULL;
}

static void draw(const Node *goal) {
  static Cell path[MAZE_MAX_CELLS];
  int length = 0;
  for (const Node *node = goal; node != nodes; node = &nodes[node->parent])
    path[length++] = node->cell;
  path[length++] = nodes[0].cell;
  printf(",\"draw\":[{\"layer\":\"Path\",\"role\":\"chosen\",\"path\":");
  print_cells(path, length);
  for (const Node *node = &nodes[1]; node < &nodes[n_nodes]; node++)
    printf("},{\"layer\":\"Cost so far\",\"label\":\"%d\",\"at\":[%d,%d]", node->cost, node->cell.x,
           node->cell.y);
  printf("}]");
}

static void decide(const Board *maze) {
  const Node *goal = search(maze);
  if (goal) {
    print_move(goal->move);
    printf(",\"note\":\"The cheapest path to a goal costs %d.\"", goal->cost);
    if (maze->is_watched)
      draw(goal);
  } else {
    print_move(maze->n_safe ? maze->safe[0] : maze->options[0]);
    printf(",\"note\":\"No path leads to a goal.\"");
  }
  end_reply();
}

int main(void) {
  static Board maze;
  for (const char *request; (request = read_request());) {
    read_board(request, &maze);
    decide(&maze);
  }
}
