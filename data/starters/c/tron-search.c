/* Tron by alpha-beta search. It plays as the built-in agent `alpha-beta` does.
 *
 * Every score is from my side: I want it high, and my opponents want it low. On the way down to a
 * position, alpha is the most that I am already sure of, and beta is the least that they can
 * already hold me to. Once alpha reaches beta, one of us would never let the game come here. */
#include "plyglass.h"

#include <math.h>

static double value(const PlyPosition *board, int move, int depth, double alpha, double beta,
                    PlyTrace *trace);
static int evaluate(const PlyPosition *board, int ticks_left);
static int territory(const PlyPosition *board);

/* My turn: the highest score that I can get. */
static double max_value(const PlyPosition *board, int depth, double alpha, double beta,
                        PlyTrace *trace) {
  double best = -INFINITY;
  PlyMoves moves = ply_options(board, board->turn);
  for (int i = 0; i < moves.count; i++) {
    double score = value(board, moves.items[i], depth, alpha, beta, trace);
    best = score > best ? score : best;
    alpha = best > alpha ? best : alpha;
    if (alpha >= beta) {
      ply_cut(trace, board, alpha, beta);
      break;
    }
  }
  return best;
}

/* An opponent's turn: the lowest score that it can hold me to. */
static double min_value(const PlyPosition *board, int depth, double alpha, double beta,
                        PlyTrace *trace) {
  double best = INFINITY;
  PlyMoves moves = ply_options(board, board->turn);
  for (int i = 0; i < moves.count; i++) {
    double score = value(board, moves.items[i], depth, alpha, beta, trace);
    best = score < best ? score : best;
    beta = best < beta ? best : beta;
    if (alpha >= beta) {
      ply_cut(trace, board, alpha, beta);
      break;
    }
  }
  return best;
}

/* What a move is worth. I choose first, then each opponent, and then the tick is played. */
static double value(const PlyPosition *board, int move, int depth, double alpha, double beta,
                    PlyTrace *trace) {
  ply_enter(trace, board, move, alpha, beta);
  PlyPosition *child = ply_after_turn(board, move);
  double score;
  if (child->turn != child->you)
    score = min_value(child, depth, alpha, beta, trace);
  else if (depth > 1 && child->players[child->you].outcome == PLY_PLAYING)
    score = max_value(child, depth - 1, alpha, beta, trace);
  else
    score = evaluate(child, depth - 1);
  free(child);
  return ply_leave(trace, score);
}

/* A win beats any territory. The sooner a win and the later a loss, the better. */
static int evaluate(const PlyPosition *board, int ticks_left) {
  int win = board->width * board->height + ticks_left;
  PlyOutcome outcome = board->players[board->you].outcome;
  if (outcome == PLY_PLAYING)
    return territory(board);
  return outcome == PLY_WON ? win : outcome == PLY_LOST ? -win : 0;
}

/* Gives each cell its distance from the nearest of my heads, or of theirs. */
static void measure(const PlyPosition *board, bool is_mine, int *distances) {
  static Cell queue[MAX_CELLS];
  int count = 0, width = board->width;
  for (int i = 0; i < width * board->height; i++)
    distances[i] = MAX_CELLS;
  for (int player = 1; player <= board->n_players; player++) {
    Cell head = board->players[player].head;
    if (board->players[player].outcome == PLY_PLAYING && (player == board->you) == is_mine) {
      distances[head.y * width + head.x] = 0;
      queue[count++] = head;
    }
  }
  for (int front = 0; front < count; front++) {
    for (int move = UP; move <= LEFT; move++) {
      Cell cell = queue[front], next = beside(cell, move);
      if (ply_look(board, next) == '.' && distances[next.y * width + next.x] == MAX_CELLS) {
        distances[next.y * width + next.x] = distances[cell.y * width + cell.x] + 1;
        queue[count++] = next;
      }
    }
  }
}

/* The free cells that I reach first, less those that an opponent does. */
static int territory(const PlyPosition *board) {
  static int mine[MAX_CELLS], theirs[MAX_CELLS];
  measure(board, true, mine);
  measure(board, false, theirs);
  int score = 0;
  for (int i = 0; i < board->width * board->height; i++)
    if (board->cells[i] == '.')
      score += (mine[i] < theirs[i]) - (theirs[i] < mine[i]);
  return score;
}

static void decide(const PlyPosition *board, int depth) {
  PlyTrace trace = ply_trace(board);
  PlyMoves moves = ply_safe(board, board->you);
  int best_move = ply_options(board, board->you).items[0];
  double alpha = -INFINITY;
  for (int i = 0; i < moves.count; i++) {
    double score = value(board, moves.items[i], depth, alpha, INFINITY, &trace);
    if (score > alpha) {
      best_move = moves.items[i];
      alpha = score;
    }
  }
  ply_print_search(&trace, best_move);
  printf(",\"note\":\"Looking ahead to depth %d, no move has a better worst case than %s.\"", depth,
         move_name(best_move));
  end_reply();
}

int main(void) {
  for (const char *request; (request = read_request());) {
    PlyPosition *board = ply_read(request);
    decide(board, ply_param(request, "depth", 2, 1, 8)); /* in ticks; in each, everyone moves */
    free(board);
  }
}
