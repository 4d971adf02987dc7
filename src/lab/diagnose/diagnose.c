#include "lab/diagnose/diagnose.h"

#include "lab/diagnose/verdict.h"

#define MAX_PER_RECORDING 500
#define N_REPEATS 30

void ply_diagnosis_add_matches(GPtrArray *matches, const PlyTimeline *timeline) {
  guint32 first = ply_timeline_first(timeline), last = ply_timeline_last(timeline);
  guint32 stride = (last - first) / MAX_PER_RECORDING + 1;
  for (guint32 tick = first + (last - first) % stride; tick <= last; tick += stride)
    g_ptr_array_add(matches, ply_timeline_seek(timeline, tick));
}

/* Counts the wrong moves that change when the bot is asked again, with the seed raised by `reseed`.
 * A change between two that it scores the same only breaks a tie. */
static gboolean count_changes(const PlyInquiry *inquiry, int reseed, int *count, GError **error) {
  const PlyDiagnosisPlan *plan = inquiry->plan;
  for (guint i = 0, n_asked = 0; i < inquiry->probes->len && n_asked < N_REPEATS; i++) {
    const PlyProbe *first = inquiry->probes->pdata[i];
    if (!(first->misses & PLY_ASPECT_MOVE))
      continue;
    n_asked++;
    g_autoptr(PlyProbe) again = ply_probe_repeat(first);
    again->match->chance.seed += reseed;
    if (!ply_probe_ask(again, plan->bot, !inquiry->is_unwatched, inquiry->cancellable, error))
      return FALSE;
    PlyMove before = first->decision.turn.move, after = again->decision.turn.move;
    *count += before != after && ply_probe_score(first, before) != ply_probe_score(first, after);
    if (again->failure)
      break;
  }
  return TRUE;
}

/* Whether its right moves are no more than a choice among the safe ones would give. */
static gboolean is_no_better_than_chance(const PlyInquiry *inquiry) {
  double surplus = 0, variance = 0;
  for (guint i = 0; i < inquiry->probes->len; i++) {
    const PlyProbe *probe = inquiry->probes->pdata[i];
    double chance =
        (double)ply_moves_count(probe->right_moves & probe->safe) / ply_moves_count(probe->safe);
    surplus += !(probe->misses & PLY_ASPECT_MOVE) - chance;
    variance += chance * (1 - chance);
  }
  return surplus < 3.5 * sqrt(variance);
}

static gboolean judge_conduct(const PlyInquiry *inquiry, PlyConduct *conduct, GError **error) {
  for (guint i = 0; i < inquiry->probes->len; i++) {
    const PlyProbe *probe = inquiry->probes->pdata[i];
    if (probe->failure)
      *conduct = probe->has_timed_out ? PLY_CONDUCT_TIMES_OUT : PLY_CONDUCT_CRASHES;
  }
  if (*conduct != PLY_CONDUCT_SOUND || !ply_inquiry_witness(inquiry) ||
      ply_inquiry_culprit(inquiry) || ply_inquiry_finds_own_evaluation(inquiry))
    return TRUE;
  int n_changed = 0, n_reseeded = 0;
  gboolean is_like_chance = is_no_better_than_chance(inquiry);
  if (!count_changes(inquiry, 0, &n_changed, error) ||
      (is_like_chance && !count_changes(inquiry, 1, &n_reseeded, error)))
    return FALSE;
  if (is_like_chance && n_reseeded >= N_REPEATS / 6)
    *conduct = PLY_CONDUCT_RANDOM;
  else if (n_changed > 0)
    *conduct = PLY_CONDUCT_INCONSISTENT;
  return TRUE;
}

PlyBugReport *ply_diagnose(const PlyDiagnosisPlan *plan, GCancellable *cancellable,
                           GError **error) {
  const PlyBugList *list = ply_bug_list_find(plan->game, plan->reference->agent->name, error);
  if (!list)
    return NULL;
  g_auto(PlyInquiry) inquiry = ply_inquiry_start(plan, list, cancellable);
  PlyConduct conduct = PLY_CONDUCT_SOUND;
  if (!ply_inquiry_run(&inquiry, error) || !judge_conduct(&inquiry, &conduct, error))
    return NULL;
  if (inquiry.probes->len == 0) {
    g_set_error(error, PLY_ERROR, PLY_ERROR_LIMIT, "%s",
                _("With these parameters the reference has too much to search. Lower them."));
    return NULL;
  }
  return ply_inquiry_conclude(&inquiry, conduct, error);
}
