/* Questions a bot until one account of its answers is left, or none. */
#pragma once

#include "lab/diagnose/plan.h"
#include "lab/diagnose/suspect.h"

typedef struct {
  const PlyDiagnosisPlan *plan;
  const PlyBugList *list;
  GCancellable *cancellable;
  PlyRng rng;
  GPtrArray *probes;     /* PlyProbe, as asked */
  GArray *suspects;      /* PlySuspect: the right variants, then the others that are left */
  PlyAspects reported;   /* the details that the bot has given */
  double most_bits;      /* those of a suspect that always foretold one move */
  gboolean is_unwatched; /* the bot tells as much without its drawings, which take time */
  guint n_failures;
  gboolean is_stopped; /* the bot has failed, and asking on would teach nothing */
} PlyInquiry;

PlyInquiry ply_inquiry_start(const PlyDiagnosisPlan *plan, const PlyBugList *list,
                             GCancellable *cancellable);
void ply_inquiry_clear(PlyInquiry *inquiry);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PlyInquiry, ply_inquiry_clear)

gboolean ply_inquiry_run(PlyInquiry *inquiry, GError **error);

/* The PlySuspects that account best for every answer. The list lasts until the next question. */
GPtrArray *ply_inquiry_contenders(const PlyInquiry *inquiry);

/* The first of them, if all have the same cause and the evidence is enough to name it; or NULL. */
const PlySuspect *ply_inquiry_culprit(const PlyInquiry *inquiry);

/* Whether it has played as a right search with another evaluation would; and whether that is beyond
 * chance. */
gboolean ply_inquiry_allows_own_evaluation(const PlyInquiry *inquiry);
gboolean ply_inquiry_finds_own_evaluation(const PlyInquiry *inquiry);

/* The aspects in which a probe's `misses` are faults, and not matters of style. */
PlyAspects ply_inquiry_faults(const PlyInquiry *inquiry);
guint ply_inquiry_count_misses(const PlyInquiry *inquiry, PlyAspects aspects);

/* The smallest board with a wrong move, or failing that with any fault. NULL if there is none. */
const PlyProbe *ply_inquiry_witness(const PlyInquiry *inquiry);
