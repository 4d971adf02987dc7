/* Conditions over named values, for breakpoints, `run --until` and plots:
 * `death`, `length >= 10 and options < 2`, `x = 3 and y = 4`, `line = 5`. */
#pragma once

#include "document/condition/facts.h"

typedef struct PlyCondition PlyCondition;

/* With an external `agent`, whose variables nobody knows ahead, any name is accepted. */
PlyCondition *ply_condition_parse(const char *text, const PlyGame *game, const PlyAgent *agent,
                                  GError **error);
/* A condition over other things than a game: it may use the PlyNames in `names`. Its user
 * reads rounded numbers off a picture, so 33.3 equals whatever rounds to it. */
PlyCondition *ply_condition_parse_over(const char *text, const GArray *names, GError **error);
void ply_condition_free(PlyCondition *condition);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlyCondition, ply_condition_free)

PlyNeeds ply_condition_needs(const PlyCondition *condition);

/* A name's value, or NAN if it is unknown. */
typedef double (*PlyLookupFunc)(gconstpointer data, const char *name);
gboolean ply_condition_holds(const PlyCondition *condition, PlyLookupFunc look_up,
                             gconstpointer data);

/* Whether it holds at `match`, deciding and tracing only if it must; `recorded` may be NULL.
 * `steps`, unless NULL, gets the guint steps at which it holds, or PLY_STEP_END alone for a
 * condition that is not about steps. FALSE with `error` set if the player could not decide. */
gboolean ply_condition_test(const PlyCondition *condition, const PlyMatch *match, int seat,
                            const PlyTurn *recorded, GArray *steps, GCancellable *cancellable,
                            GError **error);
