/* Snake by lookahead: try every path for a few ticks. It plays as the built-in agent does. */
#include "plyglass.h"

#define DEPTH 8

/* Living longer comes before scoring more. */
typedef struct {
  int lived;
  double score;
  int length;
  Cell cells[DEPTH + 1]; /* from the head as it is now */
} Path;

typedef struct {
  Board board;
  Cell apple;
  bool has_solid_tail;
  int area;
  /* The body, head first, after room for a path. After N ticks the head is at DEPTH - N. */
  Cell track[DEPTH + MAX_CELLS];
} Search;

static bool same(Cell a, Cell b) {
  return a.x == b.x && a.y == b.y;
}

static bool is_safe(const Search *search, const Cell *body, int length, int move) {
  Cell target = beside(body[0], move);
  bool tail_leaves = !search->has_solid_tail && length > 2;
  for (int i = 0; i < length - tail_leaves; i++)
    if (same(body[i], target))
      return false;
  return look(&search->board, target) != '#';
}

/* The best path that goes on from `path` with `move`. A path scores the best of its steps. */
static Path follow(Search *search, Path path, int length, int move) {
  int tick = ++path.lived;
  Cell *body = &search->track[DEPTH - tick];
  body[0] = path.cells[path.length++] = beside(body[1], move);
  bool eats = length == search->board.length && same(body[0], search->apple);
  length += eats;
  if (length == search->area)
    path.lived = DEPTH;

  int moves[4], count = 0;
  for (int onward = UP; onward <= LEFT; onward++)
    if (is_safe(search, body, length, onward))
      moves[count++] = onward;
  double worth = !eats ? 1 : count > 0 || length == search->area ? 100.0 / tick : 0;
  if (worth > path.score)
    path.score = worth;

  Path best = path;
  for (int i = 0; i < count && path.lived < DEPTH; i++) {
    Path longer = follow(search, path, length, moves[i]);
    if (longer.lived > best.lived || (longer.lived == best.lived && longer.score > best.score))
      best = longer;
  }
  return best;
}

static void decide(Search *search) {
  const Board *board = &search->board;
  Path paths[4] = {0}, start = {.length = 1, .cells = {board->body[0]}};
  int longest = 0;
  for (int i = 0; i < board->n_safe; i++) {
    int move = board->safe[i];
    paths[move] = follow(search, start, board->length, move);
    longest = paths[move].lived > longest ? paths[move].lived : longest;
  }

  double scores[4] = {0}, highest = 0;
  int top[4], count = 0;
  for (int i = 0; i < board->n_safe; i++) {
    int move = board->safe[i];
    scores[move] = paths[move].lived == longest ? paths[move].score : 0;
    if (scores[move] > highest) {
      highest = scores[move];
      count = 0;
    }
    if (scores[move] == highest)
      top[count++] = move;
  }

  int best = count ? pick(board, top, count) : pick(board, board->options, board->n_options);
  print_choice(board, best, scores);
  printf(",\"note\":\"The best path going %s scores %.3g.\"", move_name(best), highest);
  printf(",\"draw\":[{\"layer\":\"Best path\",\"arrow\":true,\"path\":");
  print_cells(paths[best].cells, paths[best].length);
  printf("}]");
  end_reply();
}

int main(void) {
  static Search search;
  Board *board = &search.board;
  for (const char *request; (request = read_request());) {
    read_board(request, board);
    search.apple = get_pair(request, "apple");
    search.has_solid_tail = find(request, "tail")[1] == 's';
    search.area = 0;
    for (int i = 0; i < board->width * board->height; i++)
      search.area += look(board, (Cell){i % board->width, i / board->width}) != '#';
    memcpy(&search.track[DEPTH], board->body, (size_t)board->length * sizeof(Cell));
    decide(&search);
  }
}
