#include "lab/compare/compare.h"

#include "base/text.h"

#include <math.h>

#define TOLERANCE 0.05 /* as for `expect score` */
#define CELLS_TOLD 4
#define SAME_SCALE 1.5 /* the greatest ratio between the largest scores of two players */

enum { OURS = 1, THEIRS = 2 };

static const PlyLayer differences_layer = {
    "differences", N_("Differences"),
    N_("+ marks a cell that only this player draws, and − one that only the reference draws"),
    PLY_ROLE_DANGER};

/* FALSE if the trace tints no cell, or may have left some out. */
static gboolean mark_cells(const PlyExplanation *explanation, guint8 side, guint8 *marks) {
  const PlyState *state = explanation->match->state;
  g_autoptr(PlyScene) scene = ply_scene_new((float)state->width, (float)state->height, TRUE);
  g_autoptr(PlyMoment) end = ply_moment_new(explanation->trace, PLY_STEP_END);
  ply_moment_describe(end, scene);
  gboolean has_any = FALSE;
  for (guint i = 0; i < scene->shapes->len; i++) {
    const PlyShape *shape = ply_scene_shape(scene, i);
    const PlyLayer *layer = ply_scene_layer_of(scene, shape);
    int x = (int)shape->x, y = (int)shape->y;
    if (shape->kind == PLY_SHAPE_CELL && !(layer && layer->hidden) && x >= 0 && y >= 0 &&
        x < state->width && y < state->height) {
      marks[y * state->width + x] |= side;
      has_any = TRUE;
    }
  }
  return has_any && scene->shapes->len < PLY_MAX_TRACE_SHAPES;
}

static void compare_cells(PlyComparison *comparison) {
  const PlyState *state = comparison->ours->match->state;
  if (!state->game->is_grid)
    return;
  g_autofree guint8 *marks = g_malloc0((gsize)state->width * (gsize)state->height);
  if (!mark_cells(comparison->ours, OURS, marks) || !mark_cells(comparison->theirs, THEIRS, marks))
    return;
  for (int y = 0; y < state->height; y++) {
    for (int x = 0; x < state->width; x++) {
      guint8 mark = marks[y * state->width + x];
      comparison->n_shared += mark == (OURS | THEIRS);
      if (mark != OURS && mark != THEIRS)
        continue;
      PlyPoint cell = {(float)x, (float)y};
      g_array_append_val(mark == OURS ? comparison->only_ours : comparison->only_theirs, cell);
      comparison->differences |= PLY_DIFFERS_CELLS;
    }
  }
}

/* An option that was cut at the score of the move played may be just as good. */
static gboolean may_tie(const PlyDecision *decision, PlyMove move) {
  const PlyOption *option = ply_decision_option(decision, move);
  const PlyOption *played = ply_decision_option(decision, decision->turn.move);
  return ply_moves_have(ply_decision_ties(decision), move) ||
         (option != NULL && played != NULL && option->is_bound && option->score == played->score);
}

PlyComparison *ply_comparison_new(PlyExplanation *ours, PlyExplanation *theirs) {
  PlyComparison *comparison = g_new(PlyComparison, 1);
  *comparison = (PlyComparison){.ours = ply_explanation_ref(ours),
                                .theirs = ply_explanation_ref(theirs),
                                .only_ours = g_array_new(FALSE, FALSE, sizeof(PlyPoint)),
                                .only_theirs = g_array_new(FALSE, FALSE, sizeof(PlyPoint))};
  const PlyDecision *our = &ours->decision, *their = &theirs->decision;
  if (our->turn.move != their->turn.move) {
    gboolean is_tie = may_tie(their, our->turn.move) || !ply_decision_safe(their);
    comparison->differences = is_tie ? PLY_DIFFERS_TIE : PLY_DIFFERS_MOVE;
  }
  for (int i = 0; i < our->n_options; i++) {
    /* Two searches that are both right may cut an option at different bounds. */
    if (!our->options[i].is_bound && !their->options[i].is_bound &&
        fabs(our->options[i].score - their->options[i].score) > TOLERANCE + 1e-9) {
      comparison->rescored |= PLY_MOVE_BIT(our->options[i].move);
      comparison->differences |= PLY_DIFFERS_SCORES;
    }
  }
  compare_cells(comparison);
  return comparison;
}

void ply_comparison_free(PlyComparison *comparison) {
  ply_explanation_unref(comparison->ours);
  ply_explanation_unref(comparison->theirs);
  g_array_unref(comparison->only_ours);
  g_array_unref(comparison->only_theirs);
  g_free(comparison);
}

/* What the two have in common. */

static void settle(PlyScope *scope, PlyDifferences kind, gboolean is_alike) {
  *(is_alike ? &scope->wanted : &scope->unlike) |= scope->unsettled & kind;
  scope->unsettled &= ~kind;
}

/* A bug leaves some score as it was, or negated, or else them all of about the same size. */
static void settle_scores(const PlyComparison *comparison, PlyScope *scope) {
  const PlyDecision *our = &comparison->ours->decision, *their = &comparison->theirs->decision;
  double our_size = 0, their_size = 0;
  gboolean shares_one = FALSE;
  for (int i = 0; i < our->n_options; i++) {
    double ours = fabs(our->options[i].score), theirs = fabs(their->options[i].score);
    if (our->options[i].fatal || !isfinite(ours + theirs))
      continue;
    shares_one |= theirs > TOLERANCE && fabs(ours - theirs) <= TOLERANCE;
    our_size = MAX(our_size, ours);
    their_size = MAX(their_size, theirs);
  }
  double small = MIN(our_size, their_size), large = MAX(our_size, their_size);
  if (large > 0)
    settle(scope, PLY_DIFFERS_SCORES,
           shares_one || large - small == 1 || large <= SAME_SCALE * small);
}

/* They draw the same thing if they share half of the cells that either draws. */
static void settle_cells(const PlyComparison *comparison, PlyScope *scope) {
  guint n_unshared = comparison->only_ours->len + comparison->only_theirs->len;
  if (comparison->n_shared + n_unshared > 0)
    settle(scope, PLY_DIFFERS_CELLS, comparison->n_shared >= n_unshared);
}

void ply_comparison_narrow(PlyComparison *comparison, PlyScope *scope) {
  settle_scores(comparison, scope);
  settle_cells(comparison, scope);
  comparison->ignored = PLY_DISAGREES & ~scope->wanted;
  if (comparison->ignored & PLY_DIFFERS_MOVE)
    comparison->ignored |= PLY_DIFFERS_TIE;
  if (comparison->ignored & PLY_DIFFERS_SCORES)
    comparison->rescored = 0;
  if (comparison->ignored & PLY_DIFFERS_CELLS) {
    g_array_set_size(comparison->only_ours, 0);
    g_array_set_size(comparison->only_theirs, 0);
  }
  comparison->differences &= ~comparison->ignored;
}

/* Telling. */

static void tell_cells(GPtrArray *lines, const char *sentence, const PlyState *state,
                       const GArray *cells, gboolean spelt_out) {
  if (cells->len == 0)
    return;
  GString *line = g_string_new(sentence);
  for (guint i = 0; spelt_out && i < MIN(cells->len, CELLS_TOLD); i++) {
    PlyPoint cell = g_array_index(cells, PlyPoint, i);
    g_string_append_printf(line, " %s%d,%d", i == 0 ? "(" : "", (int)cell.x,
                           ply_state_row(state, (int)cell.y));
  }
  if (spelt_out)
    g_string_append(line, cells->len > CELLS_TOLD ? " …)" : ")");
  g_ptr_array_add(lines, g_string_free(line, FALSE));
}

static void tell_drawings(const PlyComparison *comparison, gboolean spelt_out, GPtrArray *lines) {
  guint n_extra = comparison->only_ours->len, n_missing = comparison->only_theirs->len;
  g_autofree char *extra =
      g_strdup_printf(ngettext("It draws %u cell that the reference does not.",
                               "It draws %u cells that the reference does not.", n_extra),
                      n_extra);
  g_autofree char *missing =
      g_strdup_printf(ngettext("It misses %u cell that the reference draws.",
                               "It misses %u cells that the reference draws.", n_missing),
                      n_missing);
  const PlyState *state = comparison->ours->match->state;
  tell_cells(lines, extra, state, comparison->only_ours, spelt_out);
  tell_cells(lines, missing, state, comparison->only_theirs, spelt_out);
}

char *ply_comparison_tell(const PlyComparison *comparison, gboolean spelt_out) {
  const PlyDecision *our = &comparison->ours->decision, *their = &comparison->theirs->decision;
  const char *our_move = ply_move_phrase(our->turn.move);
  const char *their_move = ply_move_phrase(their->turn.move);
  g_autoptr(GPtrArray) lines = g_ptr_array_new_null_terminated(4, g_free, TRUE);
  if (comparison->differences & PLY_DIFFERS_MOVE)
    g_ptr_array_add(
        lines, g_strdup_printf(_("It chooses %s, and the reference %s."), our_move, their_move));
  else if (comparison->differences & PLY_DIFFERS_TIE)
    g_ptr_array_add(lines, g_strdup_printf(_("It chooses %s, and the reference %s. To the "
                                             "reference that is a tie, so it is not a bug."),
                                           our_move, their_move));
  else if (comparison->ignored & PLY_DIFFERS_MOVE && !comparison->differences)
    g_ptr_array_add(lines, g_strdup(_("They agree on what is compared.")));
  else if (our->turn.move == their->turn.move)
    g_ptr_array_add(lines,
                    g_strdup_printf(comparison->differences ? _("Both choose %s.")
                                                            : _("They agree: both choose %s."),
                                    our_move));
  if (comparison->rescored && !spelt_out)
    g_ptr_array_add(lines, g_strdup(_("Their scores differ.")));
  for (int i = 0; i < our->n_options && spelt_out; i++) {
    if (!ply_moves_have(comparison->rescored, our->options[i].move))
      continue;
    g_autofree char *our_score =
        ply_text_score_beside(our->options[i].score, their->options[i].score);
    g_autofree char *their_score =
        ply_text_score_beside(their->options[i].score, our->options[i].score);
    g_ptr_array_add(lines,
                    g_strdup_printf(_("%s: it scores %s, and the reference %s."),
                                    ply_move_label(our->options[i].move), our_score, their_score));
  }
  tell_drawings(comparison, spelt_out, lines);
  return g_strjoinv("\n", (char **)lines->pdata);
}

static void describe_cells(const GArray *cells, PlyStyle style, const char *sign, PlyScene *scene) {
  for (guint i = 0; i < cells->len; i++) {
    PlyPoint cell = g_array_index(cells, PlyPoint, i);
    PlyShape shape = {
        .kind = PLY_SHAPE_CELL, .role = PLY_ROLE_DANGER, .style = style, .x = cell.x, .y = cell.y};
    ply_scene_add(scene, &differences_layer, &shape);
    shape.kind = PLY_SHAPE_NUMBER;
    shape.style = 0;
    shape.text = sign;
    ply_scene_add(scene, &differences_layer, &shape);
  }
}

void ply_comparison_describe(const PlyComparison *comparison, PlyScene *scene) {
  ply_scene_declare(scene, &differences_layer);
  if (!comparison)
    return;
  const PlyState *state = comparison->theirs->match->state;
  describe_cells(comparison->only_ours, PLY_STYLE_OUTLINE, "+", scene);
  describe_cells(comparison->only_theirs, PLY_STYLE_HATCHED, "−", scene);
  if (!(comparison->differences & PLY_DIFFERS_MOVE))
    return;
  PlyMove move = comparison->theirs->decision.turn.move;
  PlyPoint place = state->game->locate(state, comparison->theirs->seat, move);
  g_autofree char *text = g_strconcat(ply_move_arrow(move), " ", _("Reference"), NULL);
  PlyShape label =
      ply_shape_label(PLY_SHAPE_BADGE, PLY_ROLE_DANGER, PLY_STYLE_OUTLINE, move, place, text);
  ply_scene_add(scene, &differences_layer, &label);
}

PlyScenario *ply_comparison_to_test(const PlyComparison *comparison) {
  const PlyDecision *their = &comparison->theirs->decision;
  PlyScenario *test = ply_scenario_new(comparison->theirs->match);
  PlyExpectation move = {PLY_EXPECT_MOVE, comparison->theirs->seat, ply_decision_ties(their)};
  g_array_append_val(test->expectations, move);
  for (int i = 0; i < their->n_options; i++) {
    const PlyOption *option = &their->options[i];
    PlyExpectation score = {PLY_EXPECT_SCORE, move.seat, PLY_MOVE_BIT(option->move), option->score};
    if (comparison->rescored & score.moves && isfinite(option->score))
      g_array_append_val(test->expectations, score);
  }
  return test;
}

/* Searching. */

/* Each side keeps its own memory from tick to tick, whatever was played. */
typedef struct {
  PlyPlayer *player;
  PlyMemory memory;
  gboolean has_memory;
} Side;

static PlyExplanation *ask(Side *side, const PlyMatch *at, int seat, GCancellable *cancellable,
                           GError **error) {
  g_autoptr(PlyMatch) match = ply_match_copy(at);
  ply_match_set_player(match, seat, side->player);
  if (side->has_memory)
    match->memory[seat] = side->memory;
  PlyExplanation *explanation = ply_explanation_new(match, seat, NULL, cancellable, error);
  if (explanation)
    side->memory = explanation->decision.turn.memory;
  side->has_memory = TRUE;
  return explanation;
}

static PlyComparison *compare_with(PlyExplanation *ours, Side *reference, const PlyMatch *at,
                                   GCancellable *cancellable, GError **error) {
  g_autoptr(PlyExplanation) theirs = ask(reference, at, ours->seat, cancellable, error);
  if (!theirs)
    g_prefix_error(error, "%s ", _("The reference could not decide."));
  return theirs ? ply_comparison_new(ours, theirs) : NULL;
}

PlyComparison *ply_compare_with(PlyExplanation *ours, PlyPlayer *reference,
                                GCancellable *cancellable, GError **error) {
  return compare_with(ours, &(Side){reference}, ours->match, cancellable, error);
}

static PlyComparison *compare_at(const PlyDisagreementSearch *search, Side sides[2],
                                 const PlyMatch *at, GCancellable *cancellable, GError **error) {
  PlyTurn turn;
  gboolean is_recorded = ply_timeline_get_turn(search->timeline, at, search->seat, &turn);
  g_autoptr(PlyExplanation) ours =
      search->subject
          ? ask(&sides[0], at, search->seat, cancellable, error)
          : ply_explanation_new(at, search->seat, is_recorded ? &turn : NULL, cancellable, error);
  if (!ours && !is_recorded && error &&
      (!search->subject || search->subject == at->players[search->seat]))
    ply_timeline_note_failure(search->timeline, search->seat, *error);
  return ours ? compare_with(ours, &sides[1], at, cancellable, error) : NULL;
}

static gboolean play_on(PlyTimeline *timeline, const PlyExplanation *ours,
                        GCancellable *cancellable, GError **error) {
  g_auto(PlyTick) tick = {0};
  tick.turns[ours->seat] = ply_turn_copy(&ours->decision.turn);
  if (!ply_timeline_decide(timeline, 1U << ours->seat, cancellable, &tick, error))
    return FALSE;
  ply_timeline_append(timeline, &tick);
  return TRUE;
}

gboolean ply_find_disagreement(PlyDisagreementSearch *search, GCancellable *cancellable,
                               GError **error) {
  Side sides[] = {{search->subject}, {search->reference}};
  g_autoptr(PlyMatch) at = ply_timeline_seek(search->timeline, search->from);
  while (search->n_compared < search->count && at->state->tick < PLY_MAX_TICKS &&
         ply_state_is_playing(at->state, search->seat)) {
    g_autoptr(PlyComparison) comparison = compare_at(search, sides, at, cancellable, error);
    if (!comparison)
      return FALSE;
    gboolean is_passed = search->n_compared++ == 0 && search->passes_first;
    settle_scores(comparison, &search->scope);
    settle_cells(comparison, &search->scope);
    if (comparison->differences & search->scope.wanted && !is_passed) {
      search->found = g_steal_pointer(&comparison);
      break;
    }
    search->n_ties += (comparison->differences & PLY_DIFFERS_TIE) != 0;
    if (search->n_compared == search->count)
      break;
    gboolean is_at_end = at->state->tick == ply_timeline_last(search->timeline);
    if (is_at_end && !play_on(search->timeline, comparison->ours, cancellable, error))
      return FALSE;
    ply_timeline_replay(search->timeline, at);
  }
  return TRUE;
}
