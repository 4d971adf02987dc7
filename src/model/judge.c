#include "model/judge.h"

void ply_line_add(PlyLine *line, int seat, PlyMove move) {
  if (line->moves[seat] == NULL)
    line->moves[seat] = g_byte_array_new();
  g_byte_array_append(line->moves[seat], &(guint8){move}, 1);
}

guint ply_line_length(const PlyLine *line, int seat) {
  return line->moves[seat] != NULL ? line->moves[seat]->len : 0;
}

char *ply_line_format(const PlyLine *line, int seat) {
  GString *text = g_string_new(NULL);
  guint length = ply_line_length(line, seat);
  for (guint from = 0, to = 0; from < length; from = to) {
    const guint8 *moves = line->moves[seat]->data;
    while (to < length && moves[to] == moves[from])
      to++;
    if (to - from > 1)
      g_string_append_printf(text, "%u", to - from);
    g_string_append_c(text, ply_move_letter(moves[from]));
  }
  return g_string_free(text, FALSE);
}

void ply_judgement_clear(PlyJudgement *judgement) {
  for (int seat = 0; seat < PLY_MAX_PLAYERS; seat++)
    g_clear_pointer(&judgement->line.moves[seat], g_byte_array_unref);
  *judgement = (PlyJudgement){0};
}

PlyMoveSet ply_rulings_find(const PlyRuling rulings[PLY_N_MOVES], PlyProspect prospect) {
  PlyMoveSet moves = 0;
  for (PlyMove move = 0; move < PLY_N_MOVES; move++)
    if (rulings[move].prospect == prospect)
      moves |= PLY_MOVE_BIT(move);
  return moves;
}

PlyMoveSet ply_rulings_find_proven(const PlyRuling rulings[PLY_N_MOVES], PlyProspect prospect) {
  PlyMoveSet moves = 0;
  for (PlyMove move = 0; move < PLY_N_MOVES; move++)
    if (rulings[move].prospect == prospect && rulings[move].is_proven)
      moves |= PLY_MOVE_BIT(move);
  return moves;
}

PlyMoveSet ply_state_options(const PlyState *state, int seat) {
  PlyMove moves[PLY_N_MOVES];
  PlyMoveSet options = 0;
  for (int i = state->game->options(state, seat, moves) - 1; i >= 0; i--)
    options |= PLY_MOVE_BIT(moves[i]);
  return options;
}

void ply_diagnosis_clear(PlyDiagnosis *diagnosis) {
  g_free(diagnosis->reason);
  g_free(diagnosis->remark);
  g_clear_pointer(&diagnosis->marks, ply_scene_free);
  *diagnosis = (PlyDiagnosis){0};
}

gboolean ply_game_require_judge(const PlyGame *game, GError **error) {
  return game->judge != NULL ||
         ply_fail(error, _("%s has no way to tell which moves lose"), _(game->label));
}

PlyDiagnosis ply_mistake_diagnose(const PlyMistake *mistake) {
  const PlyState *state = mistake->match->state;
  PlyDiagnosis diagnosis = {
      .marks = ply_scene_new((float)state->width, (float)state->height, state->game->is_grid)};
  state->game->judge->diagnose(mistake, &diagnosis);
  return diagnosis;
}

GBytes *ply_state_identify(const PlyState *state, int seat) {
  const PlyJudge *judge = state->game->judge;
  GBytes *least = NULL;
  for (int symmetry = 0; symmetry < judge->n_symmetries; symmetry++) {
    GByteArray *portrait = g_byte_array_new();
    judge->portray(state, seat, symmetry, portrait);
    g_autoptr(GBytes) bytes = g_byte_array_free_to_bytes(portrait);
    if (least == NULL || g_bytes_compare(bytes, least) < 0) {
      g_bytes_unref(least);
      least = g_steal_pointer(&bytes);
    }
  }
  return least;
}
