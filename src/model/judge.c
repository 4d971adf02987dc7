#include "model/judge.h"

#include <math.h>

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

void ply_line_get_moves(const PlyLine *line, guint tick, PlyMove moves[PLY_MAX_PLAYERS]) {
  for (int seat = 0; seat < PLY_MAX_PLAYERS; seat++)
    moves[seat] = tick < ply_line_length(line, seat) ? line->moves[seat]->data[tick] : PLY_NO_MOVE;
}

int ply_line_play(const PlyLine *line, int seat, PlyState *state) {
  guint tick = 0;
  for (; tick < ply_line_length(line, seat) && ply_state_is_playing(state, seat); tick++) {
    PlyMove moves[PLY_MAX_PLAYERS];
    ply_line_get_moves(line, tick, moves);
    ply_state_advance(state, moves, NULL);
  }
  return (int)tick;
}

PlyLine ply_line_copy(const PlyLine *line) {
  PlyLine copy = {0};
  for (int seat = 0; seat < PLY_MAX_PLAYERS; seat++)
    if (line->moves[seat] != NULL)
      copy.moves[seat] =
          g_byte_array_append(g_byte_array_new(), line->moves[seat]->data, line->moves[seat]->len);
  return copy;
}

void ply_line_clear(PlyLine *line) {
  for (int seat = 0; seat < PLY_MAX_PLAYERS; seat++)
    g_clear_pointer(&line->moves[seat], g_byte_array_unref);
}

PlyJudgement ply_judgement_copy(const PlyJudgement *judgement) {
  PlyJudgement copy = *judgement;
  copy.line = ply_line_copy(&judgement->line);
  return copy;
}

void ply_judgement_clear(PlyJudgement *judgement) {
  ply_line_clear(&judgement->line);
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

PlyMove ply_judgement_best(const PlyJudgement *judgement, int seat) {
  PlyMoveSet saving = ply_rulings_find(judgement->rulings, PLY_SAVES);
  if (ply_line_length(&judgement->line, seat) > 0)
    return judgement->line.moves[seat]->data[0];
  return saving != 0 ? (PlyMove)g_bit_nth_lsf(saving, -1) : PLY_NO_MOVE;
}

PlyMoveSet ply_state_options(const PlyState *state, int seat) {
  PlyMove moves[PLY_N_MOVES];
  PlyMoveSet options = 0;
  for (int i = state->game->options(state, seat, moves) - 1; i >= 0; i--)
    options |= PLY_MOVE_BIT(moves[i]);
  return options;
}

PlyEstimates ply_state_estimate(const PlyState *state, PlyEffort *effort) {
  PlyEstimates estimates = {0};
  for (int seat = 0; seat < PLY_MAX_PLAYERS; seat++)
    for (PlyMove move = 0; move < PLY_N_MOVES; move++)
      estimates.seats[seat].points[move] = NAN;
  if (!ply_state_is_over(state) && !ply_effort_is_over(effort))
    state->game->judge->estimate(state, effort, &estimates);
  return estimates;
}

void ply_estimates_clear(PlyEstimates *estimates) {
  for (int seat = 0; seat < PLY_MAX_PLAYERS; seat++)
    for (PlyMove move = 0; move < PLY_N_MOVES; move++)
      ply_line_clear(&estimates->seats[seat].lines[move]);
}

double ply_estimate_best(const PlyEstimate *estimate, PlyMoveSet options) {
  double best = 0;
  gboolean is_open = FALSE;
  for (PlyMove move = 0; move < PLY_N_MOVES; move++) {
    is_open |= ply_moves_have(options, move) && isnan(estimate->points[move]);
    best = fmax(best, estimate->points[move]);
  }
  return is_open && best < 1 ? NAN : best;
}

void ply_estimates_share_point(PlyEstimates *estimates) {
  double sum = 0;
  for (int seat = 0; seat < PLY_MAX_PLAYERS; seat++)
    sum += ply_estimate_best(&estimates->seats[seat], 0);
  for (int seat = 0; sum > 0 && seat < PLY_MAX_PLAYERS; seat++)
    for (PlyMove move = 0; move < PLY_N_MOVES; move++)
      estimates->seats[seat].points[move] /= sum;
}

void ply_estimate_by_proof(const PlyState *state, int seat, PlyEffort *effort, double saved,
                           double lost, PlyEstimate *estimate) {
  g_auto(PlyJudgement) judgement = {0};
  state->game->judge->rule(&(PlyCase){state, seat, ply_state_options(state, seat), effort},
                           &judgement);
  for (PlyMove move = 0; move < PLY_N_MOVES; move++)
    if (judgement.rulings[move].is_proven)
      estimate->points[move] = judgement.rulings[move].prospect == PLY_SAVES ? saved : lost;
}

PlyDiagnosis ply_diagnosis_copy(const PlyDiagnosis *diagnosis) {
  const PlyScene *marks = diagnosis->marks;
  PlyDiagnosis copy = {diagnosis->kind, diagnosis->cause, g_strdup(diagnosis->reason),
                       g_strdup(diagnosis->remark),
                       ply_scene_new(marks->width, marks->height, marks->is_grid)};
  for (guint i = 0; i < marks->shapes->len; i++)
    ply_scene_add(copy.marks, NULL, ply_scene_shape(marks, i));
  return copy;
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
