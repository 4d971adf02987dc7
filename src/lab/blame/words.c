/* A verdict in words and in shapes, the same for the window and the command line. */
#include "lab/blame/blame.h"

const char *ply_blame_result_name(PlyBlameResult result) {
  static const char *const names[PLY_N_BLAME_RESULTS] = {
      "mistake", "unlucky", "already-lost", "undecided", "stalled", "not-lost", "unfinished"};
  return names[result];
}

const char *ply_prospect_name(PlyProspect prospect) {
  static const char *const names[] = {"unknown", "saves", "loses"};
  return names[prospect];
}

char *ply_blame_headline(const PlyBlame *blame) {
  guint32 tick = blame->match->state->tick;
  switch (blame->result) {
  case PLY_BLAME_MISTAKE:
    return g_strdup_printf(blame->is_exact ? _("Lost at tick %u") : _("Seems lost at tick %u"),
                           tick);
  case PLY_BLAME_UNLUCKY:
    return g_strdup_printf(_("Unlucky at tick %u"), tick);
  case PLY_BLAME_ALREADY_LOST:
    return blame->is_exact ? g_strdup_printf(_("Already lost at tick %u"), tick)
                           : g_strdup(_("Seems lost from the start"));
  case PLY_BLAME_UNDECIDED:
    return g_strdup(_("No verdict"));
  case PLY_BLAME_STALLED:
    return blame->loop_length > 0 ? g_strdup_printf(_("In a loop from tick %u"), tick)
                                  : g_strdup(_("Stalled, with no fixed loop"));
  case PLY_BLAME_NOT_LOST:
    return g_strdup(_("Not lost"));
  default:
    return g_strdup(_("Not finished"));
  }
}

static char *describe_stall(const PlyBlame *blame) {
  if (blame->loop_length == 0)
    return g_strdup(_("The game made no progress, but its last moves do not repeat in a cycle."));
  return g_strdup_printf(
      ngettext("The same position comes back after %u tick, until the game stalls.",
               "The same position comes back every %u ticks, until the game stalls.",
               blame->loop_length),
      blame->loop_length);
}

char *ply_blame_reason(const PlyBlame *blame) {
  const PlyState *state = blame->match->state;
  if (blame->diagnosis.reason != NULL)
    return g_strdup(blame->diagnosis.reason);
  switch (blame->result) {
  case PLY_BLAME_UNDECIDED:
    return g_strdup_printf(_("The budget ran out at tick %u, before a saving move was found."),
                           state->tick);
  case PLY_BLAME_STALLED:
    return describe_stall(blame);
  case PLY_BLAME_NOT_LOST:
    return ply_state_fate(state, blame->seat);
  case PLY_BLAME_UNFINISHED:
    return g_strdup_printf(
        _("The recording stops at tick %u with player %d still playing. Play it to the end first."),
        state->tick, blame->seat + 1);
  default:
    return g_strdup(blame->is_exact
                        ? _("No move saves at any tick of the recording, from its very start.")
                        : _("No saving move was found at any tick of the recording."));
  }
}

char *ply_blame_remark(const PlyBlame *blame) {
  g_autofree char *sure = blame->sure != 0 ? ply_moves_phrase(blame->sure) : NULL;
  if (blame->is_solver_spent)
    return g_strdup(_("The budget ran out before the whole game was solved, so the part that luck "
                      "played is not known."));
  /* Against a weaker opponent the game could be won, so "lost" needs its meaning beside it. */
  if (!blame->is_solved && blame->result == PLY_BLAME_ALREADY_LOST && !blame->diagnosis.reason)
    return g_strdup(_(blame->match->state->game->judge->standard));
  if (!blame->is_solved)
    return g_strdup(blame->diagnosis.remark);
  if (blame->result == PLY_BLAME_UNLUCKY)
    return g_strdup(_("Solved exactly: at no tick was there a sure win, so this was bad luck."));
  if (sure != NULL)
    return g_strdup_printf(_("Solved exactly: going %s was a sure win, so this was not bad luck."),
                           sure);
  return g_strdup(_("Solved exactly: even after a saving move, winning would have taken luck."));
}

char *ply_blame_certainty(const PlyBlame *blame) {
  if (blame->result > PLY_BLAME_ALREADY_LOST)
    return NULL;
  return blame->is_exact ? g_strdup(_("Proven"))
                         : g_strdup_printf(_("Searched to depth %d"), blame->depth);
}

char *ply_blame_proof(const PlyBlame *blame) {
  if (blame->result > PLY_BLAME_UNDECIDED)
    return NULL;
  if (blame->result == PLY_BLAME_UNDECIDED)
    return g_strdup_printf(_("The game is proven lost from tick %u on."), blame->proven_from);
  if (!blame->is_exact)
    return g_strdup_printf(_("This is an estimate. The game is proven lost from tick %u on."),
                           blame->proven_from);
  if (blame->result == PLY_BLAME_ALREADY_LOST)
    return NULL;
  if (blame->is_gamble)
    return g_strdup(_("No later tick had a sure win."));
  return g_strdup(_("No later tick had a saving move."));
}

const char *ply_ruling_label(PlyRuling ruling) {
  if (!ruling.is_proven)
    return C_("option", "unknown");
  return ruling.prospect == PLY_SAVES ? C_("option", "safe") : C_("option", "losing");
}

char *ply_ruling_detail(PlyRuling ruling) {
  gboolean saves = ruling.prospect == PLY_SAVES;
  if (ruling.is_proven)
    return g_strdup(saves ? _("Proven to save.") : _("Proven to lose."));
  if (ruling.prospect == PLY_UNKNOWN)
    return g_strdup(_("Not settled."));
  return g_strdup_printf(saves ? _("Seems to save, searched to depth %d.")
                               : _("Seems to lose, searched to depth %d."),
                         ruling.depth);
}

static const PlyLayer line_layer = {
    "proving-line", N_("Proving line"),
    N_("How the saving move holds out. The other side’s replies are dashed."), PLY_ROLE_SAFE};
static const PlyLayer loop_layer = {"loop", N_("Loop"), N_("The moves that repeat."),
                                    PLY_ROLE_DANGER};
static const PlyLayer verdict_layer = {
    "verdict", N_("Verdict"),
    N_("The move played and the moves that save. Hatched cells "
       "are all that the move played keeps; tinted ones, what a saving move keeps."),
    PLY_ROLE_DANGER};

static GArray *trace_line(const PlyBlame *blame, int seat) {
  const PlyLine *line = &blame->judgement.line;
  g_autoptr(PlyState) state = ply_state_copy(blame->match->state);
  GArray *points = g_array_new(FALSE, FALSE, sizeof(PlyPoint));
  PlyPoint point = state->game->locate(state, seat, PLY_NO_MOVE);
  g_array_append_val(points, point);
  for (guint tick = 0; tick < ply_line_length(line, seat) && ply_state_is_playing(state, seat);
       tick++) {
    PlyMove moves[PLY_MAX_PLAYERS];
    for (int i = 0; i < PLY_MAX_PLAYERS; i++)
      moves[i] = tick < ply_line_length(line, i) ? line->moves[i]->data[tick] : PLY_NO_MOVE;
    point = state->game->locate(state, seat, moves[seat]);
    if (moves[seat] != PLY_STAY)
      g_array_append_val(points, point);
    ply_state_advance(state, moves, NULL);
  }
  return points;
}

static void describe_line(const PlyBlame *blame, int seat, PlyScene *scene) {
  const PlyLayer *layer = blame->result == PLY_BLAME_STALLED ? &loop_layer : &line_layer;
  gboolean is_own = seat == blame->seat;
  g_autoptr(GArray) points = trace_line(blame, seat);
  PlyShape path = ply_shape_path(is_own ? layer->role : ply_role_player(seat),
                                 PLY_STYLE_ARROW | (is_own ? 0 : PLY_STYLE_DASHED), 0,
                                 (const PlyPoint *)points->data, points->len);
  if (points->len > 1)
    ply_scene_add(scene, layer, &path);
}

static void describe_move(const PlyBlame *blame, PlyMove move, PlyScene *scene) {
  const PlyState *state = blame->match->state;
  gboolean is_played = move == blame->played;
  const char *saves = blame->is_exact ? _("%s saves") : _("%s may save");
  PlyPoint place = state->game->locate(state, blame->seat, move);
  g_autofree char *text = g_strdup_printf(is_played ? _("%s played") : saves, ply_move_arrow(move));
  PlyShape label = ply_shape_label(
      PLY_SHAPE_BADGE, ply_moves_have(blame->saving, move) ? PLY_ROLE_SAFE : PLY_ROLE_DANGER,
      PLY_STYLE_STRONG | PLY_STYLE_AIMED, move, place, text);
  ply_scene_add(scene, &verdict_layer, &label);
}

void ply_blame_describe(const PlyBlame *blame, PlyScene *scene) {
  const PlyScene *marks = blame->diagnosis.marks;
  for (guint i = 0; marks != NULL && i < marks->shapes->len; i++)
    ply_scene_add(scene, &verdict_layer, ply_scene_shape(marks, i));
  for (int seat = 0; seat < blame->match->state->n_players; seat++)
    if (blame->result == PLY_BLAME_MISTAKE || blame->result == PLY_BLAME_STALLED)
      describe_line(blame, seat, scene);
  for (PlyMove move = 0; move < PLY_N_MOVES && blame->result <= PLY_BLAME_UNLUCKY; move++)
    if (move == blame->played || ply_moves_have(blame->saving, move))
      describe_move(blame, move, scene);
}
