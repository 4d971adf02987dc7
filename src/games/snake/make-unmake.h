/* A snake on which a search makes and unmakes moves, to try paths without copying the board.
 *
 * It stores no body. Each cell holds the tick at which the head last entered it, and is part of
 * the snake for `length` ticks from then. So the tail moves by itself, and a move is one write. */
#pragma once

#include "games/snake/rules.h"

#define PLY_SNAKE_NEVER (G_MININT / 2)
#define PLY_SNAKE_WALL (G_MAXINT / 2)

/* No tick or length comes near those two, nor overflows when added to them. */
G_STATIC_ASSERT(PLY_SNAKE_MAX_CELLS < PLY_SNAKE_WALL / 1000);

typedef struct {
  int head;
  PlyMove heading;
  int length;
  int apple;   /* PLY_NO_CELL once it is eaten */
  int covered; /* what `entered` held for this cell before */
  gboolean just_ate;
} PlySnakeSnapshot;

typedef struct {
  const PlyGrid *grid;
  int *entered; /* by cell; the real body entered its cells at tick 0 and before */
  int offsets[4];
  int linger; /* 1 when the tail is solid: its cell is then closed one tick longer */
  int room;   /* the length that fills the board */
  int tick;
  PlySnakeSnapshot now;
  PlySnakeSnapshot *past; /* by tick */
  int capacity;
} PlySnake;

PlySnake *ply_snake_new(const PlyGrid *grid);
void ply_snake_free(PlySnake *snake);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlySnake, ply_snake_free)

static inline int ply_snake_target(const PlySnake *snake, PlyMove move) {
  return snake->now.head + snake->offsets[move];
}

/* Whether the head could enter `cell` in `ticks` ticks, if the snake did not grow until then. */
static inline gboolean ply_snake_is_open(const PlySnake *snake, int cell, int ticks) {
  return snake->entered[cell] + snake->now.length + snake->linger <= snake->tick + ticks;
}

/* `move` is one of the options. */
static inline gboolean ply_snake_collides(const PlySnake *snake, PlyMove move) {
  return !ply_snake_is_open(snake, ply_snake_target(snake, move), 1);
}

static inline gboolean ply_snake_is_full(const PlySnake *snake) {
  return snake->now.length == snake->room;
}

/* Whether the last move ate the apple. */
static inline gboolean ply_snake_just_ate(const PlySnake *snake) {
  return snake->now.just_ate;
}

/* Straight, left turn and right turn, or all four ways for a lone head. Returns how many. */
static inline int ply_snake_options(const PlySnake *snake, PlyMove moves[4]) {
  if (snake->now.length == 1) {
    for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++)
      moves[move] = move;
    return 4;
  }
  moves[0] = snake->now.heading;
  moves[1] = ply_move_turn(snake->now.heading, 3);
  moves[2] = ply_move_turn(snake->now.heading, 1);
  return 3;
}

int ply_snake_count_safe(const PlySnake *snake);

/* `move` must not collide. */
static inline void ply_snake_make_move(PlySnake *snake, PlyMove move) {
  if (snake->tick == snake->capacity) {
    snake->capacity = MAX(2 * snake->capacity, 32);
    snake->past = g_renew(PlySnakeSnapshot, snake->past, snake->capacity);
  }
  PlySnakeSnapshot *now = &snake->now;
  snake->past[snake->tick++] = *now;
  now->head += snake->offsets[move];
  now->heading = move;
  now->covered = snake->entered[now->head];
  snake->entered[now->head] = snake->tick;
  now->just_ate = now->head == now->apple;
  if (now->just_ate) {
    now->length++;
    now->apple = PLY_NO_CELL;
  }
}

static inline void ply_snake_unmake_move(PlySnake *snake) {
  snake->entered[snake->now.head] = snake->now.covered;
  snake->now = snake->past[--snake->tick];
}

void ply_snake_rewind(PlySnake *snake);

/* The cells that the head could still reach after `move`, counting on the tail to make way. */
int ply_snake_count_room(const PlySnake *snake, PlyMove move);
