/* One player's decision in one position, traced: what the window, `explain` and `render` show.
 * It never changes, so threads share it. */
#pragma once

#include "model/timeline.h"
#include "model/trace/moment.h"

typedef struct {
  PlyMatch *match;
  int seat;
  PlyDecision decision;
  PlyTrace *trace;
  PlyMove played; /* what the recording holds here, or PLY_NO_MOVE; it may differ from ours */
} PlyExplanation;

/* `seat` must still be playing. `recorded` may be NULL. */
PlyExplanation *ply_explanation_new(const PlyMatch *match, int seat, const PlyTurn *recorded,
                                    GCancellable *cancellable, GError **error);

/* The same decision again, with its ties broken as ply_trace_guide() says. */
PlyExplanation *ply_explanation_new_guided(const PlyExplanation *former, const PlyPoint *cells,
                                           guint count, GError **error);

/* The decision taken from `tick` of a recording. */
PlyExplanation *ply_explanation_new_at(const PlyTimeline *timeline, guint32 tick, int seat,
                                       GCancellable *cancellable, GError **error);

PlyExplanation *ply_explanation_ref(PlyExplanation *explanation);
void ply_explanation_unref(PlyExplanation *explanation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlyExplanation, ply_explanation_unref)

/* Never NULL. */
const char *ply_explanation_reason(const PlyExplanation *explanation);

/* Says that the recording went another way, or NULL if it did not. */
char *ply_explanation_difference(const PlyExplanation *explanation);

/* The options as they stand at `moment`, which is NULL for the finished decision. */
PlyDecision ply_explanation_options(const PlyExplanation *explanation, const PlyMoment *moment);

/* The colour of an option, on the board and in the table alike. */
PlyRole ply_option_role(const PlyOption *option, PlyMove chosen);

/* What a table of options says of one: its score, or that it is fatal or chosen. */
char *ply_option_describe(const PlyDecision *decision, const PlyOption *option);

/* The board with the agent's drawings and each option's score. `moment` may be NULL. Midway it
 * follows the step's node. */
PlyScene *ply_explanation_describe(const PlyExplanation *explanation, const PlyMoment *moment);
/* The same at a node that the user has picked, which may be PLY_NO_NODE. */
PlyScene *ply_explanation_describe_node(const PlyExplanation *explanation, const PlyMoment *moment,
                                        guint32 node);
