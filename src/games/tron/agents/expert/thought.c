#include "games/tron/agents/expert/thought.h"

/* Sizes the table for a budget in time. It must not depend on the effort, which a replay changes
 * from a result into a limit. */
#define NODES_PER_MILLISECOND 3000

static double score_of(const PlyThought *thought, int i) {
  if (thought->kind == PLY_THOUGHT_DUEL)
    return (double)thought->verdicts[i].score / PLY_POINT;
  return thought->kind == PLY_THOUGHT_TRAIL ? thought->trails[i].length : thought->trails[i].room;
}

/* Between equal trails, the one that hugs the walls leaves the most ways to do better. */
static void end_round(PlyThought *thought, int level) {
  PlyRound round = {level, thought->budget.nodes};
  int best = 0;
  for (int i = 0; i < thought->n_moves; i++) {
    round.scores[i] = score_of(thought, i);
    if (round.scores[i] > round.scores[best] ||
        (round.scores[i] == round.scores[best] &&
         thought->trails[i].exits < thought->trails[best].exits))
      best = i;
  }
  thought->best = best;
  thought->budget.is_binding = TRUE;
  g_array_append_val(thought->rounds, round);
}

static void clear_verdicts(PlyDuelVerdict verdicts[4]) {
  for (int i = 0; i < 4; i++)
    g_clear_pointer(&verdicts[i].sketch, g_array_unref);
}

/* A round counts only if it is complete, since scores from different depths do not compare. */
static gboolean deepen(PlyThought *thought, PlyDuel *duel, int depth) {
  PlyDuelVerdict deeper[4] = {0};
  for (int i = 0; i < thought->n_moves; i++) {
    const PlyDuelVerdict *last = &thought->verdicts[i];
    deeper[i] = *last;
    if (thought->budget.request->trace != NULL)
      deeper[i].sketch =
          last->is_final ? g_array_ref(last->sketch) : g_array_new(FALSE, FALSE, sizeof(PlyNode));
    if (!last->is_final)
      ply_duel_score(duel, thought->moves[i], depth, &deeper[i]);
  }
  clear_verdicts(thought->budget.is_spent ? deeper : thought->verdicts);
  if (thought->budget.is_spent)
    return FALSE;
  memcpy(thought->verdicts, deeper, sizeof deeper);
  end_round(thought, depth);
  return TRUE;
}

static gboolean is_duel_settled(const PlyThought *thought, int win) {
  gboolean is_final = TRUE;
  for (int i = 0; i < thought->n_moves; i++)
    is_final &= thought->verdicts[i].is_final;
  return is_final || thought->n_moves == 1 || thought->verdicts[thought->best].score > win / 2;
}

static void think_of_duel(PlyThought *thought, PlyPosition *position, PlyTranspositions *table) {
  g_auto(PlyDuel) duel;
  ply_duel_init(&duel, position, table, &thought->budget);
  thought->kind = PLY_THOUGHT_DUEL;
  for (int depth = 1; depth <= PLY_DUEL_MAX_DEPTH; depth++)
    if (!deepen(thought, &duel, depth) || is_duel_settled(thought, duel.win))
      return;
}

/* FALSE if no option is left that could beat the best trail. */
static gboolean improve_trails(PlyThought *thought, PlyPosition *position, PlyTranspositions *table,
                               int detours) {
  int longest = thought->trails[thought->best].length;
  gboolean has_tried = FALSE;
  for (int i = 0; i < thought->n_moves; i++) {
    PlyTrail *trail = &thought->trails[i];
    if (trail->is_proven || trail->room <= longest)
      continue;
    ply_trail_improve(trail, position, position->heads.cells[PLY_ME], detours, table,
                      &thought->budget);
    has_tried = TRUE;
  }
  return has_tried;
}

static void think_of_filling(PlyThought *thought, PlyPosition *position, PlyTranspositions *table) {
  thought->kind = PLY_THOUGHT_ROOM;
  for (int i = 0; i < thought->n_moves && ply_budget_spend(&thought->budget); i++)
    ply_trail_init(&thought->trails[i], position, position->heads.cells[PLY_ME], thought->moves[i]);
  end_round(thought, -1);
  if (thought->trails[thought->best].room > PLY_FILL_MAX_CELLS)
    return;

  for (int detours = 0; detours < PLY_DEPTH_FINAL && !thought->budget.is_spent; detours++) {
    /* Until every option has a trail, their lengths cannot be compared. */
    if (!improve_trails(thought, position, table, detours) ||
        (detours == 0 && thought->budget.is_spent))
      return;
    thought->kind = PLY_THOUGHT_TRAIL;
    end_round(thought, detours);
    if (thought->n_moves == 1)
      return;
  }
}

static gboolean is_alone(PlyPosition *position) {
  PlyDivision division;
  ply_divide(position, &division);
  return division.is_apart;
}

PlyThought *ply_think(const PlyRequest *request, const PlyDecision *decision,
                      PlyParamValue allowed) {
  PlyThought *thought = g_new0(PlyThought, 1);
  thought->budget = ply_budget_start(request, allowed);
  thought->rounds = g_array_new(FALSE, FALSE, sizeof(PlyRound));
  for (int i = 0; i < decision->n_options; i++)
    if (!decision->options[i].fatal)
      thought->moves[thought->n_moves++] = decision->options[i].move;

  g_auto(PlyPosition) position;
  ply_position_init(&position, ply_grid_of(request->state), request->seat);
  memcpy(thought->seats, position.seats, sizeof position.seats);
  PlyTranspositions table = ply_transpositions_new(
      (guint64)allowed.number * (allowed.milliseconds ? NODES_PER_MILLISECOND : 1));
  if (is_alone(&position))
    think_of_filling(thought, &position, &table);
  else
    think_of_duel(thought, &position, &table);
  g_free(table.entries);
  return thought;
}

void ply_thought_free(PlyThought *thought) {
  clear_verdicts(thought->verdicts);
  g_array_unref(thought->rounds);
  g_clear_error(&thought->budget.error);
  g_free(thought);
}
