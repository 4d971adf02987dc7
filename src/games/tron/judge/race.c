/* Tron's rules again, on a board that can be played and taken back. */
#include "games/tron/judge/judge.h"

PlyRace *ply_race_new(const PlyGrid *grid, int seat, PlyEffort *effort) {
  PlyRace *race = g_new(PlyRace, 1);
  *race = (PlyRace){.paths = ply_longest_path_new(grid, effort),
                    .seat = seat,
                    .mine = g_new(int, ply_grid_n_cells(grid)),
                    .theirs = g_new(int, ply_grid_n_cells(grid)),
                    .path = g_byte_array_new()};
  for (int i = 0; i < PLY_GRID_MAX_PLAYERS; i++) {
    gboolean is_in = i < grid->state.n_players && ply_state_is_playing(&grid->state, i);
    race->heads.cells[i] = is_in ? grid->bodies[i].head : PLY_NO_CELL;
  }
  if (!ply_bitboard_load(&race->board, grid))
    return race;
  race->free = race->board.free;
  race->bits = g_new0(int, ply_grid_n_cells(grid));
  for (int y = 0; y < grid->state.height; y++)
    for (int cell = ply_grid_index(grid, 0, y), x = 0; x < grid->state.width; x++, cell++)
      race->bits[cell] = ply_bitboard_bit(&race->board, grid, cell);
  return race;
}

void ply_race_free(PlyRace *race) {
  ply_longest_path_free(race->paths);
  g_free(race->bits);
  g_free(race->mine);
  g_free(race->theirs);
  g_byte_array_unref(race->path);
  g_free(race);
}

int ply_race_list_rivals(const PlyRace *race, int cells[PLY_GRID_MAX_PLAYERS]) {
  int count = 0;
  for (int seat = 0; seat < PLY_GRID_MAX_PLAYERS; seat++)
    if (seat != race->seat && race->heads.cells[seat] != PLY_NO_CELL)
      cells[count++] = race->heads.cells[seat];
  return count;
}

/* All crashes are alike, so one stands for them. It can only help a rival that has an ally. */
static int list_moves(const PlyRace *race, int head, gboolean has_ally, guint8 moves[4]) {
  int count = 0;
  PlyMove crash = PLY_NO_MOVE;
  for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++) {
    if (race->paths->blocked[head + race->paths->offsets[move]])
      crash = move;
    else
      moves[count++] = move;
  }
  if (crash != PLY_NO_MOVE && (has_ally || count == 0))
    moves[count++] = crash;
  return count;
}

int ply_race_list_replies(const PlyRace *race, PlyMove move, PlyRound rounds[PLY_MAX_REPLIES]) {
  int rivals[PLY_GRID_MAX_PLAYERS];
  gboolean has_ally = ply_race_list_rivals(race, rivals) > 1;
  int count = 1;
  memset(rounds, PLY_NO_MOVE, sizeof *rounds);
  rounds[0].moves[race->seat] = move;
  for (int seat = 0; seat < PLY_GRID_MAX_PLAYERS; seat++) {
    guint8 moves[4];
    if (seat == race->seat || race->heads.cells[seat] == PLY_NO_CELL)
      continue;
    int n_moves = list_moves(race, race->heads.cells[seat], has_ally, moves);
    for (int i = count * n_moves - 1; i >= 0; i--) {
      rounds[i] = rounds[i % count];
      rounds[i].moves[seat] = moves[i / count];
    }
    count *= n_moves;
  }
  return count;
}

static void flip(PlyRace *race, int cell) {
  race->paths->blocked[cell] ^= 1;
  if (race->bits != NULL)
    ply_bits_flip(&race->free, race->bits[cell]);
}

PlyProspect ply_race_play(PlyRace *race, PlyRound round) {
  PlyLongestPath *paths = race->paths;
  PlyHeads targets = race->heads;
  int n_rivals = 0;
  for (int seat = 0; seat < PLY_GRID_MAX_PLAYERS; seat++)
    if (targets.cells[seat] != PLY_NO_CELL)
      targets.cells[seat] += paths->offsets[round.moves[seat]];
  for (int seat = 0; seat < PLY_GRID_MAX_PLAYERS; seat++) {
    int target = targets.cells[seat];
    gboolean lives = target != PLY_NO_CELL && !paths->blocked[target];
    for (int other = 0; lives && other < PLY_GRID_MAX_PLAYERS; other++)
      lives = other == seat || targets.cells[other] != target;
    race->heads.cells[seat] = lives ? target : PLY_NO_CELL;
    if (lives)
      flip(race, target);
    n_rivals += lives && seat != race->seat;
  }
  paths->effort->spent += 4;
  if (n_rivals == 0)
    return PLY_SAVES;
  return race->heads.cells[race->seat] == PLY_NO_CELL ? PLY_LOSES : PLY_UNKNOWN;
}

void ply_race_take_back(PlyRace *race, PlyHeads before) {
  for (int seat = 0; seat < PLY_GRID_MAX_PLAYERS; seat++)
    if (race->heads.cells[seat] != PLY_NO_CELL)
      flip(race, race->heads.cells[seat]);
  race->heads = before;
}

PlySurvey ply_race_measure(PlyRace *race) {
  PlyLongestPath *paths = race->paths;
  int rivals[PLY_GRID_MAX_PLAYERS];
  int n_rivals = ply_race_list_rivals(race, rivals);
  PlySurvey survey = {.theirs = ply_longest_path_spread(paths, rivals, n_rivals, race->theirs) -
                                n_rivals};
  int count = ply_longest_path_spread(paths, &race->heads.cells[race->seat], 1, race->mine);
  for (int i = 1; i < count; i++) {
    int mine = race->mine[paths->queue[i]], theirs = race->theirs[paths->queue[i]];
    gboolean is_shared = theirs != PLY_LONGEST_PATH_FAR;
    survey.mine += mine < theirs;
    survey.theirs -= is_shared && mine <= theirs;
    survey.is_shared |= is_shared;
    survey.front += ABS(theirs - mine) <= 1;
  }
  return survey;
}

static void seed(const PlyRace *race, const int *heads, int n_heads, PlyBits *bits) {
  ply_bits_clear(&race->board, bits);
  for (int i = 0; i < n_heads; i++)
    for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++)
      if (!race->paths->blocked[heads[i] + race->paths->offsets[move]])
        ply_bits_add(bits, race->bits[heads[i] + race->paths->offsets[move]]);
}

PlySurvey ply_race_survey(PlyRace *race) {
  PlyBitboard *board = &race->board;
  PlyBits mine, theirs, front;
  PlySeam seam;
  int rivals[PLY_GRID_MAX_PLAYERS];
  if (race->bits == NULL)
    return ply_race_measure(race);
  seed(race, rivals, ply_race_list_rivals(race, rivals), &theirs);
  seed(race, &race->heads.cells[race->seat], 1, &mine);
  memcpy(&board->free, &race->free, board->n_blocks * sizeof(PlyBlock));
  race->paths->effort->spent += (guint64)2 * PLY_NODES_PER_RACE * board->n_blocks;
  if (!ply_bitboard_race(board, &mine, &theirs))
    return ply_race_measure(race);
  ply_seam_init(&seam, board->pitch);
  for (int i = 0; i < board->n_blocks; i++)
    front.blocks[i] =
        mine.blocks[i] & (theirs.blocks[i] | PLY_BESIDE(theirs.blocks, i, board->n_blocks, seam));
  for (int i = 0; i < board->n_blocks; i++) {
    PlyBlock ties = mine.blocks[i] & theirs.blocks[i];
    mine.blocks[i] &= ~ties;
    theirs.blocks[i] &= ~ties;
  }
  int width = ply_bits_count(board, &front);
  return (PlySurvey){ply_bits_count(board, &mine), ply_bits_count(board, &theirs), width,
                     width > 0};
}
