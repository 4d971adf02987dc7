#include "lab/hunt/mistakes.h"

#include "base/text.h"
#include "lab/blame/blame.h"
#include "lab/hunt/new-file.h"

#include <math.h>

static void free_example(gpointer data) {
  PlyMistakeExample *example = data;
  g_free(example->source);
  g_free(example->reason);
  g_clear_pointer(&example->blunder, ply_blunder_unref);
  ply_scenario_free(example->recording);
  ply_forecast_unref(example->forecast);
  g_bytes_unref(example->position);
  g_free(example->file);
  g_free(example);
}

static void free_tally(gpointer tally) {
  g_ptr_array_unref(((PlyMistakeTally *)tally)->examples);
  g_free(tally);
}

PlyMistakes *ply_mistakes_new(void) {
  PlyMistakes *mistakes = g_new0(PlyMistakes, 1);
  mistakes->tallies = g_ptr_array_new_with_free_func(free_tally);
  return mistakes;
}

void ply_mistakes_free(PlyMistakes *mistakes) {
  g_ptr_array_unref(mistakes->tallies);
  g_free(mistakes->failures.message);
  g_free(mistakes->skipped.message);
  g_free(mistakes);
}

static PlyMistakeTally *tally_of(PlyMistakes *mistakes, const PlyChoice *kind) {
  for (guint i = 0; i < mistakes->tallies->len; i++)
    if (((PlyMistakeTally *)mistakes->tallies->pdata[i])->kind == kind)
      return mistakes->tallies->pdata[i];
  PlyMistakeTally *tally = g_new(PlyMistakeTally, 1);
  *tally = (PlyMistakeTally){kind, .examples = g_ptr_array_new_with_free_func(free_example)};
  g_ptr_array_add(mistakes->tallies, tally);
  return tally;
}

/* One game */

typedef struct {
  PlyMistakes *mistakes;
  const PlyTimeline *timeline;
  const PlyBlame *blame;
  guint game;
  const char *source;
} GameReview;

static PlyScenario *record(const GameReview *review, const PlyMistakeExample *example) {
  PlyScenario *recording = ply_scenario_new(ply_timeline_end(review->timeline));
  PlyBranch *line = ply_scenario_branch(recording, 0);
  g_autofree char *place = ply_mistake_example_place(example);
  g_autofree char *title = g_strconcat(_(example->kind->label), " · ", place, NULL);
  ply_timeline_free(line->timeline);
  line->timeline = ply_timeline_copy(review->timeline);
  line->fork = ply_timeline_first(line->timeline);
  ply_branch_set_bookmark(line, example->tick, example->reason);
  recording->title = ply_text_one_line(title);
  recording->seat = review->blame->seat;
  recording->tick = (int)example->tick;
  return recording;
}

/* Of each kind, the first that is counted is the game's example. */
static void count(const GameReview *review, const PlyChoice *kind, guint32 tick, double cost,
                  const char *reason, PlyBlunder *blunder) {
  PlyMistakeTally *tally = tally_of(review->mistakes, kind);
  tally->n_games = 1;
  tally->n_proven += blunder != NULL && blunder->is_proven;
  tally->millionths += (guint64)llround(fmax(cost, 0) * 1e6);
  if (tally->count++ > 0)
    return;
  g_autoptr(PlyMatch) match = ply_timeline_seek(review->timeline, tick);
  g_autofree char *first_line = g_strndup(reason, strcspn(reason, "\n"));
  PlyMistakeExample *example = g_new(PlyMistakeExample, 1);
  *example = (PlyMistakeExample){kind,
                                 review->game,
                                 g_strdup(review->source),
                                 match->chance.seed,
                                 tick,
                                 fmax(cost, 0),
                                 ply_text_one_line(first_line),
                                 blunder != NULL ? ply_blunder_ref(blunder) : NULL,
                                 .forecast = ply_forecast_ref(review->blame->forecast),
                                 .position = ply_state_identify(match->state, review->blame->seat)};
  example->recording = record(review, example);
  g_ptr_array_add(tally->examples, example);
}

/* The last that were known, since a small budget may leave a tick unsettled. */
static double points_at(const GameReview *review, guint32 tick) {
  double points = NAN;
  for (tick++; isnan(points) && tick-- > ply_timeline_first(review->timeline);)
    points = ply_forecast_points(review->blame->forecast, tick, review->blame->seat);
  return points;
}

/* It costs what the player had as the loop began, less what a stalled game is worth. */
static void count_stall(const GameReview *review) {
  guint32 last = ply_timeline_last(review->timeline), tick = review->blame->match->state->tick;
  g_autofree char *reason = ply_blame_reason(review->blame);
  count(review, &ply_stall_kind, tick,
        points_at(review, MIN(tick, last - 1)) - points_at(review, last), reason, NULL);
}

/* Only one that ends the game costs anything: all that the player had. */
static void count_failures(const GameReview *review) {
  const GArray *failures = ply_timeline_failures(review->timeline);
  for (guint i = failures->len; i-- > 0;) {
    const PlyFailure *failure = &g_array_index(failures, PlyFailure, i);
    gboolean is_forfeit = review->blame->result == PLY_BLAME_UNFINISHED && failure->stands;
    if (failure->seat == review->blame->seat)
      count(review, &ply_no_move_kind, failure->tick,
            is_forfeit ? points_at(review, failure->tick) : 0, failure->message, NULL);
  }
}

/* A default move was not the bot's choice, so it is counted apart, whatever it led to. */
static void count_blunder(const GameReview *review, PlyBlunder *blunder) {
  guint32 tick = ply_blunder_tick(blunder);
  g_autoptr(PlyMatch) at = ply_timeline_seek(review->timeline, tick);
  g_autofree char *lapse = ply_lapse_at(review->timeline, at, review->blame->seat);
  count(review, lapse != NULL ? &ply_no_move_kind : blunder->diagnosis.kind, tick,
        ply_blunder_cost(blunder), lapse != NULL ? lapse : blunder->diagnosis.reason,
        lapse != NULL ? NULL : blunder);
}

gboolean ply_mistakes_review(PlyMistakes *mistakes, const PlyTimeline *timeline, int seat,
                             guint game, const char *source, const PlyBlameOptions *options,
                             GError **error) {
  g_autoptr(PlyBlame) blame = ply_blame(timeline, seat, options, error);
  if (blame == NULL)
    return FALSE;
  GameReview review = {mistakes, timeline, blame, game, source};
  g_autoptr(GPtrArray) blunders = ply_forecast_list_blunders(blame->forecast, seat);
  for (guint i = 0; i < blunders->len; i++)
    count_blunder(&review, blunders->pdata[i]);
  if (blame->result == PLY_BLAME_STALLED)
    count_stall(&review);
  count_failures(&review);
  mistakes->n_games++;
  mistakes->outcomes[ply_timeline_end(timeline)->state->players[seat].outcome]++;
  return TRUE;
}

/* Many games. No two examples or tallies rank alike, so the order of merging does not matter. */

static int compare_examples(gconstpointer first, gconstpointer second) {
  const PlyMistakeExample *a = *(const PlyMistakeExample *const *)first,
                          *b = *(const PlyMistakeExample *const *)second;
  if (a->cost != b->cost)
    return a->cost < b->cost ? 1 : -1;
  return a->game < b->game ? -1 : 1;
}

static int compare_tallies(gconstpointer first, gconstpointer second) {
  const PlyMistakeTally *a = *(const PlyMistakeTally *const *)first,
                        *b = *(const PlyMistakeTally *const *)second;
  if (a->millionths != b->millionths)
    return a->millionths < b->millionths ? 1 : -1;
  return strcmp(a->kind->name, b->kind->name);
}

static void keep_costliest(GPtrArray *examples, guint most) {
  g_autoptr(GHashTable) seen = g_hash_table_new(g_bytes_hash, g_bytes_equal);
  g_ptr_array_sort(examples, compare_examples);
  for (guint i = 0; i < examples->len;) {
    GBytes *position = ((PlyMistakeExample *)examples->pdata[i])->position;
    if (i >= most || g_hash_table_contains(seen, position))
      g_ptr_array_remove_index(examples, i);
    else
      i += g_hash_table_add(seen, position);
  }
}

static void merge_mishaps(PlyMishaps *mishaps, PlyMishaps *more) {
  if (more->count > 0 && (mishaps->count == 0 || more->first < mishaps->first)) {
    g_free(mishaps->message);
    mishaps->message = g_steal_pointer(&more->message);
    mishaps->first = more->first;
  }
  mishaps->count += more->count;
}

void ply_mistakes_merge(PlyMistakes *mistakes, PlyMistakes *more, guint n_examples) {
  mistakes->n_games += more->n_games;
  for (PlyOutcome outcome = 0; outcome < PLY_N_OUTCOMES; outcome++)
    mistakes->outcomes[outcome] += more->outcomes[outcome];
  mistakes->name = mistakes->name != NULL ? mistakes->name : more->name;
  mistakes->has_several_names |= more->name != NULL && more->name != mistakes->name;
  merge_mishaps(&mistakes->failures, &more->failures);
  merge_mishaps(&mistakes->skipped, &more->skipped);
  for (guint i = 0; i < more->tallies->len; i++) {
    PlyMistakeTally *part = more->tallies->pdata[i], *tally = tally_of(mistakes, part->kind);
    tally->count += part->count;
    tally->n_games += part->n_games;
    tally->n_proven += part->n_proven;
    tally->millionths += part->millionths;
    while (part->examples->len > 0)
      g_ptr_array_add(tally->examples, g_ptr_array_steal_index(part->examples, 0));
    keep_costliest(tally->examples, n_examples);
  }
  g_ptr_array_sort(mistakes->tallies, compare_tallies);
}

gboolean ply_mistakes_save(PlyMistakes *mistakes, const char *folder, GError **error) {
  if (!ply_make_folder(folder, error))
    return FALSE;
  for (guint i = 0; i < mistakes->tallies->len; i++) {
    const PlyMistakeTally *tally = mistakes->tallies->pdata[i];
    for (guint j = 0, number = 0; j < tally->examples->len; j++) {
      PlyMistakeExample *example = tally->examples->pdata[j];
      g_autoptr(GFile) file = ply_claim_file(folder, tally->kind->label, &number, error);
      g_free(example->file);
      example->file = file != NULL ? ply_fill_file(file, example->recording, error) : NULL;
      if (example->file == NULL)
        return FALSE;
    }
  }
  return TRUE;
}

/* Words */

char *ply_mistakes_describe_games(const PlyMistakes *mistakes) {
  const guint *n = mistakes->outcomes;
  const struct {
    guint count;
    const char *format;
  } parts[] = {
      {mistakes->n_games, ngettext("%u game", "%u games", mistakes->n_games)},
      {n[PLY_WON], ngettext("%u win", "%u wins", n[PLY_WON])},
      {n[PLY_DRAWN], ngettext("%u draw", "%u draws", n[PLY_DRAWN])},
      {n[PLY_LOST], ngettext("%u loss", "%u losses", n[PLY_LOST])},
      {n[PLY_STALLED], ngettext("%u stall", "%u stalls", n[PLY_STALLED])},
      {n[PLY_RUNNING], ngettext("%u unfinished game", "%u unfinished games", n[PLY_RUNNING])},
  };
  GString *text = g_string_new(NULL);
  for (guint i = 0; i < G_N_ELEMENTS(parts); i++)
    if (i == 0 || parts[i].count > 0)
      g_string_append_printf(g_string_append(text, i > 0 ? " · " : ""), parts[i].format,
                             parts[i].count);
  return g_string_free(text, FALSE);
}

char *ply_mistakes_describe_problems(const PlyMistakes *mistakes) {
  const PlyMishaps *failures = &mistakes->failures, *skipped = &mistakes->skipped;
  if (failures->count > 0)
    return ply_series_describe_problems(failures->count, failures->message);
  GString *text = g_string_new(NULL);
  if (mistakes->has_several_names)
    ply_append_sentence(text, _("These are the mistakes of players with different names. To review "
                                "one, watch it in the window, or give its name to --seat."));
  if (skipped->count > 0)
    ply_append_sentence(text,
                        ngettext("%u file was left out: %s",
                                 "%u files were left out. The first is %s", skipped->count),
                        skipped->count, skipped->message);
  return g_string_free(text, text->len == 0);
}

char *ply_mistake_example_place(const PlyMistakeExample *example) {
  if (example->source == NULL)
    return g_strdup_printf(_("Seed %lu, tick %u"), (unsigned long)example->seed, example->tick);
  g_autofree char *name = g_filename_display_basename(example->source);
  return g_strdup_printf(_("%s, tick %u"), name, example->tick);
}

char *ply_mistake_example_cost(const PlyMistakeExample *example) {
  const PlyBlunder *blunder = example->blunder;
  if (blunder == NULL)
    return g_strdup_printf(_("Points lost: %.2f"), example->cost);
  g_autofree char *drop = ply_blunder_format_drop(blunder);
  return g_strconcat(drop, " · ", ply_blunder_certainty(blunder), NULL);
}
