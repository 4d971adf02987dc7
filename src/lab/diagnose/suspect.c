#include "lab/diagnose/suspect.h"

#define TOLERANCE 1e-6
#define SURE_SCORES 20

G_STATIC_ASSERT(PLY_N_MOVES *PLY_N_MOVES <= 32 && PLY_MAX_COUNTS <= 32);

/* A bot may score tied moves apart, to break the tie, so only a reversal counts. */
static PlyAspects fit_order(const PlyProbe *probe, const PlyBugAnswer *answer) {
  PlyAspects fits = PLY_ASPECT_ORDER;
  for (PlyMove high = 0; high < PLY_N_MOVES; high++) {
    for (PlyMove low = 0; low < PLY_N_MOVES; low++) {
      if (!(answer->scores[high] > answer->scores[low] + TOLERANCE))
        continue;
      double lead = ply_probe_score(probe, high) - ply_probe_score(probe, low);
      fits &= ~(lead < 0 ? PLY_ASPECT_RISING : lead > 0 ? PLY_ASPECT_FALLING : 0);
    }
  }
  return fits;
}

static void note_detail(PlySuspect *suspect, PlyAspects detail, gboolean does_fit,
                        PlyAspects *fits) {
  suspect->seen |= does_fit ? detail : 0;
  *fits &= does_fit ? ~0U : ~detail;
}

static gboolean is_on_scale(PlyScoreScale *scale, double from, double to) {
  if (scale->n_points == 0)
    *scale = (PlyScoreScale){1, .from = from, .to = to};
  if (scale->n_points == 1 && from != scale->from) {
    scale->slope = (to - scale->to) / (from - scale->from);
    scale->n_points = 2;
    return scale->slope != 0;
  }
  scale->n_checks += scale->n_points == 2;
  return fabs(scale->to + scale->slope * (from - scale->from) - to) < TOLERANCE;
}

/* Whether `score` is `exact` to as many decimals as it has, as 33 and 33.33 are 100 / 3. */
static gboolean is_rounded(double score, double exact) {
  double unit = 1;
  while (unit > 100 * TOLERANCE && fabs(remainder(score, unit)) > TOLERANCE)
    unit /= 10;
  return fabs(score - exact) < unit - TOLERANCE;
}

static void fit_scores(PlySuspect *suspect, const PlyProbe *probe, const PlyBugAnswer *answer,
                       gboolean has_bounds, PlyAspects *fits) {
  for (PlyMove move = 0; move < PLY_N_MOVES; move++) {
    double score = ply_probe_score(probe, move), foretold = answer->scores[move];
    if (isnan(score) || !isfinite(foretold) || (has_bounds && move != probe->decision.turn.move))
      continue;
    score = is_rounded(score, foretold) ? foretold : score;
    note_detail(suspect, PLY_ASPECT_SCORES, fabs(score - foretold) < TOLERANCE, fits);
    note_detail(suspect, PLY_ASPECT_SCALE, is_on_scale(&suspect->scale, foretold, score), fits);
  }
  /* A few scores may fall on one line by chance. */
  if (suspect->scale.n_checks < SURE_SCORES)
    suspect->seen &= ~PLY_ASPECT_SCALE;
}

/* The bot must count in one way throughout. */
static void fit_nodes(PlySuspect *suspect, const PlyProbe *probe, const PlyBugAnswer *answer,
                      PlyAspects *fits) {
  guint ways = 0;
  for (int way = 0; way < answer->n_counts; way++) {
    if (probe->nodes >= answer->counts[way].least && probe->nodes <= answer->counts[way].most)
      ways |= 1U << way;
    else
      suspect->ways_out |= 1U << way;
  }
  note_detail(suspect, PLY_ASPECT_NODES, ways != 0, fits);
  if (answer->n_counts > 0 && (ways & ~suspect->ways_out) == 0)
    suspect->broken |= PLY_ASPECT_NODES;
}

static guint32 pair_bit(int chosen, int other) {
  return 1U << (chosen * PLY_N_MOVES + other);
}

static void note_preferences(PlySuspect *suspect, const PlyDecision *decision, PlyMoveSet tied) {
  const PlyOption *chosen = ply_decision_option(decision, decision->turn.move);
  for (int i = 0; chosen && i < decision->n_options; i++) {
    const PlyOption *other = &decision->options[i];
    if (other == chosen || other->fatal || !ply_moves_have(tied, other->move))
      continue;
    suspect->preferences[0] |= pair_bit(chosen->move, other->move);
    suspect->preferences[1] |= pair_bit((int)(chosen - decision->options), i);
  }
}

static gboolean is_steady(guint32 preferences) {
  for (int one = 0; one < PLY_N_MOVES; one++)
    for (int other = 0; other < one; other++)
      if (preferences & pair_bit(one, other) && preferences & pair_bit(other, one))
        return FALSE;
  return TRUE;
}

gboolean ply_suspect_has_steady_ties(const PlySuspect *suspect) {
  return is_steady(suspect->preferences[0]) || is_steady(suspect->preferences[1]);
}

double ply_bits_of(const PlyProbe *probe, PlyMoveSet moves) {
  return log2((double)ply_moves_count(probe->safe | moves) / ply_moves_count(moves));
}

static gboolean fit_steps(const PlySuspect *suspect, const PlyProbe *probe,
                          PlyBugQuestion question) {
  const PlyBug *bug = suspect->bug;
  question.data = bug->data;
  return bug->allows_steps && bug->allows_steps(&question, suspect->variant,
                                                (PlyPoint *)probe->steps->data, probe->steps->len);
}

static PlyAspects fit_reply(PlySuspect *suspect, const PlyProbe *probe,
                            const PlyBugQuestion *question, const PlyBugAnswer *answer) {
  gboolean has_bounds = question->list->has_bounds;
  PlyAspects fits = PLY_ASPECT_DETAILS | (has_bounds ? PLY_ASPECT_ORDER : fit_order(probe, answer));
  if (ply_moves_have(answer->moves, probe->decision.turn.move))
    fits |= PLY_ASPECT_MOVE;
  fit_scores(suspect, probe, answer, has_bounds, &fits);
  if (probe->nodes > 0)
    fit_nodes(suspect, probe, answer, &fits);
  if (probe->steps->len > 0)
    note_detail(suspect, PLY_ASPECT_STEPS, fit_steps(suspect, probe, *question), &fits);
  suspect->bits += ply_bits_of(probe, answer->moves);
  note_preferences(suspect, &probe->decision, answer->moves);
  return fits;
}

PlyAspects ply_suspect_hear(PlySuspect *suspect, const PlyProbe *probe,
                            const PlyBugQuestion *question) {
  gboolean is_reference = suspect->bug == &question->list->right && suspect->variant == 0;
  PlyBugAnswer answer =
      is_reference ? probe->reference : ply_bug_answer(suspect->bug, suspect->variant, question);
  PlyAspects fits = ~0U;
  /* Silence is no answer, so a bug that explained the others stands. */
  if (probe->failure && (probe->has_timed_out ? !suspect->bug->cause : !answer.may_crash))
    fits &= ~PLY_ASPECT_MOVE;
  else if (!probe->failure && answer.moves != 0)
    fits = fit_reply(suspect, probe, question, &answer);
  suspect->broken |= ~fits;
  return fits;
}

gboolean ply_suspect_is_ruled_out(const PlySuspect *suspect) {
  PlyAspects broken = suspect->broken;
  gboolean may_fit_work = ply_suspect_details(suspect) & PLY_ASPECT_WORK;
  return broken & PLY_ASPECT_MOVE || (broken & PLY_ASPECT_ORDER) == PLY_ASPECT_ORDER ||
         (suspect->bug->shows_only_in_work && broken & PLY_ASPECT_WORK && !may_fit_work);
}
