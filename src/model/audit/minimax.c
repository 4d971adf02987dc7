#include "model/audit/minimax.h"

#include "model/audit/choice.h"

#include <math.h>

typedef struct {
  const PlySurvey *survey;
  PlyScoreSide side;
  int columns[2]; /* "alpha" and "beta", or -1 */
  GArray *problems;
  PlyWorth options[PLY_N_MOVES];
} Check;

typedef struct {
  float alpha, beta;
} Window;

/* A node that is being checked. As in negamax, its numbers are multiplied by `sign`, so that it
 * always takes the highest, and is cut at β. */
typedef struct Frame {
  const struct Frame *parent;
  guint32 node;
  int depth;
  float sign;
  Window window;    /* from the branches that were searched before it */
  Window hindsight; /* from all the other branches */
  float held;
  PlyWorth best;         /* of its living children so far */
  float best_doomed;     /* of the others, or NAN */
  gboolean holds_doomed; /* `held` is the score of one of those */
  gboolean has_unknown;  /* a living child has no score */
  gboolean has_end;      /* a child is as good as any can be, and ends the game */
  PlyMove pruned;
} Frame;

typedef struct {
  PlyWorth worth;
  gboolean is_end;
} Result;

static Result check_node(Check *check, Frame *frame);

static float score_of(const Check *check, guint32 index) {
  const PlyNode *node = ply_survey_node(check->survey, index);
  gboolean is_mine = node->seat == check->survey->tree->seat;
  if (check->side == PLY_SCORED_FOR_ROOT)
    return node->score;
  return index == 0                                         ? NAN
         : is_mine == (check->side == PLY_SCORED_FOR_MOVER) ? node->score
                                                            : -node->score;
}

static Window turn(Window window, float sign) {
  return sign > 0 ? window : (Window){-window.beta, -window.alpha};
}

/* The bounds that the node itself gives, which may be NAN. */
static Window declared_window(const Check *check, const Frame *frame) {
  const PlyTree *tree = check->survey->tree;
  float bounds[2];
  for (int i = 0; i < 2; i++)
    bounds[i] = check->columns[i] < 0 ? NAN : ply_tree_value(tree, frame->node, check->columns[i]);
  return turn((Window){bounds[0], bounds[1]}, frame->sign);
}

/* Whether the node is flagged as worth `held` at least, or at most, to the one who chooses. */
static gboolean is_flagged(const Check *check, const Frame *frame, gboolean at_least) {
  return (ply_survey_node(check->survey, frame->node)->flags &
          (at_least == (frame->sign > 0) ? PLY_NODE_LOWER : PLY_NODE_UPPER)) != 0;
}

/* Whether `held` is a bound that an ancestor has handed down, or the far side of a null window. */
static gboolean holds_a_bound(const Check *check, const Frame *frame, gboolean is_beta) {
  Window declared = declared_window(check, frame);
  if (is_flagged(check, frame, is_beta) ||
      frame->held == (is_beta ? declared.beta : declared.alpha))
    return TRUE;
  for (const Frame *above = frame->parent; above != NULL; above = above->parent) {
    float turned = above->sign * frame->sign, held = turned * frame->held;
    float step = (turned < 0) == is_beta ? 0 : 1;
    if (held == above->best.held + step || held == above->best_doomed + step)
      return TRUE;
  }
  return FALSE;
}

/* Fail-soft returns the best score, and fail-hard the bound that this falls outside. */
static gboolean follows(const Check *check, const Frame *frame, float best) {
  float held = frame->held;
  if (held == best)
    return TRUE;
  if (held < best)
    return held >= frame->hindsight.beta && holds_a_bound(check, frame, TRUE);
  return frame->holds_doomed || frame->has_unknown ||
         ply_survey_may_lack(check->survey, frame->node) ||
         (held <= frame->hindsight.alpha && holds_a_bound(check, frame, FALSE));
}

/* With no opponent, a line may be worth its best step, which can be this one. */
static gboolean keeps_its_own(const Check *check, const Frame *frame) {
  const PlyNode *node = ply_survey_node(check->survey, frame->node);
  return check->survey->tree->backup == PLY_BACKUP_MAX &&
         (node->flags & PLY_NODE_DEAD_END || isnan(frame->best.held) ||
          (node->own == frame->held && frame->held > frame->best.held));
}

/* Returns the score that is due. A doomed move's 0 is often no score at all. */
static float check_backup(Check *check, const Frame *frame) {
  PlyWorth best = frame->best;
  if (isnan(best.held) && frame->best_doomed != 0)
    best = (PlyWorth){frame->best_doomed, frame->best_doomed};
  if (isnan(frame->held))
    return frame->has_unknown ? NAN : best.due;
  if (isnan(best.held) || keeps_its_own(check, frame) || follows(check, frame, best.due))
    return frame->held;
  if (!follows(check, frame, best.held))
    ply_problems_add(check->problems,
                     (PlyProblem){frame->node,
                                  frame->sign > 0 ? PLY_FLAW_NOT_HIGHEST : PLY_FLAW_NOT_LOWEST,
                                  PLY_NO_MOVE, frame->sign * frame->held, frame->sign * best.held});
  return best.due;
}

/* A search may use a narrower window than the earlier branches give, such as a null window. That
 * is sound if the later ones bear it out. */
static gboolean is_cut_justified(const Check *check, const Frame *frame, float reached) {
  if (reached >= frame->window.beta || frame->has_end)
    return TRUE;
  return reached >= frame->hindsight.beta &&
         (frame->hindsight.beta <= frame->window.alpha || is_flagged(check, frame, TRUE) ||
          reached >= declared_window(check, frame).beta);
}

static void check_cut(Check *check, const Frame *frame) {
  const PlySurvey *survey = check->survey;
  PlyMoveSet untried = survey->is_partial ? 0 : survey->facts[frame->node].untried;
  float reached = fmaxf(fmaxf(frame->best.held, frame->best.due), frame->best_doomed);
  if (survey->tree->backup != PLY_BACKUP_BEST || (frame->pruned == PLY_NO_MOVE && untried == 0) ||
      isnan(reached) || frame->has_unknown || is_cut_justified(check, frame, reached))
    return;
  gboolean is_left_out = frame->pruned == PLY_NO_MOVE;
  ply_problems_add(check->problems,
                   (PlyProblem){frame->node, frame->sign > 0 ? PLY_FLAW_MAX_CUT : PLY_FLAW_MIN_CUT,
                                is_left_out ? g_bit_nth_lsf(untried, -1) : frame->pruned,
                                frame->sign * reached, frame->sign * frame->window.beta,
                                is_left_out});
}

static void take_child(Check *check, Frame *frame, guint32 child, Result result) {
  const PlyNode *node = ply_survey_node(check->survey, child);
  PlyWorth worth = {frame->sign * result.worth.held, frame->sign * result.worth.due};
  gboolean is_pruned = node->flags & PLY_NODE_PRUNED && check->survey->first_child[child] == 0;
  if (is_pruned && !ply_node_is_doomed(node) && frame->pruned == PLY_NO_MOVE)
    frame->pruned = node->move;
  if (is_pruned || ply_node_is_doomed(node)) {
    frame->best_doomed = fmaxf(frame->best_doomed, is_pruned ? NAN : worth.held);
    frame->holds_doomed |= worth.held == frame->held;
  } else {
    frame->best =
        (PlyWorth){fmaxf(frame->best.held, worth.held), fmaxf(frame->best.due, worth.due)};
    frame->has_unknown |= isnan(worth.held);
  }
  frame->has_end |= result.is_end && result.worth.held == (frame->sign > 0 ? check->survey->highest
                                                                           : check->survey->lowest);
  if (frame->node == 0)
    check->options[node->move] = result.worth;
}

/* α for the next child. A score that is not known might have been anything. */
static float raise_alpha(const Frame *frame) {
  return frame->has_unknown ? INFINITY
                            : fmaxf(fmaxf(frame->window.alpha, frame->best_doomed),
                                    fmaxf(frame->best.held, frame->best.due));
}

/* The child that gives a node its score. Of several that tie, it is the first that is not a bound,
 * so that they cannot each excuse the other's cuts. */
static guint32 find_best_child(const Check *check, const Frame *frame) {
  PlyNodeFlags at_most = frame->sign > 0 ? PLY_NODE_UPPER : PLY_NODE_LOWER;
  guint32 best = 0;
  float highest = NAN;
  PLY_FOR_SURVEYED (child, check->survey, frame->node) {
    float score = frame->sign * score_of(check, child);
    guint lost =
        ply_survey_node(check->survey, best)->flags & ~ply_survey_node(check->survey, child)->flags;
    if (isnan(highest) || score > highest || (score == highest && lost & at_most)) {
      best = child;
      highest = score;
    }
  }
  return best;
}

static void check_children(Check *check, Frame *frame) {
  guint32 best = find_best_child(check, frame);
  PLY_FOR_SURVEYED (child, check->survey, frame->node) {
    float alpha = raise_alpha(frame);
    float others = child != best ? frame->sign * score_of(check, best) : -INFINITY;
    Window hindsight = {fmaxf(fmaxf(frame->hindsight.alpha, alpha), others), frame->hindsight.beta};
    Frame below = {frame, child, frame->depth + 1,
                   .window = turn((Window){alpha, frame->window.beta}, frame->sign),
                   .hindsight = turn(hindsight, frame->sign)};
    take_child(check, frame, child, check_node(check, &below));
  }
}

/* The frame arrives with its windows as the root's player sees them, and so is the result. */
static Result check_node(Check *check, Frame *frame) {
  const PlySurvey *survey = check->survey;
  float score = score_of(check, frame->node);
  int seat = ply_survey_chooser(survey, frame->node);
  if (seat == PLY_NO_SEAT || frame->depth == PLY_MAX_AUDIT_DEPTH)
    return (Result){{score, score}, survey->facts[frame->node].is_end};
  frame->sign = seat == survey->tree->seat || survey->tree->backup == PLY_BACKUP_MAX ? 1 : -1;
  frame->window = turn(frame->window, frame->sign);
  frame->hindsight = turn(frame->hindsight, frame->sign);
  frame->held = frame->sign * score;
  frame->best = (PlyWorth){NAN, NAN};
  frame->best_doomed = NAN;
  frame->pruned = PLY_NO_MOVE;
  check_children(check, frame);
  guint n_before = check->problems->len;
  float due = frame->sign * check_backup(check, frame);
  if (check->problems->len == n_before)
    check_cut(check, frame);
  return (Result){{isnan(score) ? due : score, due}, frame->has_end};
}

GArray *ply_audit_minimax(const PlySurvey *survey, PlyScoreSide side) {
  Check check = {
      survey,
      side,
      {ply_tree_find_column(survey->tree, "alpha"), ply_tree_find_column(survey->tree, "beta")},
      ply_problems_new()};
  Frame root = {.window = {-INFINITY, INFINITY}, .hindsight = {-INFINITY, INFINITY}};
  check_node(&check, &root);
  ply_audit_choice(survey, check.options, check.problems);
  return check.problems;
}
