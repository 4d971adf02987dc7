/* A verdict or a blunder, drawn on its position. */
#include "lab/blame/blame.h"

static const PlyLayer proof_layer = {
    "proving-line", N_("Proving line"),
    N_("How the saving move holds out. The other side’s replies are dashed."), PLY_ROLE_SAFE};
static const PlyLayer better_layer = {
    "better-line", N_("Better line"),
    N_("The play that is expected after the better move. The other side’s replies are dashed."),
    PLY_ROLE_SAFE};
static const PlyLayer refutation_layer = {
    "refutation", N_("Refutation"),
    N_("The play that is expected after the move played. The other side’s replies are dashed."),
    PLY_ROLE_DANGER};
static const PlyLayer loop_layer = {"loop", N_("Loop"), N_("The moves that repeat."),
                                    PLY_ROLE_DANGER};
static const PlyLayer verdict_layer = {
    "verdict", N_("Verdict"),
    N_("The move played and the moves that save. Hatched cells "
       "are all that the move played keeps; tinted ones, what a saving move keeps."),
    PLY_ROLE_DANGER};

static GArray *trace_line(const PlyState *start, const PlyLine *line, int seat) {
  g_autoptr(PlyState) state = ply_state_copy(start);
  GArray *points = g_array_new(FALSE, FALSE, sizeof(PlyPoint));
  PlyPoint point = state->game->locate(state, seat, PLY_NO_MOVE);
  g_array_append_val(points, point);
  for (guint tick = 0; tick < ply_line_length(line, seat) && ply_state_is_playing(state, seat);
       tick++) {
    PlyMove moves[PLY_MAX_PLAYERS];
    ply_line_get_moves(line, tick, moves);
    point = state->game->locate(state, seat, moves[seat]);
    if (moves[seat] != PLY_STAY)
      g_array_append_val(points, point);
    ply_state_advance(state, moves, NULL);
  }
  return points;
}

static void describe_line(const PlyState *state, int player, const PlyLine *line,
                          const PlyLayer *layer, PlyScene *scene) {
  for (int seat = 0; seat < state->n_players; seat++) {
    g_autoptr(GArray) points = trace_line(state, line, seat);
    PlyShape path = ply_shape_path(seat == player ? layer->role : ply_role_player(seat),
                                   PLY_STYLE_ARROW | (seat == player ? 0 : PLY_STYLE_DASHED), 0,
                                   (const PlyPoint *)points->data, points->len);
    if (points->len > 1)
      ply_scene_add(scene, layer, &path);
  }
}

static void describe_marks(const PlyScene *marks, PlyScene *scene) {
  for (guint i = 0; marks != NULL && i < marks->shapes->len; i++)
    ply_scene_add(scene, &verdict_layer, ply_scene_shape(marks, i));
}

static void describe_moves(const PlyState *state, int seat, PlyMove played, PlyMoveSet better,
                           gboolean is_proven, PlyScene *scene) {
  const char *saves = is_proven ? _("%s saves") : _("%s is better");
  for (PlyMove move = 0; move < PLY_N_MOVES; move++) {
    if (move != played && !ply_moves_have(better, move))
      continue;
    g_autofree char *text =
        g_strdup_printf(move == played ? _("%s played") : saves, ply_move_arrow(move));
    PlyShape label = ply_shape_label(
        PLY_SHAPE_BADGE, ply_moves_have(better, move) ? PLY_ROLE_SAFE : PLY_ROLE_DANGER,
        PLY_STYLE_STRONG | PLY_STYLE_AIMED, move, state->game->locate(state, seat, move), text);
    ply_scene_add(scene, &verdict_layer, &label);
  }
}

void ply_blunder_describe(const PlyBlunder *blunder, gboolean shows_refutation, PlyScene *scene) {
  const PlyState *state = blunder->match->state;
  const PlyJudgement *judgement = &blunder->judgement;
  describe_marks(blunder->diagnosis.marks, scene);
  if (shows_refutation)
    describe_line(state, blunder->seat, &blunder->refutation, &refutation_layer, scene);
  else
    describe_line(state, blunder->seat, &judgement->line,
                  blunder->is_proven ? &proof_layer : &better_layer, scene);
  describe_moves(state, blunder->seat, blunder->played,
                 blunder->is_proven ? ply_rulings_find_proven(judgement->rulings, PLY_SAVES)
                                    : blunder->better,
                 blunder->is_proven, scene);
}

void ply_blame_describe(const PlyBlame *blame, PlyScene *scene) {
  const PlyState *state = blame->match->state;
  if (blame->blunder != NULL) {
    ply_blunder_describe(blame->blunder, FALSE, scene);
    return;
  }
  describe_marks(blame->diagnosis.marks, scene);
  if (blame->result == PLY_BLAME_STALLED)
    describe_line(state, blame->seat, &blame->judgement.line, &loop_layer, scene);
  if (blame->result == PLY_BLAME_UNLUCKY)
    describe_moves(state, blame->seat, blame->played, blame->saving, TRUE, scene);
}
