#include "model/audit/moves.h"

#include <math.h>

/* Each tick copies the board. On the largest boards, a large tree is only played this far. */
#define MAX_BYTES_COPIED ((gsize)2 << 30)

typedef struct {
  PlySurvey *survey;
  GArray *problems;
  GPtrArray *states; /* PlyState: room for each tick of a line */
  gsize copied;
} Replay;

/* Where a line has got to. As in ply_tree_future(), a tick ends where a seat comes up again. */
typedef struct {
  const PlyState *state;
  guint tick, depth;
  PlyMove chosen[PLY_MAX_PLAYERS];
  guint32 last[PLY_MAX_PLAYERS]; /* by seat: the node of its last move in the game, or 0 */
  gboolean has_crash;            /* one of `chosen` is fatal */
} Line;

static void blame(Replay *replay, guint32 node, PlyFlaw flaw, float held) {
  PlyMove move = ply_survey_node(replay->survey, node)->move;
  if (!replay->survey->facts[node].is_blamed)
    ply_problems_add(replay->problems, (PlyProblem){node, flaw, move, held, NAN});
  replay->survey->facts[node].is_blamed = TRUE;
}

static gboolean play_tick(Replay *replay, Line *line) {
  gsize size = line->state->size;
  if ((replay->copied += size) > MAX_BYTES_COPIED || ply_state_is_over(line->state))
    return FALSE;
  if (line->tick == replay->states->len)
    g_ptr_array_add(replay->states, g_malloc(size));
  PlyState *next = memcpy(replay->states->pdata[line->tick++], line->state, size);
  ply_state_advance(next, line->chosen, NULL);
  ply_moves_clear(line->chosen);
  line->state = next;
  line->has_crash = FALSE;
  return TRUE;
}

/* A search in which the players take turns sees a wall where another has just chosen to go. */
static gboolean is_taken(const Line *line, int seat, PlyMove move) {
  const PlyState *state = line->state;
  PlyPoint target = state->game->locate(state, seat, move);
  for (int other = 0; other < state->n_players; other++) {
    if (line->chosen[other] == PLY_NO_MOVE)
      continue;
    PlyPoint taken = state->game->locate(state, other, line->chosen[other]);
    if (taken.x == target.x && taken.y == target.y)
      return TRUE;
  }
  return FALSE;
}

static void note_untried(PlySurvey *survey, const Line *line, guint32 node, int seat,
                         PlyMoveSet safe) {
  PlyMoveSet untried = line->has_crash ? 0 : safe;
  PLY_FOR_SURVEYED (child, survey, node) {
    untried &= ~PLY_MOVE_BIT(ply_survey_node(survey, child)->move);
  }
  for (PlyMove move = 0; untried != 0 && move < PLY_N_MOVES; move++)
    if (ply_moves_have(untried, move) && is_taken(line, seat, move))
      untried &= ~PLY_MOVE_BIT(move);
  survey->facts[node].untried = untried;
  survey->facts[node].is_known = !line->has_crash;
}

/* The score of a fatal move once the rival has answered it safely, or NAN if that is not known. */
static float score_of_crash(const PlySurvey *survey, const Line *line, guint32 node) {
  const PlyNode *crash = ply_survey_node(survey, node);
  if (survey->first_child[node] == 0) {
    for (int seat = 0; seat < line->state->n_players; seat++)
      if (seat != crash->seat && line->chosen[seat] == PLY_NO_MOVE &&
          ply_state_is_playing(line->state, seat) && ply_state_safe_moves(line->state, seat) == 0)
        return NAN;
    return crash->score;
  }
  int rival = ply_survey_chooser(survey, node);
  if (rival == PLY_NO_SEAT || rival == crash->seat || ply_state_count_playing(line->state) != 2 ||
      !ply_state_is_playing(line->state, rival))
    return NAN;
  PLY_FOR_SURVEYED (child, survey, node) {
    const PlyNode *answer = ply_survey_node(survey, child);
    if (ply_node_is_doomed(answer) || survey->first_child[child] != 0)
      return NAN;
    if (ply_moves_have(ply_state_safe_moves(line->state, rival), answer->move))
      return answer->score;
  }
  return NAN;
}

/* A bot need not flag a fatal move, if it scores it as a loss. On any scale, a loss is no better
 * than a safe move. A positive one must be the worse of the two, and is not one at all in a duel.
 */
static void check_crash(Replay *replay, const Line *line, guint32 node, PlyMoveSet safe) {
  const PlySurvey *survey = replay->survey;
  const PlyNode *crash = ply_survey_node(survey, node);
  gboolean is_mine = crash->seat == survey->tree->seat;
  gboolean is_duel =
      survey->tree->backup == PLY_BACKUP_BEST && ply_state_count_playing(line->state) == 2;
  if (ply_node_is_doomed(crash) || crash->flags & PLY_NODE_PRUNED || line->has_crash ||
      !(is_mine || is_duel))
    return;
  float sign = is_mine ? 1 : -1, score = score_of_crash(survey, line, node);
  float worst = NAN, best = NAN;
  PLY_FOR_SURVEYED (sibling, survey, crash->parent) {
    const PlyNode *other = ply_survey_node(survey, sibling);
    if (ply_moves_have(safe, other->move) && !ply_node_is_doomed(other)) {
      worst = fminf(worst, sign * other->score);
      best = fmaxf(best, sign * other->score);
    }
  }
  if (sign * score > worst || (sign * score > 0 && (is_duel || sign * score >= best)))
    blame(replay, node, PLY_FLAW_NO_LOSS, score);
}

/* A search may go on past an end that is no collision, since a bot need not foresee those. */
static void check_player_out(Replay *replay, const Line *line, guint32 node, int seat) {
  const PlySurvey *survey = replay->survey;
  PlyOutcome outcome = line->state->players[seat].outcome;
  guint32 last = line->last[seat];
  if (!line->state->game->is_grid || (outcome != PLY_LOST && outcome != PLY_DRAWN))
    return;
  PLY_FOR_SURVEYED (child, survey, node) {
    if (ply_survey_node(survey, child)->flags & (PLY_NODE_FATAL | PLY_NODE_PRUNED))
      continue;
    blame(replay, last != 0 ? last : child, last != 0 ? PLY_FLAW_OUTLIVES : PLY_FLAW_ALREADY_OUT,
          NAN);
    return;
  }
}

/* Nothing can better a win, so a search may stop at one. */
static void note_end(Replay *replay, Line line, guint32 node) {
  PlySurvey *survey = replay->survey;
  float score = ply_survey_node(survey, node)->score;
  if (survey->tree->backup != PLY_BACKUP_BEST || survey->is_partial ||
      (score != survey->highest && score != survey->lowest) || !play_tick(replay, &line))
    return;
  gboolean is_end = ply_state_is_over(line.state);
  for (int seat = 0; seat < line.state->n_players; seat++)
    is_end |= ply_state_is_playing(line.state, seat) && !ply_state_safe_moves(line.state, seat);
  survey->facts[node].is_end = is_end || !ply_state_is_playing(line.state, survey->tree->seat);
}

static void follow(Replay *replay, Line line, guint32 node) {
  PlySurvey *survey = replay->survey;
  int seat = ply_survey_chooser(survey, node);
  if (seat == PLY_NO_SEAT) {
    note_end(replay, line, node);
    return;
  }
  if (++line.depth > PLY_MAX_AUDIT_DEPTH ||
      (line.chosen[seat] != PLY_NO_MOVE && !play_tick(replay, &line)))
    return;
  if (!ply_state_is_playing(line.state, seat)) {
    check_player_out(replay, &line, node, seat);
    return;
  }
  PlyMoveSet safe = ply_state_safe_moves(line.state, seat);
  note_untried(survey, &line, node, seat, safe);
  PLY_FOR_SURVEYED (child, survey, node) {
    Line next = line;
    next.chosen[seat] = ply_survey_node(survey, child)->move;
    next.last[seat] = child;
    /* Turning back at the start is no option, but the rules allow it. */
    gboolean is_fatal = !ply_moves_have(safe, next.chosen[seat]) &&
                        line.state->game->is_fatal(line.state, seat, next.chosen[seat]);
    next.has_crash |= is_fatal;
    follow(replay, next, child);
    if (is_fatal)
      check_crash(replay, &line, child, safe);
  }
}

GArray *ply_audit_moves(PlySurvey *survey) {
  const PlyState *state = survey->state;
  g_autoptr(GPtrArray) states = g_ptr_array_new_with_free_func(g_free);
  Replay replay = {survey, ply_problems_new(), states};
  Line line = {state};
  ply_moves_clear(line.chosen);
  if (state->game->has_random_moves == NULL || !state->game->has_random_moves(state))
    follow(&replay, line, 0);
  return replay.problems;
}
