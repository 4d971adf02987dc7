/* All that a C bot needs to read Plyglass's requests. A reply is printed as one line, and then
 * flushed. Print anything else to stderr, which goes to the tick's log. */
#pragma once

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_SIDE 256
#define MAX_CELLS (MAX_SIDE * MAX_SIDE)

typedef struct {
  int x, y;
} Cell;

enum { UP, RIGHT, DOWN, LEFT };

static inline const char *move_name(int move) {
  return (const char *[]){"up", "right", "down", "left"}[move];
}

static inline Cell beside(Cell cell, int move) {
  return (Cell){cell.x + (move == RIGHT) - (move == LEFT), cell.y + (move == DOWN) - (move == UP)};
}

/* The next request, or NULL when the input closes. */
static inline const char *read_request(void) {
  static char line[16 * MAX_CELLS];
  return fgets(line, sizeof line, stdin);
}

/* Just after the next `"key":`. Requests have no spaces, and no key inside a string. */
static inline const char *find(const char *json, const char *key) {
  char pattern[40];
  snprintf(pattern, sizeof pattern, "\"%s\":", key);
  const char *found = strstr(json, pattern);
  if (!found) {
    fprintf(stderr, "The request has no %s. Is this bot for another game?\n", key);
    exit(1);
  }
  return found + strlen(pattern);
}

static inline int get_number(const char *json, const char *key) {
  return (int)strtol(find(json, key), NULL, 10);
}

/* Reads `[x,y]`, and returns what follows it. */
static inline const char *read_cell(const char *json, Cell *cell) {
  char *end;
  cell->x = (int)strtol(json + 1, &end, 10);
  cell->y = (int)strtol(end + 1, &end, 10);
  return end + 1;
}

static inline Cell get_pair(const char *json, const char *key) {
  Cell pair;
  read_cell(find(json, key), &pair);
  return pair;
}

/* Reads "options" or "safe", and returns how many moves it lists. */
static inline int get_moves(const char *json, const char *key, int moves[4]) {
  int count = 0;
  for (const char *at = find(json, key); *at != ']'; at++)
    for (int move = UP; move <= LEFT; move++)
      if (*at == '"' && at[1] == move_name(move)[0])
        moves[count++] = move;
  return count;
}

/* Tron, Snake or the maze, where the walker is `body[0]`. */
typedef struct {
  int width, height;
  const char *rows;
  Cell body[MAX_CELLS]; /* ours, head first */
  int length;
  int options[4], n_options; /* straight, left turn, right turn */
  int safe[4], n_safe;       /* the options that are not fatal at once */
  int seed;
  bool is_watched; /* whether drawings will be seen */
  char ground;     /* in the maze, what the walker stands on */
} Board;

static inline void read_board(const char *json, Board *board) {
  board->width = get_number(json, "width");
  board->height = get_number(json, "height");
  board->rows = find(json, "board") + 2;
  board->n_options = get_moves(json, "options", board->options);
  board->n_safe = get_moves(find(json, "options"), "safe", board->safe);
  board->seed = get_number(json, "seed");
  board->is_watched = *find(json, "draw") == 't';
  board->ground = strstr(json, "\"ground\":") ? find(json, "ground")[1] : '.';
  const char *at = json;
  for (int player = get_number(json, "you"); player > 0; player--)
    at = find(at, "body");
  for (board->length = 0; *at != ']'; board->length++)
    at = read_cell(at + 1, &board->body[board->length]);
}

/* The cell as a scenario draws it; beyond the edge, a wall. */
static inline char look(const Board *board, Cell cell) {
  if (cell.x < 0 || cell.y < 0 || cell.x >= board->width || cell.y >= board->height)
    return '#';
  return board->rows[cell.y * (board->width + 3) + cell.x];
}

#define MAZE_MAX_SIDE 512
#define MAZE_MAX_CELLS (MAZE_MAX_SIDE * MAZE_MAX_SIDE)

static inline bool maze_is_goal(const Board *maze, Cell cell) {
  return look(maze, cell) == '*';
}

static inline bool maze_is_pit(const Board *maze, Cell cell) {
  return look(maze, cell) == '!';
}

static inline bool maze_is_free(const Board *maze, Cell cell) {
  return look(maze, cell) != '#' && !maze_is_pit(maze, cell);
}

/* What it costs to enter the cell or, if it is a wall, to walk into it. */
static inline int maze_cost(const Board *maze, Cell cell) {
  int mark = look(maze, cell) == '1' ? maze->ground : look(maze, cell);
  return mark >= '2' && mark <= '9' ? mark - '0' : 1;
}

/* One of the moves at random, yet the same whenever this position is asked again. */
static inline int pick(const Board *board, const int *moves, int count) {
  return moves[(long long)board->seed * count >> 31];
}

/* Begins a reply that has no scores. */
static inline void print_move(int move) {
  printf("{\"move\":\"%s\"", move_name(move));
}

/* Begins a reply: `{"move":…,"scores":{…}`, with a score for each safe move. */
static inline void print_choice(const Board *board, int move, const double scores[4]) {
  print_move(move);
  printf(",\"scores\":{");
  for (int i = 0; i < board->n_safe; i++)
    printf("%s\"%s\":%g", i ? "," : "", move_name(board->safe[i]), scores[board->safe[i]]);
  printf("}");
}

static inline void print_cells(const Cell *cells, int count) {
  printf("[");
  for (int i = 0; i < count; i++)
    printf("%s[%d,%d]", i ? "," : "", cells[i].x, cells[i].y);
  printf("]");
}

/* A search tree, to gather while you search if the board `is_watched`. It starts as zeros. Node 0
 * is the root. Names and layers are kept as they are given, so pass literals, with no quote in. */
#define TREE_MAX_VALUES 8

typedef struct {
  int parent, move, player;
  bool has_score;
  double score;
  int n_values;
  const char *names[TREE_MAX_VALUES];
  double values[TREE_MAX_VALUES];
  char *shapes; /* as JSON, each after a comma */
} SearchTreeNode;

typedef struct {
  SearchTreeNode root, *nodes;
  int count, room;
} SearchTree;

static inline void *tree_resize(void *memory, size_t size) {
  memory = realloc(memory, size);
  if (!memory) {
    fprintf(stderr, "There is no memory left for the tree. Add fewer nodes.\n");
    exit(1);
  }
  return memory;
}

static inline SearchTreeNode *tree_at(SearchTree *tree, int node) {
  return node ? &tree->nodes[node - 1] : &tree->root;
}

/* Returns the new node. `player` counts from 1, and 0 is this bot. */
static inline int tree_add(SearchTree *tree, int parent, int move, int player) {
  if (tree->count == tree->room) {
    tree->room = 2 * tree->room + 64;
    tree->nodes = tree_resize(tree->nodes, (size_t)tree->room * sizeof *tree->nodes);
  }
  tree->nodes[tree->count] = (SearchTreeNode){.parent = parent, .move = move, .player = player};
  return ++tree->count;
}

static inline void tree_score(SearchTree *tree, int node, double score) {
  tree_at(tree, node)->has_score = true;
  tree_at(tree, node)->score = score;
}

/* A named number, such as "visits". It replaces one of that name. */
static inline void tree_value(SearchTree *tree, int node, const char *name, double value) {
  SearchTreeNode *entry = tree_at(tree, node);
  int i = 0;
  while (i < entry->n_values && strcmp(entry->names[i], name) != 0)
    i++;
  if (i == TREE_MAX_VALUES) {
    fprintf(stderr, "%s was left out: a node has %d values at most.\n", name, TREE_MAX_VALUES);
    return;
  }
  entry->n_values += i == entry->n_values;
  entry->names[i] = name;
  entry->values[i] = value;
}

/* A shape that explains the node's score. `kind` is "cells", "region" or "path". */
static inline void tree_draw(SearchTree *tree, int node, const char *kind, const char *layer,
                             const Cell *cells, int count) {
  SearchTreeNode *entry = tree_at(tree, node);
  size_t used = entry->shapes ? strlen(entry->shapes) : 0;
  size_t room = strlen(kind) + strlen(layer) + (size_t)(count + 1) * 32;
  entry->shapes = tree_resize(entry->shapes, used + room);
  char *end = entry->shapes + used;
  end += sprintf(end, ",{\"layer\":\"%s\",\"%s\":[", layer, kind);
  for (int i = 0; i < count; i++)
    end += sprintf(end, "%s[%d,%d]", i ? "," : "", cells[i].x, cells[i].y);
  sprintf(end, "]}");
}

static inline void tree_print_content(SearchTreeNode *entry) {
  printf("\"values\":{");
  for (int i = 0; i < entry->n_values; i++)
    printf("%s\"%s\":%.9g", i ? "," : "", entry->names[i], entry->values[i]);
  printf("}");
  if (entry->has_score)
    printf(",\"score\":%.9g", entry->score);
  if (entry->shapes)
    printf(",\"draw\":[%s]", entry->shapes + 1);
  free(entry->shapes);
}

/* Adds the tree to a reply that has been begun, and empties it for the next position. */
static inline void tree_print(SearchTree *tree) {
  printf(",\"root\":{");
  tree_print_content(&tree->root);
  printf("},\"tree\":[");
  for (int i = 0; i < tree->count; i++) {
    SearchTreeNode *entry = &tree->nodes[i];
    printf("%s{\"parent\":%d,\"move\":\"%s\",", i ? "," : "", entry->parent,
           move_name(entry->move));
    if (entry->player)
      printf("\"player\":%d,", entry->player);
    tree_print_content(entry);
    printf("}");
  }
  printf("]");
  free(tree->nodes);
  *tree = (SearchTree){.count = 0};
}

static inline void end_reply(void) {
  printf("}\n");
  fflush(stdout);
}
