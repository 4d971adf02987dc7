/* All that a C bot needs to read Plyglass's requests. A reply is printed as one line, and then
 * flushed. Print anything else to stderr, which goes to the tick's log. */
#pragma once

#include <float.h>
#include <stdarg.h>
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
enum { PLY_NO_MOVE = -1, PLY_STAY = LEFT + 1 };

static inline const char *move_name(int move) {
  return (const char *[]){"up", "right", "down", "left", "stay"}[move];
}

static inline Cell beside(Cell cell, int move) {
  return (Cell){cell.x + (move == RIGHT) - (move == LEFT), cell.y + (move == DOWN) - (move == UP)};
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

/* Is given your outcome, such as "won", and your score. */
typedef void PlyOnEnd(const char *outcome, int score);

static inline PlyOnEnd **ply_end_listener(void) {
  static PlyOnEnd *listener;
  return &listener;
}

/* Has read_request() call `on_end` whenever a game ends. */
static inline void ply_on_end(PlyOnEnd *on_end) {
  *ply_end_listener() = on_end;
}

/* The next request, or NULL when the input closes. */
static inline const char *read_request(void) {
  static char line[16 * MAX_CELLS];
  while (fgets(line, sizeof line, stdin)) {
    char outcome[16];
    if (!*ply_end_listener() || sscanf(line, "{\"end\":true,\"outcome\":\"%15[a-z]", outcome) != 1)
      return line;
    (*ply_end_listener())(outcome, get_number(line, "score"));
  }
  return NULL;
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
  char *shapes, *flags, *updates; /* as JSON, each item after a comma */
  char *members;                  /* any others, likewise */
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

/* Adds to a string on the heap, which may be NULL so far. */
static inline void ply_append(char **text, const char *format, ...) {
  char part[256];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(part, sizeof part, format, arguments);
  va_end(arguments);
  size_t used = *text ? strlen(*text) : 0;
  *text = tree_resize(*text, used + strlen(part) + 1);
  memcpy(*text + used, part, strlen(part) + 1);
}

static inline void tree_print_list(const char *name, const char *items) {
  if (items)
    printf(",\"%s\":[%s]", name, items + 1);
}

static inline void tree_print_content(SearchTreeNode *entry) {
  printf("\"values\":{");
  for (int i = 0; i < entry->n_values; i++)
    printf("%s\"%s\":%.9g", i ? "," : "", entry->names[i], entry->values[i]);
  printf("}");
  if (entry->has_score)
    printf(",\"score\":%.9g", entry->score);
  tree_print_list("draw", entry->shapes);
  tree_print_list("flags", entry->flags);
  tree_print_list("updates", entry->updates);
  printf("%s", entry->members ? entry->members : "");
}

static inline void tree_clear(SearchTree *tree) {
  for (int node = 0; node <= tree->count; node++) {
    SearchTreeNode *entry = tree_at(tree, node);
    free(entry->shapes);
    free(entry->flags);
    free(entry->updates);
    free(entry->members);
  }
  free(tree->nodes);
  *tree = (SearchTree){.count = 0};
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
  tree_clear(tree);
}

/* Parameters. Names and words are sent as they are given, so pass literals, with no quote in. */

/* Those that the bot has declared, as JSON, each after a comma. */
static inline char **ply_declared(void) {
  static char *list;
  return &list;
}

/* Begins to declare one, unless that has been done. */
static inline bool ply_declare(const char *name) {
  char start[80];
  snprintf(start, sizeof start, ",{\"name\":\"%s\"", name);
  if (*ply_declared() && strstr(*ply_declared(), start))
    return false;
  ply_append(ply_declared(), "%s", start);
  return true;
}

/* Just after `"key":`, or NULL. */
static inline const char *ply_member(const char *json, const char *key) {
  char pattern[80];
  snprintf(pattern, sizeof pattern, "\"%s\":", key);
  const char *found = json ? strstr(json, pattern) : NULL;
  return found ? found + strlen(pattern) : NULL;
}

static inline double ply_number(const char *json, const char *key, double otherwise) {
  const char *value = ply_member(json, key);
  return value ? strtod(value, NULL) : otherwise;
}

static inline bool ply_is_word(const char *value, const char *word) {
  size_t length = strlen(word);
  return value && strncmp(value + 1, word, length) == 0 && value[length + 1] == '"';
}

/* Declares a whole number that the user may set, and gives its value. */
static inline int ply_param(const char *request, const char *name, int usual, int min, int max) {
  if (ply_declare(name))
    ply_append(ply_declared(), ",\"default\":%d,\"min\":%d,\"max\":%d}", usual, min, max);
  return (int)ply_number(ply_member(request, "params"), name, usual);
}

/* The same, for a number that need not be whole. */
static inline double ply_real_param(const char *request, const char *name, double usual, double min,
                                    double max) {
  if (ply_declare(name))
    ply_append(ply_declared(), ",\"default\":%f,\"min\":%f,\"max\":%f}", usual, min, max);
  return ply_number(ply_member(request, "params"), name, usual);
}

/* Declares a choice among words, which end with NULL, and gives the index of the one chosen. The
 * first is usual. */
static inline int ply_choice(const char *request, const char *name, const char *const words[]) {
  if (ply_declare(name)) {
    ply_append(ply_declared(), ",\"default\":\"%s\",\"choices\":[", words[0]);
    for (int i = 0; words[i]; i++)
      ply_append(ply_declared(), "\"%s\"%s", words[i], words[i + 1] ? "," : "]}");
  }
  for (int i = 0; words[i]; i++)
    if (ply_is_word(ply_member(ply_member(request, "params"), name), words[i]))
      return i;
  return 0;
}

/* The milliseconds for this move, or 0 if there is no limit. */
static inline int ply_timeout(const char *request) {
  return (int)ply_number(request, "timeout", 0);
}

static inline void end_reply(void) {
  if (*ply_declared())
    printf(",\"params\":[%s]", *ply_declared() + 1);
  printf(*ply_end_listener() ? ",\"tell_end\":true}\n" : "}\n");
  fflush(stdout);
}

/* Looking ahead. A position is one block of memory, so free() it when you have done with it. */

#define PLY_MAX_PLAYERS 4

typedef enum { PLY_TRON, PLY_SNAKE, PLY_PONG, PLY_MAZE } PlyGame;
typedef enum { PLY_PLAYING, PLY_WON, PLY_LOST, PLY_DRAWN, PLY_STALLED } PlyOutcome;

typedef struct {
  PlyOutcome outcome;
  int score;
  Cell head, tail; /* on a board */
  int length, heading;
  int paddle; /* in Pong */
} PlyPlayer;

typedef struct {
  PlyGame game;
  int tick, width, height, n_players;
  int you;                                /* players are numbered from 1 */
  PlyPlayer players[1 + PLY_MAX_PLAYERS]; /* by that number */
  int turn;                               /* who chooses next, for ply_after_turn() */
  int chosen[PLY_MAX_PLAYERS];
  bool is_watched;

  int to_fill; /* Tron, for a lone player */
  int hunger;  /* Snake */
  Cell apple;  /* -1, -1 once it is eaten */
  bool has_solid_tail;
  char ground; /* the maze */
  bool slips, has_way_out;
  Cell ball, velocity; /* Pong */
  int rally, margin, points, ball_size, ball_speed, paddle_height, paddle_speed, spin;

  size_t size;
  char cells[]; /* row by row, as a scenario draws them */
} PlyPosition;

/* The cell as a scenario draws it; beyond the edge, a wall. */
static inline char ply_look(const PlyPosition *position, Cell cell) {
  if (cell.x < 0 || cell.y < 0 || cell.x >= position->width || cell.y >= position->height)
    return '#';
  return position->cells[cell.y * position->width + cell.x];
}

static inline void ply_put(PlyPosition *position, Cell cell, char mark) {
  position->cells[cell.y * position->width + cell.x] = mark;
}

static inline bool ply_is_same(Cell one, Cell other) {
  return one.x == other.x && one.y == other.y;
}

static inline void ply_read_player(const char *json, PlyPosition *position) {
  PlyPlayer *player = &position->players[++position->n_players];
  player->outcome = *json == 't' ? PLY_PLAYING : PLY_LOST;
  player->score = get_number(json, "score");
  player->heading = PLY_NO_MOVE;
  if (position->game == PLY_PONG)
    return;
  for (int move = UP; move <= LEFT; move++)
    if (ply_is_word(find(json, "heading"), move_name(move)))
      player->heading = move;
  read_cell(find(json, "body") + 1, &player->head);
  for (const char *at = find(json, "body"); *at != ']'; player->length++)
    at = read_cell(at + 1, &player->tail);
}

static inline void ply_read_court(const char *request, PlyPosition *court) {
  court->ball = get_pair(request, "ball");
  court->velocity = get_pair(request, "velocity");
  court->players[1].paddle = get_pair(request, "paddles").x;
  court->players[2].paddle = get_pair(request, "paddles").y;
  court->rally = get_number(request, "rally");
  court->margin = get_number(request, "margin");
  court->points = get_number(request, "points");
  court->ball_size = get_number(request, "ball-size");
  court->ball_speed = get_number(request, "ball-speed");
  court->paddle_height = get_number(request, "paddle-height");
  court->paddle_speed = get_number(request, "paddle-speed");
  court->spin = get_number(request, "spin");
}

static inline void ply_read_grid(const char *request, PlyPosition *position) {
  const char *rows = find(request, "board") + 2;
  for (int i = 0; i < position->width * position->height; i++)
    position->cells[i] = rows[i + i / position->width * 3];
  if (position->game == PLY_SNAKE) {
    position->apple = get_pair(request, "apple");
    position->hunger = get_number(request, "hunger");
    position->has_solid_tail = ply_is_word(find(request, "tail"), "solid");
  } else if (position->game == PLY_MAZE) {
    position->ground = find(request, "ground")[1];
    position->slips = ply_number(request, "slip", 0) > 0;
    position->has_way_out = *find(request, "way_out") == 't';
  } else if (position->n_players == 1) {
    position->to_fill = get_number(request, "to_fill");
  }
}

static inline PlyPosition *ply_read(const char *request) {
  const char *name = find(request, "game");
  PlyGame game = ply_is_word(name, "tron")    ? PLY_TRON
                 : ply_is_word(name, "snake") ? PLY_SNAKE
                 : ply_is_word(name, "pong")  ? PLY_PONG
                                              : PLY_MAZE;
  int width = get_number(request, "width"), height = get_number(request, "height");
  size_t size = sizeof(PlyPosition) + (game == PLY_PONG ? 0 : (size_t)width * (size_t)height);
  PlyPosition *position = tree_resize(NULL, size);
  *position = (PlyPosition){.game = game, .width = width, .height = height, .size = size};
  position->tick = get_number(request, "tick");
  position->you = position->turn = get_number(request, "you");
  position->is_watched = *find(request, "draw") == 't';
  for (const char *at = request;
       position->n_players < PLY_MAX_PLAYERS && (at = ply_member(at, "alive"));)
    ply_read_player(at, position);
  (game == PLY_PONG ? ply_read_court : ply_read_grid)(request, position);
  return position;
}

static inline bool ply_is_fatal(const PlyPosition *position, int player, int move) {
  if (position->game == PLY_PONG)
    return false;
  const PlyPlayer *mover = &position->players[player];
  Cell target = beside(mover->head, move);
  char mark = ply_look(position, target);
  if (position->game == PLY_MAZE)
    return mark == '!' && !position->slips;
  bool tail_leaves = position->game == PLY_SNAKE && !position->has_solid_tail && mover->length > 2;
  return mark != '.' && mark != '*' && !(tail_leaves && ply_is_same(target, mover->tail));
}

typedef struct {
  int count, items[4];
} PlyMoves;

static inline PlyMoves ply_options(const PlyPosition *position, int player) {
  int heading = position->players[player].heading;
  if (position->players[player].outcome != PLY_PLAYING)
    return (PlyMoves){.count = 0};
  if (position->game == PLY_PONG)
    return (PlyMoves){3, {UP, DOWN, PLY_STAY}};
  if (heading == PLY_NO_MOVE)
    return (PlyMoves){4, {UP, RIGHT, DOWN, LEFT}};
  return (PlyMoves){3, {heading, (heading + 3) % 4, (heading + 1) % 4}};
}

static inline PlyMoves ply_safe(const PlyPosition *position, int player) {
  PlyMoves options = ply_options(position, player), safe = {.count = 0};
  for (int i = 0; i < options.count; i++)
    if (!ply_is_fatal(position, player, options.items[i]))
      safe.items[safe.count++] = options.items[i];
  return safe;
}

static inline void ply_grow(PlyPosition *position, int player, int move) {
  PlyPlayer *mover = &position->players[player];
  ply_put(position, mover->head, "^>v<"[move]);
  mover->head = beside(mover->head, move);
  ply_put(position, mover->head, (char)('0' + player));
  mover->heading = move;
  mover->length++;
}

static inline void ply_play_tron(PlyPosition *position, const int moves[]) {
  PlyPlayer *players = position->players;
  int movers[PLY_MAX_PLAYERS], n_movers = 0, survivors = 0;
  Cell targets[PLY_MAX_PLAYERS];
  for (int player = 1; player <= position->n_players; player++) {
    if (players[player].outcome == PLY_PLAYING) {
      targets[n_movers] = beside(players[player].head, moves[player - 1]);
      movers[n_movers++] = player;
    }
  }
  for (int i = 0; i < n_movers; i++) {
    bool lives = ply_look(position, targets[i]) == '.';
    for (int other = 0; other < n_movers; other++)
      lives = lives && (other == i || !ply_is_same(targets[i], targets[other]));
    survivors += lives;
    if (lives)
      ply_grow(position, movers[i], moves[movers[i] - 1]);
    else
      players[movers[i]].outcome = PLY_LOST;
  }
  if (position->n_players == 1) {
    if (survivors == 1 && --position->to_fill == 0)
      players[1].outcome = PLY_WON;
    return;
  }
  for (int i = 0; i < n_movers; i++)
    if (survivors == 0 || (survivors == 1 && players[movers[i]].outcome == PLY_PLAYING))
      players[movers[i]].outcome = survivors ? PLY_WON : PLY_DRAWN;
}

static inline void ply_play_snake(PlyPosition *position, int move) {
  PlyPlayer *snake = &position->players[1];
  if (ply_is_fatal(position, 1, move)) {
    snake->outcome = PLY_LOST;
    return;
  }
  char tail_mark = ply_look(position, snake->tail);
  ply_grow(position, 1, move);
  if (ply_is_same(snake->head, position->apple)) {
    position->apple = (Cell){-1, -1};
    position->hunger = 0;
    snake->score++;
    if (!memchr(position->cells, '.', position->size - sizeof *position))
      snake->outcome = PLY_WON;
    return;
  }
  if (!ply_is_same(snake->head, snake->tail))
    ply_put(position, snake->tail, '.');
  const char *arrows = "^>v<", *arrow = strchr(arrows, tail_mark);
  snake->tail = beside(snake->tail, arrow ? (int)(arrow - arrows) : move);
  if (--snake->length == 1)
    snake->heading = PLY_NO_MOVE;
  if (++position->hunger >= 20 * position->width * position->height)
    snake->outcome = PLY_STALLED;
}

static inline void ply_play_maze(PlyPosition *maze, int move) {
  PlyPlayer *walker = &maze->players[1];
  Cell target = beside(walker->head, move);
  char mark = ply_look(maze, target);
  walker->score += mark >= '2' && mark <= '9' ? mark - '0' : 1;
  if (mark != '#') {
    ply_put(maze, walker->head, maze->ground);
    ply_put(maze, target, '1');
    maze->ground = mark;
    walker->head = walker->tail = target;
  }
  bool has_wandered = maze->tick >= 1000 && maze->tick >= 2 * maze->width * maze->height;
  if (mark == '*' || mark == '!')
    walker->outcome = mark == '*' ? PLY_WON : PLY_LOST;
  else if (!maze->has_way_out || has_wandered)
    walker->outcome = PLY_STALLED;
}

static inline int ply_clamp(int value, int most) {
  return value < 0 ? 0 : value > most ? most : value;
}

/* The ball's y once it has gone `travel` pixels up and down. A bounce turns `dy` round. */
static inline int ply_fly(const PlyPosition *court, int travel, int *dy) {
  int room = court->height - court->ball_size;
  int along = (*dy > 0 ? court->ball.y : room - court->ball.y) + travel;
  if (along > room) {
    *dy = (along - 1) / room % 2 ? -*dy : *dy;
    along = (along - 1) % room + 1;
  }
  return *dy > 0 ? along : room - along;
}

/* Whether the paddle returns the ball. `before` is where it stood before this tick's move. */
static inline bool ply_return_ball(PlyPosition *court, int receiver, int before) {
  int dx = court->velocity.x, dy = court->velocity.y;
  int face = dx > 0 ? court->width - court->ball_size - court->margin : court->margin;
  int distance = dx > 0 ? face - court->ball.x : court->ball.x - face;
  if (distance < 0 || distance > abs(dx))
    return false;
  int y = ply_fly(court, abs(dy) * distance / abs(dx), &dy);
  int part = y + court->ball_size - 1 - (distance ? court->players[receiver].paddle : before);
  int parts = court->paddle_height + court->ball_size - 1;
  if (part < 0 || part >= parts)
    return false;
  court->ball = (Cell){face, y};
  court->velocity = (Cell){-dx, (2 * part + 1) * (2 * court->spin + 1) / (2 * parts) - court->spin};
  if (++court->rally >= 200)
    court->players[1].outcome = court->players[2].outcome = PLY_STALLED;
  return true;
}

static inline void ply_score_point(PlyPosition *court, int loser) {
  if (++court->players[3 - loser].score >= court->points) {
    court->players[3 - loser].outcome = PLY_WON;
    court->players[loser].outcome = PLY_LOST;
    return;
  }
  int max_x = court->width - court->ball_size, x = court->margin + (max_x - 2 * court->margin) / 4;
  court->ball = (Cell){loser == 2 ? x : max_x - x, (court->height - court->ball_size) / 2};
  court->velocity = (Cell){loser == 2 ? court->ball_speed : -court->ball_speed, 0};
  court->rally = 0;
}

static inline void ply_play_pong(PlyPosition *court, const int moves[]) {
  int receiver = court->velocity.x > 0 ? 2 : 1, before = court->players[receiver].paddle;
  for (int player = 1; player <= 2; player++) {
    int y = court->players[player].paddle;
    y += ((moves[player - 1] == DOWN) - (moves[player - 1] == UP)) * court->paddle_speed;
    court->players[player].paddle = ply_clamp(y, court->height - court->paddle_height);
  }
  if (ply_return_ball(court, receiver, before))
    return;
  int x = court->ball.x + court->velocity.x;
  court->ball.y = ply_fly(court, abs(court->velocity.y), &court->velocity.y);
  court->ball.x = ply_clamp(x, court->width - court->ball_size);
  if (court->ball.x != x)
    ply_score_point(court, receiver);
}

static inline PlyPosition *ply_copy(const PlyPosition *position) {
  return memcpy(tree_resize(NULL, position->size), position, position->size);
}

/* As ply_after(), but it changes the position itself, which suits a playout. */
static inline void ply_advance(PlyPosition *position, const int moves[]) {
  bool is_over = true;
  for (int player = 1; player <= position->n_players; player++)
    is_over = is_over && position->players[player].outcome != PLY_PLAYING;
  if (is_over) {
    fprintf(stderr, "The game is over. Look at a player's outcome before you play on.\n");
    exit(1);
  }
  position->tick++;
  position->turn = position->you;
  if (position->game == PLY_TRON)
    ply_play_tron(position, moves);
  else if (position->game == PLY_SNAKE)
    ply_play_snake(position, moves[0]);
  else if (position->game == PLY_MAZE)
    ply_play_maze(position, moves[0]);
  else
    ply_play_pong(position, moves);
}

/* The position one tick later. `moves` has one for each player, in their order. Nothing is left to
 * chance: no new apple falls, nobody slips, and a serve is level. */
static inline PlyPosition *ply_after(const PlyPosition *position, const int moves[]) {
  PlyPosition *next = ply_copy(position);
  ply_advance(next, moves);
  return next;
}

/* The position once the player whose `turn` it is has chosen a move, for a search. You choose
 * first, and then each of the others. Nothing moves until the last has chosen. Then the tick is
 * played, and it is your turn again. */
static inline PlyPosition *ply_after_turn(const PlyPosition *position, int move) {
  PlyPosition *next = ply_copy(position);
  next->chosen[next->turn - 1] = move;
  do
    next->turn = next->turn % next->n_players + 1;
  while (next->turn != next->you && next->players[next->turn].outcome != PLY_PLAYING);
  if (next->turn == next->you)
    ply_advance(next, next->chosen);
  return next;
}

/* Tracing a recursive search. This builds its tree, its steps and its scores:
 *
 *     ply_enter(trace, position, move, alpha, beta);
 *     return ply_leave(trace, score);
 *
 * Every score is from your own side, whoever moves. With no alpha and beta, give NAN. */

/* Beyond this, a search shows no more than it needs to give each node so far all its children. */
#define PLY_MAX_NODES 10000

enum { PLY_TRY = 1, PLY_LEAF, PLY_BACK_UP, PLY_PRUNE };

/* A node on the way from the root to where the search is. */
typedef struct {
  int node, move;
  bool is_mine, shows_children, has_cut;
  unsigned tried;   /* a bit for each child's move */
  double best;      /* of their scores */
  double low, high; /* the α and β that the nodes above it justify */
} PlyVisit;

typedef struct {
  int line, node, option;
} PlyStep;

typedef struct {
  SearchTree tree;
  const char *backup; /* ply_enter() finds "max" and "minimax"; set "mean" before you search */
  long long nodes;
  int you;
  const PlyPosition *start;
  bool is_watched;
  double scores[PLY_STAY + 1];
  bool is_bound[PLY_STAY + 1];
  PlyVisit *line;
  int depth, room;
  PlyStep *steps;
  int n_steps;
} PlyTrace;

/* Keep the position until you have printed the search. */
static inline PlyTrace ply_trace(const PlyPosition *position) {
  PlyTrace trace = {.backup = "max", .you = position->you, .is_watched = position->is_watched};
  trace.start = position;
  trace.line = tree_resize(NULL, sizeof *trace.line);
  trace.line[0] = (PlyVisit){.shows_children = trace.is_watched, .low = -DBL_MAX, .high = DBL_MAX};
  return trace;
}

/* The node that the search has reached, for tree_value() and tree_draw(); -1 if it is not shown. */
static inline int ply_here(const PlyTrace *trace) {
  return trace->is_watched ? trace->line[trace->depth].node : -1;
}

static inline void ply_step(PlyTrace *trace, int line) {
  if (trace->n_steps % 1024 == 0)
    trace->steps = tree_resize(trace->steps, (size_t)(trace->n_steps + 1024) * sizeof(PlyStep));
  int option = trace->depth > 0 ? trace->line[1].move : PLY_NO_MOVE;
  trace->steps[trace->n_steps++] = (PlyStep){line, ply_here(trace), option};
}

static inline void ply_show_window(PlyTrace *trace, int node, double alpha, double beta) {
  if (alpha < beta || alpha >= beta) /* neither is NAN */
    ply_append(&tree_at(&trace->tree, node)->updates,
               ",{\"step\":%d,\"values\":{\"alpha\":%.9g,\"beta\":%.9g}}", trace->n_steps, alpha,
               beta);
}

static inline int ply_add_child(PlyTrace *trace, int parent, const PlyPosition *position, int move,
                                int step) {
  int node = tree_add(&trace->tree, parent, move, position->turn);
  SearchTreeNode *entry = tree_at(&trace->tree, node);
  Cell at = beside(position->players[position->turn].head, move);
  ply_append(&entry->members, ",\"step\":%d", step);
  if (ply_is_fatal(position, position->turn, move))
    ply_append(&entry->flags, ",\"fatal\"");
  else if (position->game != PLY_PONG)
    ply_append(&entry->members, ",\"at\":[%d,%d]", at.x, at.y);
  return node;
}

/* Begins to try a move of the player whose turn it is in `position`. */
static inline void ply_enter(PlyTrace *trace, const PlyPosition *position, int move, double alpha,
                             double beta) {
  trace->nodes++;
  if (++trace->depth > trace->room)
    trace->line = tree_resize(trace->line, (size_t)(++trace->room + 1) * sizeof *trace->line);
  PlyVisit *visit = &trace->line[trace->depth], *parent = visit - 1;
  *visit = (PlyVisit){.node = -1, .move = move, .low = parent->low, .high = parent->high};
  visit->is_mine = position->turn == trace->you;
  if (parent->tried && visit->is_mine && parent->best > visit->low)
    visit->low = parent->best;
  if (parent->tried && !visit->is_mine && parent->best < visit->high)
    visit->high = parent->best;
  if (!parent->shows_children)
    return;
  if (!visit->is_mine && strcmp(trace->backup, "max") == 0)
    trace->backup = "minimax";
  visit->node = ply_add_child(trace, parent->node, position, move, trace->n_steps + 1);
  visit->shows_children = trace->tree.count < PLY_MAX_NODES;
  ply_step(trace, PLY_TRY);
  ply_show_window(trace, parent->node, alpha, beta);
}

/* Gives the move being tried its score, which it returns. */
static inline double ply_leave(PlyTrace *trace, double score) {
  PlyVisit *visit = &trace->line[trace->depth], *parent = visit - 1;
  if (!parent->tried || (visit->is_mine ? score > parent->best : score < parent->best))
    parent->best = score;
  parent->tried |= 1U << visit->move;
  parent->has_cut = parent->has_cut || visit->has_cut;
  if (parent->shows_children) {
    SearchTreeNode *entry = tree_at(&trace->tree, visit->node);
    ply_step(trace, visit->tried ? PLY_BACK_UP : PLY_LEAF);
    tree_score(&trace->tree, visit->node, score);
    ply_append(&entry->members, ",\"scored\":%d", trace->n_steps);
    if (visit->has_cut && (score <= visit->low || score >= visit->high))
      ply_append(&entry->flags, score <= visit->low ? ",\"upper\"" : ",\"lower\"");
    if (strcmp(trace->backup, "mean") != 0)
      ply_append(&tree_at(&trace->tree, parent->node)->updates, ",{\"step\":%d,\"score\":%.9g}",
                 trace->n_steps, parent->best);
  }
  if (--trace->depth == 0) {
    trace->scores[visit->move] = score;
    trace->is_bound[visit->move] = visit->has_cut && score <= visit->low;
  }
  return score;
}

/* Crosses out the moves that the search will not try in `position`. */
static inline void ply_cut(PlyTrace *trace, const PlyPosition *position, double alpha,
                           double beta) {
  PlyVisit *visit = &trace->line[trace->depth];
  PlyMoves options = ply_options(position, position->turn), rest = {.count = 0};
  for (int i = 0; i < options.count; i++)
    if (!(visit->tried & 1U << options.items[i]))
      rest.items[rest.count++] = options.items[i];
  visit->has_cut = visit->has_cut || rest.count > 0;
  if (!visit->shows_children)
    return;
  if (rest.count > 0)
    ply_step(trace, PLY_PRUNE);
  ply_show_window(trace, visit->node, alpha, beta);
  for (int i = 0; i < rest.count; i++) {
    int node = ply_add_child(trace, visit->node, position, rest.items[i], trace->n_steps);
    ply_append(&tree_at(&trace->tree, node)->flags, ",\"pruned\"");
  }
}

/* The move played, and then each first child that gave its score. A node follows its parent. */
static inline void ply_mark_best_line(SearchTree *tree, int move) {
  for (int node = 1, last = 0; node <= tree->count; node++) {
    SearchTreeNode *entry = tree_at(tree, node);
    bool is_heir = last ? entry->score == tree_at(tree, last)->score : entry->move == move;
    if (entry->parent == last && entry->has_score && is_heir) {
      ply_append(&entry->flags, ",\"best\"");
      last = node;
    }
  }
}

static inline void ply_print_best_line(const PlyTrace *trace) {
  printf(",\"draw\":[");
  for (int player = 1, count = 0; player <= trace->start->n_players; player++) {
    Cell cell = trace->start->players[player].head;
    int length = 0;
    for (int i = 0; i < trace->tree.count && trace->start->game != PLY_PONG; i++) {
      const SearchTreeNode *entry = &trace->tree.nodes[i];
      if (entry->player != player || !entry->flags || !strstr(entry->flags, "best") ||
          strstr(entry->flags, "fatal"))
        continue;
      if (length++ == 0)
        printf("%s{\"path\":[[%d,%d]", count++ ? "," : "", cell.x, cell.y);
      Cell next = beside(cell, entry->move);
      cell = ply_look(trace->start, next) == '#' ? cell : next;
      printf(",[%d,%d]", cell.x, cell.y);
    }
    if (length > 0)
      printf("],\"layer\":\"Expected line\",\"role\":\"player%d\",\"dashed\":true,\"arrow\":true}",
             player);
  }
  printf("]");
}

static inline void ply_print_steps(const PlyTrace *trace) {
  printf(",\"code\":[\"try a move, and search below it\",\"at a leaf: score the position\","
         "\"otherwise: back up a score from below\",\"prune the moves that are left\"]");
  for (int i = 0; i < trace->n_steps; i++) {
    const PlyStep *step = &trace->steps[i];
    printf("%s{\"line\":%d,\"node\":%d", i ? "," : ",\"steps\":[", step->line, step->node);
    if (step->option != PLY_NO_MOVE)
      printf(",\"option\":\"%s\"", move_name(step->option));
    printf(i + 1 < trace->n_steps ? "}" : "}]");
  }
}

/* For a search that will not be printed, such as an earlier round of iterative deepening. */
static inline void ply_discard(PlyTrace *trace) {
  tree_clear(&trace->tree);
  free(trace->line);
  free(trace->steps);
}

/* Begins the reply that plays `move`, and frees what the trace holds. Then call end_reply(). */
static inline void ply_print_search(PlyTrace *trace, int move) {
  print_move(move);
  printf(",\"nodes\":%lld,\"scores\":{", trace->nodes);
  for (int option = UP, count = 0; option <= PLY_STAY; option++)
    if (trace->line[0].tried & 1U << option)
      printf("%s\"%s\":%.9g", count++ ? "," : "", move_name(option), trace->scores[option]);
  printf("},\"at_most\":[");
  for (int option = UP, count = 0; option <= PLY_STAY; option++)
    if (trace->is_bound[option] && option != move)
      printf("%s\"%s\"", count++ ? "," : "", move_name(option));
  printf("]");
  if (trace->tree.count >= PLY_MAX_NODES)
    printf(
        ",\"cut\":\"After its first %d nodes, the tree shows the rest of the search as leaves.\"",
        PLY_MAX_NODES);
  if (trace->tree.count > 0) {
    printf(",\"backup\":\"%s\"", trace->backup);
    ply_print_steps(trace);
    ply_mark_best_line(&trace->tree, move);
    ply_print_best_line(trace);
    tree_print(&trace->tree);
  }
  ply_discard(trace);
}
