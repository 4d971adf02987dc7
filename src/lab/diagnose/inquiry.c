#include "lab/diagnose/inquiry.h"

#define SURVEY_LENGTH 120 /* positions of every size, which also catch a bug that is on no list */
#define BATCH 12          /* of these candidates, the most telling is asked */
#define MAX_BATCHES 400
#define MAX_FOLLOW_UPS 150
#define MAX_RIVALS 12       /* that a candidate is tried on */
#define PATIENCE 24         /* batches in a row that teach nothing */
#define SURE_BITS 20        /* one chance in a million */
#define SURE_MISSES 3       /* the times that a bug must have shown */
#define WITNESS_TRIES 60    /* for each of the three smallest sizes */
#define MAX_LAST_RESORTS 12 /* that fit every answer, and so are all but alike */
#define MAX_FAILURES 20     /* each costs a new process */

static PlySuspect *suspect_at(const PlyInquiry *inquiry, guint index) {
  return &g_array_index(inquiry->suspects, PlySuspect, index);
}

static gboolean is_right(const PlyInquiry *inquiry, const PlySuspect *suspect) {
  return suspect->bug == &inquiry->list->right;
}

static const PlyParams *params_of(const PlyInquiry *inquiry) {
  return &inquiry->plan->reference->params;
}

static void add_suspects(PlyInquiry *inquiry, const PlyBug *bug) {
  for (int variant = 0; bug->answer && variant < MAX(bug->n_variants, 1); variant++)
    if (!bug->applies || bug->applies(params_of(inquiry), variant))
      g_array_append_vals(inquiry->suspects, &(PlySuspect){bug, variant}, 1);
}

PlyInquiry ply_inquiry_start(const PlyDiagnosisPlan *plan, const PlyBugList *list,
                             GCancellable *cancellable) {
  PlyInquiry inquiry = {plan,
                        list,
                        cancellable,
                        ply_rng_stream(plan->seed, 0, PLY_STREAM_START),
                        g_ptr_array_new_with_free_func((GDestroyNotify)ply_probe_free),
                        g_array_new(FALSE, FALSE, sizeof(PlySuspect))};
  add_suspects(&inquiry, &list->right);
  add_suspects(&inquiry, &list->own_evaluation);
  for (const PlyBug *bug = list->bugs; bug->cause; bug++)
    if (!bug->is_last_resort)
      add_suspects(&inquiry, bug);
  return inquiry;
}

void ply_inquiry_clear(PlyInquiry *inquiry) {
  g_ptr_array_unref(inquiry->probes);
  g_array_unref(inquiry->suspects);
}

/* Weighing. */

/* NULL once it is ruled out. */
static PlySuspect *find_own_evaluation(const PlyInquiry *inquiry) {
  for (guint i = 0; i < inquiry->suspects->len; i++)
    if (suspect_at(inquiry, i)->bug == &inquiry->list->own_evaluation)
      return suspect_at(inquiry, i);
  return NULL;
}

static void prefer_detail(GPtrArray *contenders, PlyAspects detail) {
  gboolean is_given = FALSE;
  for (guint i = 0; i < contenders->len; i++)
    is_given |= (ply_suspect_details(contenders->pdata[i]) & detail) != 0;
  for (guint i = contenders->len; is_given && i-- > 0;)
    if (!(ply_suspect_details(contenders->pdata[i]) & detail))
      g_ptr_array_remove_index(contenders, i);
}

static gboolean accounts_for_ties(const PlySuspect *suspect) {
  return ply_suspect_has_steady_ties(suspect) || ply_suspect_details(suspect);
}

/* Any sensible bot fits a bug that calls most moves a tie, so there the ties must fit too. */
static gboolean is_vague(const PlyInquiry *inquiry, const PlySuspect *suspect) {
  return suspect->bug->cause && suspect->bits < inquiry->most_bits / 2 &&
         !accounts_for_ties(suspect);
}

/* Such a bug is never contradicted. It is ruled out all the same if the bot breaks those ties just
 * as another suspect foretells, or as an evaluation of its own might. A rival bug must account for
 * its own ties, or the bot may only have a rule for ties that looks like it. */
static void prefer_precise(const PlyInquiry *inquiry, GPtrArray *contenders) {
  double most = 0;
  for (guint i = 0; i < contenders->len; i++)
    if (is_right(inquiry, contenders->pdata[i]) || accounts_for_ties(contenders->pdata[i]))
      most = MAX(most, ((PlySuspect *)contenders->pdata[i])->bits);
  for (guint i = contenders->len; i-- > 0;) {
    const PlySuspect *suspect = contenders->pdata[i];
    if (is_vague(inquiry, suspect) &&
        (suspect->bits + SURE_BITS < most || find_own_evaluation(inquiry)))
      g_ptr_array_remove_index(contenders, i);
  }
}

GPtrArray *ply_inquiry_contenders(const PlyInquiry *inquiry) {
  GPtrArray *contenders = g_ptr_array_new();
  for (guint i = 0; i < inquiry->suspects->len; i++) {
    PlySuspect *suspect = suspect_at(inquiry, i);
    gboolean is_unseen =
        suspect->bug->shows_only_in_work && !(ply_suspect_details(suspect) & PLY_ASPECT_WORK);
    if (suspect->bug != &inquiry->list->own_evaluation && !is_unseen &&
        !ply_suspect_is_ruled_out(suspect))
      g_ptr_array_add(contenders, suspect);
  }
  prefer_precise(inquiry, contenders);
  for (PlyAspects detail = PLY_ASPECT_SCALE; detail & PLY_ASPECT_DETAILS; detail <<= 1)
    prefer_detail(contenders, detail);
  return contenders;
}

static gboolean is_same_cause(const PlySuspect *one, const PlySuspect *other) {
  return g_strcmp0(one->bug->cause, other->bug->cause) == 0;
}

static gboolean is_one_cause(const GPtrArray *contenders) {
  for (guint i = 1; i < contenders->len; i++)
    if (!is_same_cause(contenders->pdata[0], contenders->pdata[i]))
      return FALSE;
  return TRUE;
}

PlyAspects ply_inquiry_faults(const PlyInquiry *inquiry) {
  g_autoptr(GPtrArray) contenders = ply_inquiry_contenders(inquiry);
  if (contenders->len > 0 && is_right(inquiry, contenders->pdata[0]))
    return 0;
  PlyAspects faults = PLY_ASPECT_MOVE;
  if (ply_inquiry_count_misses(inquiry, PLY_ASPECT_FALLING) > 0)
    faults |= PLY_ASPECT_RISING;
  return faults | (contenders->len > 0 ? ply_suspect_details(contenders->pdata[0]) : 0);
}

guint ply_inquiry_count_misses(const PlyInquiry *inquiry, PlyAspects aspects) {
  guint count = 0;
  for (guint i = 0; i < inquiry->probes->len; i++)
    count += (((PlyProbe *)inquiry->probes->pdata[i])->misses & aspects) != 0;
  return count;
}

static double own_evaluation_bits(const PlyInquiry *inquiry) {
  return find_own_evaluation(inquiry) ? find_own_evaluation(inquiry)->bits : 0;
}

gboolean ply_inquiry_allows_own_evaluation(const PlyInquiry *inquiry) {
  return find_own_evaluation(inquiry) != NULL;
}

gboolean ply_inquiry_finds_own_evaluation(const PlyInquiry *inquiry) {
  return own_evaluation_bits(inquiry) >= SURE_BITS;
}

/* Many a slip makes a search always play its first safe move, or nearly always its last. */
static gboolean is_in_a_rut(const PlyInquiry *inquiry) {
  guint n_first = 0, n_last = 0, count = inquiry->probes->len;
  for (guint i = 0; i < count; i++) {
    const PlyDecision *decision = &((PlyProbe *)inquiry->probes->pdata[i])->decision;
    PlyMove first = PLY_NO_MOVE, last = PLY_NO_MOVE;
    for (int place = 0; place < decision->n_options; place++) {
      last = decision->options[place].fatal ? last : decision->options[place].move;
      first = first == PLY_NO_MOVE ? last : first;
    }
    n_first += decision->turn.move == first;
    n_last += decision->turn.move == last;
  }
  return inquiry->list->has_bounds && (n_first == count || n_last > count * 7 / 8);
}

static gboolean is_beyond_chance(const PlyInquiry *inquiry, const PlySuspect *suspect) {
  return !is_vague(inquiry, suspect) && suspect->bits >= SURE_BITS + own_evaluation_bits(inquiry) &&
         (ply_suspect_details(suspect) || !is_in_a_rut(inquiry));
}

const PlySuspect *ply_inquiry_culprit(const PlyInquiry *inquiry) {
  g_autoptr(GPtrArray) contenders = ply_inquiry_contenders(inquiry);
  if (!is_one_cause(contenders) ||
      ply_inquiry_count_misses(inquiry, ply_inquiry_faults(inquiry)) < SURE_MISSES)
    return NULL;
  for (guint i = 0; i < contenders->len; i++)
    if (is_beyond_chance(inquiry, contenders->pdata[i]))
      return contenders->pdata[i];
  return NULL;
}

/* How well a position shows a fault, from worst to best. */
typedef enum {
  SHOWS_NOTHING,
  SHOWS_DETAIL,
  SHOWS_MORE_NODES,
  SHOWS_NUMBERS, /* other scores, or so many more nodes that no way to count explains them */
  SHOWS_ORDER,
  SHOWS_TIE, /* a wrong move, but the bot scores a right one the same */
  SHOWS_MOVE,
} Showing;

static gboolean ties_with_right_move(const PlyProbe *probe) {
  for (PlyMove move = 0; move < PLY_N_MOVES; move++)
    if (ply_moves_have(probe->right_moves, move) &&
        ply_probe_score(probe, move) == ply_probe_score(probe, probe->decision.turn.move))
      return TRUE;
  return FALSE;
}

static Showing rank_as_witness(const PlyProbe *probe, PlyAspects faults) {
  PlyAspects misses = probe->misses & faults;
  guint64 nodes = misses & PLY_ASPECT_NODES ? probe->nodes : 0;
  if (misses & PLY_ASPECT_MOVE)
    return ties_with_right_move(probe) ? SHOWS_TIE : SHOWS_MOVE;
  if (misses & PLY_ASPECT_RISING)
    return SHOWS_ORDER;
  if (misses & PLY_ASPECT_SCORES || nodes > probe->reference_nodes * 3 / 2)
    return SHOWS_NUMBERS;
  if (nodes > probe->reference_nodes)
    return SHOWS_MORE_NODES;
  return misses != 0 ? SHOWS_DETAIL : SHOWS_NOTHING;
}

const PlyProbe *ply_inquiry_witness(const PlyInquiry *inquiry) {
  PlyAspects faults = ply_inquiry_faults(inquiry);
  const PlyProbe *best = NULL;
  for (guint i = 0; i < inquiry->probes->len; i++) {
    const PlyProbe *probe = inquiry->probes->pdata[i];
    int lead =
        (int)rank_as_witness(probe, faults) - (best ? (int)rank_as_witness(best, faults) : 0);
    if (lead > 0 || (lead == 0 && best && ply_probe_area(probe) < ply_probe_area(best)))
      best = probe;
  }
  return best;
}

/* Asking. */

static void hear(PlyInquiry *inquiry, PlyProbe *probe) {
  PlyBugQuestion question = ply_probe_question(probe, inquiry->list, params_of(inquiry));
  guint n_left = 0;
  probe->misses = ~0U;
  for (guint i = 0; i < inquiry->suspects->len; i++) {
    PlySuspect *suspect = suspect_at(inquiry, i);
    PlyAspects fits = ply_suspect_hear(suspect, probe, &question);
    if (is_right(inquiry, suspect))
      probe->misses &= ~fits;
    if (is_right(inquiry, suspect) || !ply_suspect_is_ruled_out(suspect))
      *suspect_at(inquiry, n_left++) = *suspect;
  }
  g_array_set_size(inquiry->suspects, n_left);
}

static gboolean reads_steps(const PlyBugList *list) {
  gboolean does = list->right.allows_steps != NULL;
  for (const PlyBug *bug = list->bugs; bug->cause; bug++)
    does |= bug->allows_steps != NULL;
  return does;
}

static gboolean try_unwatched(PlyInquiry *inquiry, const PlyProbe *watched, GError **error) {
  if (watched->failure || (watched->steps->len > 0 && reads_steps(inquiry->list)))
    return TRUE;
  g_autoptr(PlyProbe) again = ply_probe_repeat(watched);
  if (!ply_probe_ask(again, inquiry->plan->bot, FALSE, inquiry->cancellable, error))
    return FALSE;
  PlyMove move = watched->decision.turn.move;
  inquiry->is_unwatched =
      !again->failure && again->nodes == watched->nodes &&
      isnan(ply_probe_score(again, move)) == isnan(ply_probe_score(watched, move));
  return TRUE;
}

/* Takes `probe`. */
static gboolean ask(PlyInquiry *inquiry, PlyProbe *probe, GError **error) {
  g_ptr_array_add(inquiry->probes, probe);
  if (!ply_probe_ask(probe, inquiry->plan->bot, !inquiry->is_unwatched, inquiry->cancellable,
                     error) ||
      (inquiry->probes->len == 1 && !try_unwatched(inquiry, probe, error)))
    return FALSE;
  hear(inquiry, probe);
  inquiry->most_bits += log2(ply_moves_count(probe->safe));
  inquiry->reported |=
      (isnan(ply_probe_score(probe, probe->decision.turn.move)) ? 0 : PLY_ASPECT_SCORES) |
      (probe->nodes > 0 ? PLY_ASPECT_NODES : 0);
  inquiry->n_failures += probe->failure != NULL;
  if (inquiry->n_failures > 0) {
    g_autoptr(GPtrArray) contenders = ply_inquiry_contenders(inquiry);
    inquiry->is_stopped =
        contenders->len == 0 || probe->has_timed_out || inquiry->n_failures == MAX_FAILURES;
  }
  ply_progress_report(inquiry->plan->progress, inquiry->probes->len, SURVEY_LENGTH * 5 / 4);
  return TRUE;
}

/* May be NULL. */
static PlyProbe *draw_probe(PlyInquiry *inquiry, int size) {
  int seat = 0;
  PlyState *state =
      inquiry->list->position(inquiry->plan->game, params_of(inquiry), size, &inquiry->rng, &seat);
  if (!state || g_cancellable_is_cancelled(inquiry->cancellable)) {
    g_free(state);
    return NULL;
  }
  guint64 seed = ply_rng_below(&inquiry->rng, 1000);
  return ply_probe_new(ply_match_new(state, seed), seat, inquiry->list, params_of(inquiry));
}

/* Most have a wrong move to make, and the rest show how the bot scores a tie. */
static gboolean survey(PlyInquiry *inquiry, GError **error) {
  for (int i = 0; i < SURVEY_LENGTH && !inquiry->is_stopped; i++) {
    for (int tries = 0; tries < BATCH; tries++) {
      g_autoptr(PlyProbe) probe = draw_probe(inquiry, i * inquiry->list->n_sizes / SURVEY_LENGTH);
      if (!probe || (i % 6 != 5 && (probe->safe & ~probe->right_moves) == 0))
        continue;
      if (!ask(inquiry, g_steal_pointer(&probe), error))
        return FALSE;
      break;
    }
  }
  return TRUE;
}

static gboolean ask_own_positions(PlyInquiry *inquiry, GError **error) {
  const GPtrArray *matches = inquiry->plan->matches;
  for (guint i = 0; matches && i < matches->len && !inquiry->is_stopped; i++) {
    PlyProbe *probe = ply_probe_new(ply_match_copy(matches->pdata[i]), inquiry->plan->seat,
                                    inquiry->list, params_of(inquiry));
    if (probe && !ask(inquiry, probe, error))
      return FALSE;
  }
  return TRUE;
}

/* The wrong moves come first, since they rule out nearly every variant at once. */
static gboolean catch_up(const PlyInquiry *inquiry, PlySuspect *suspect) {
  for (guint i = 0, count = inquiry->probes->len; i < 2 * count; i++) {
    const PlyProbe *probe = inquiry->probes->pdata[i % count];
    if (((probe->misses & PLY_ASPECT_MOVE) != 0) != (i < count))
      continue;
    PlyBugQuestion question = ply_probe_question(probe, inquiry->list, params_of(inquiry));
    ply_suspect_hear(suspect, probe, &question);
    if (ply_suspect_is_ruled_out(suspect) || g_cancellable_is_cancelled(inquiry->cancellable))
      return FALSE;
  }
  return TRUE;
}

static void add_last_resorts(PlyInquiry *inquiry) {
  if (inquiry->is_stopped || ply_inquiry_culprit(inquiry) ||
      ply_inquiry_count_misses(inquiry, PLY_ASPECT_MOVE) == 0)
    return;
  guint n_left = inquiry->suspects->len, n_before = n_left;
  for (const PlyBug *bug = inquiry->list->bugs; bug->cause; bug++)
    if (bug->is_last_resort)
      add_suspects(inquiry, bug);
  for (guint i = n_before; i < inquiry->suspects->len && n_left < n_before + MAX_LAST_RESORTS; i++)
    if (catch_up(inquiry, suspect_at(inquiry, i)))
      *suspect_at(inquiry, n_left++) = *suspect_at(inquiry, i);
  g_array_set_size(inquiry->suspects, n_left);
}

/* Choosing. */

static gboolean scores_differ(const PlyBugAnswer *one, const PlyBugAnswer *other,
                              PlyMoveSet moves) {
  for (PlyMove move = 0; move < PLY_N_MOVES; move++)
    if (ply_moves_have(moves, move) && fabs(one->scores[move] - other->scores[move]) > 0)
      return TRUE;
  return FALSE;
}

static gboolean orders_differ(const PlyBugAnswer *one, const PlyBugAnswer *other) {
  for (PlyMove high = 0; high < PLY_N_MOVES; high++)
    for (PlyMove low = 0; low < PLY_N_MOVES; low++)
      if (one->scores[high] > one->scores[low] && other->scores[high] < other->scores[low])
        return TRUE;
  return FALSE;
}

static gboolean counts_differ(const PlyBugAnswer *one, const PlyBugAnswer *other) {
  return one->n_counts > 0 && other->n_counts > 0 &&
         (one->counts[0].most < other->counts[0].least ||
          other->counts[0].most < one->counts[0].least);
}

/* From 0, if no reply could tell the two apart, to 3 if any reply must. */
static int rate_difference(const PlyInquiry *inquiry, const PlyBugAnswer *one,
                           const PlyBugAnswer *other) {
  if (one->moves == 0 || other->moves == 0)
    return 0;
  gboolean shows_order = inquiry->reported & PLY_ASPECT_SCORES && !inquiry->list->has_bounds;
  if ((one->moves & other->moves) == 0 || (shows_order && orders_differ(one, other)))
    return 3;
  if ((inquiry->reported & PLY_ASPECT_SCORES && scores_differ(one, other, one->moves)) ||
      (inquiry->reported & PLY_ASPECT_NODES && counts_differ(one, other)))
    return 2;
  return one->moves != other->moves;
}

/* How much a position would tell: between causes, or about the one that is left. */
static double rate(const PlyInquiry *inquiry, const GPtrArray *contenders, const PlyProbe *probe) {
  PlyBugQuestion question = ply_probe_question(probe, inquiry->list, params_of(inquiry));
  const PlySuspect *first = contenders->pdata[0];
  PlyBugAnswer answer = is_right(inquiry, first)
                            ? probe->reference
                            : ply_bug_answer(first->bug, first->variant, &question);
  if (answer.moves == 0 || answer.may_crash)
    return 0;
  if (is_one_cause(contenders))
    return is_beyond_chance(inquiry, first) ? rate_difference(inquiry, &answer, &probe->reference)
                                            : ply_bits_of(probe, answer.moves);
  int sum = 0;
  guint stride = contenders->len / MAX_RIVALS + 1,
        start = (guint)probe->match->chance.seed % stride;
  for (guint i = 1 + start; i < contenders->len; i += stride) {
    const PlySuspect *rival = contenders->pdata[i];
    if (is_same_cause(first, rival))
      continue;
    PlyBugAnswer other = ply_bug_answer(rival->bug, rival->variant, &question);
    int difference = rate_difference(inquiry, &answer, &other);
    /* A bug that would play a right move here cannot be caught by its move. */
    gboolean is_hidden = is_right(inquiry, first) && (other.moves & ~probe->right_moves) == 0;
    /* Each side in turn gets the chance of a move that the other would not play. */
    PlyMoveSet own =
        inquiry->probes->len % 2 ? answer.moves & ~other.moves : other.moves & ~answer.moves;
    sum += difference == 1 && is_hidden ? 0 : difference * difference + (own != 0);
  }
  return sum;
}

/* NULL if none of a batch would tell anything. */
static PlyProbe *choose(PlyInquiry *inquiry, const GPtrArray *contenders, int size) {
  PlyProbe *best = NULL;
  double best_rating = 0;
  for (int i = 0; i < BATCH; i++) {
    g_autoptr(PlyProbe) probe = draw_probe(inquiry, size);
    double rating = probe ? rate(inquiry, contenders, probe) : 0;
    if (rating > best_rating) {
      g_clear_pointer(&best, ply_probe_free);
      best = g_steal_pointer(&probe);
      best_rating = rating;
    }
  }
  return best;
}

/* The suspects that more questions could tell apart or confirm. */
static GPtrArray *list_undecided(const PlyInquiry *inquiry) {
  GPtrArray *contenders = ply_inquiry_contenders(inquiry);
  gboolean is_cleared =
      contenders->len > 0 && is_right(inquiry, contenders->pdata[0]) && is_one_cause(contenders);
  if (is_cleared || ply_inquiry_culprit(inquiry))
    g_ptr_array_set_size(contenders, 0);
  else if (contenders->len == 0 && find_own_evaluation(inquiry) &&
           !ply_inquiry_finds_own_evaluation(inquiry))
    g_ptr_array_add(contenders, find_own_evaluation(inquiry));
  return contenders;
}

/* It gives up soonest on bugs that only look like the right algorithm. */
static gboolean cross_examine(PlyInquiry *inquiry, GError **error) {
  int n_small_sizes = (inquiry->list->n_sizes * 2 + 2) / 3;
  guint most_probes = inquiry->probes->len + MAX_FOLLOW_UPS;
  for (int batch = 0, idle = 0; batch < MAX_BATCHES && !inquiry->is_stopped; batch++, idle++) {
    g_autoptr(GPtrArray) undecided = list_undecided(inquiry);
    if (undecided->len == 0 || inquiry->probes->len == most_probes ||
        (is_right(inquiry, undecided->pdata[0]) && idle >= PATIENCE))
      break;
    guint n_suspects = inquiry->suspects->len;
    PlyProbe *probe = choose(inquiry, undecided, n_small_sizes - 1 - batch % n_small_sizes);
    if (probe && !ask(inquiry, probe, error))
      return FALSE;
    idle = inquiry->suspects->len < n_suspects ? 0 : idle;
  }
  return TRUE;
}

/* Looks on the small boards for a wrong move of the culprit's that would be a better witness. */
static gboolean seek_witness(PlyInquiry *inquiry, GError **error) {
  const PlySuspect *culprit = ply_inquiry_culprit(inquiry);
  const PlyProbe *witness = ply_inquiry_witness(inquiry);
  for (int i = 0; i < 3 * WITNESS_TRIES && culprit && !culprit->bug->shows_only_in_work; i++) {
    g_autoptr(PlyProbe) probe =
        draw_probe(inquiry, MIN(i / WITNESS_TRIES, inquiry->list->n_sizes - 1));
    if (!probe)
      continue;
    if (rank_as_witness(witness, PLY_ASPECT_MOVE) == SHOWS_MOVE &&
        ply_probe_area(probe) >= ply_probe_area(witness))
      break;
    PlyBugQuestion question = ply_probe_question(probe, inquiry->list, params_of(inquiry));
    PlyMoveSet moves = ply_bug_answer(culprit->bug, culprit->variant, &question).moves;
    if (moves == 0 || moves & probe->right_moves)
      continue;
    if (!ask(inquiry, g_steal_pointer(&probe), error))
      return FALSE;
    culprit = ply_inquiry_culprit(inquiry);
    witness = ply_inquiry_witness(inquiry);
  }
  return TRUE;
}

static gboolean count_reference_nodes(PlyInquiry *inquiry, GError **error) {
  gboolean is_needed = ply_inquiry_faults(inquiry) & PLY_ASPECT_NODES &&
                       ply_inquiry_count_misses(inquiry, PLY_ASPECT_MOVE) == 0;
  for (guint i = 0; is_needed && i < inquiry->probes->len; i++) {
    PlyProbe *probe = inquiry->probes->pdata[i];
    g_auto(PlyDecision) decision = {0};
    ply_match_set_player(probe->match, probe->seat, inquiry->plan->reference);
    if (!ply_match_decide_move(probe->match, probe->seat, inquiry->cancellable, &decision, error))
      return FALSE;
    probe->reference_nodes = decision.nodes;
  }
  return TRUE;
}

gboolean ply_inquiry_run(PlyInquiry *inquiry, GError **error) {
  if (!survey(inquiry, error) || !ask_own_positions(inquiry, error))
    return FALSE;
  add_last_resorts(inquiry);
  return cross_examine(inquiry, error) && seek_witness(inquiry, error) &&
         count_reference_nodes(inquiry, error) &&
         !g_cancellable_set_error_if_cancelled(inquiry->cancellable, error);
}
