/* Tron by flood-fill: go where there is the most room. It plays as the built-in agent does. */
#include "plyglass.h"

/* Lists the free cells that can be reached from `start`, by breadth-first search. */
static int flood(const Board *board, Cell start, Cell *queue) {
  static bool seen[MAX_SIDE][MAX_SIDE];
  memset(seen, 0, sizeof seen);
  int count = 0;
  queue[count++] = start;
  seen[start.y][start.x] = true;
  for (int front = 0; front < count; front++) {
    for (int move = UP; move <= LEFT; move++) {
      Cell next = beside(queue[front], move);
      if (look(board, next) == '.' && !seen[next.y][next.x]) {
        seen[next.y][next.x] = true;
        queue[count++] = next;
      }
    }
  }
  return count;
}

static void decide(const Board *board) {
  static Cell regions[4][MAX_CELLS];
  double room[4] = {0};
  int best = board->options[0];
  for (int i = 0; i < board->n_safe; i++) {
    int move = board->safe[i];
    room[move] = flood(board, beside(board->body[0], move), regions[move]);
    if (room[move] > room[best])
      best = move;
  }

  print_choice(board, best, room);
  printf(",\"note\":\"Room going %s: %g.\",\"draw\":[", move_name(best), room[best]);
  for (int i = 0; board->is_watched && i < board->n_safe; i++) {
    int move = board->safe[i];
    printf("%s{\"layer\":\"Regions\",\"option\":\"%s\",\"region\":", i ? "," : "", move_name(move));
    print_cells(regions[move], (int)room[move]);
    printf("}");
  }
  printf("]");
  end_reply();
}

int main(void) {
  static Board board;
  for (const char *request; (request = read_request());) {
    read_board(request, &board);
    decide(&board);
  }
}
