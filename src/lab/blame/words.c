/* A verdict in words, the same for the window and the command line. */
#include "lab/blame/blame.h"

#include <math.h>

const char *ply_blame_result_name(PlyBlameResult result) {
  static const char *const names[PLY_N_BLAME_RESULTS] = {
      "mistake", "unlucky", "already-lost", "undecided", "stalled", "not-lost", "unfinished"};
  return names[result];
}

const char *ply_prospect_name(PlyProspect prospect) {
  static const char *const names[] = {"unknown", "saves", "loses"};
  return names[prospect];
}

static char *name_mistake(const PlyBlame *blame, guint32 tick) {
  if (blame->is_exact || blame->blunder->is_fatal)
    return g_strdup_printf(_("Lost at tick %u"), tick);
  if (ply_blunder_cost(blame->blunder) < PLY_BLUNDER_COST)
    return g_strdup_printf(_("Worn down, most of all at tick %u"), tick);
  return g_strdup_printf(_("Seems lost at tick %u"), tick);
}

char *ply_blame_headline(const PlyBlame *blame) {
  guint32 tick = blame->match->state->tick;
  switch (blame->result) {
  case PLY_BLAME_MISTAKE:
    return name_mistake(blame, tick);
  case PLY_BLAME_UNLUCKY:
    return g_strdup_printf(_("Unlucky at tick %u"), tick);
  case PLY_BLAME_ALREADY_LOST:
    return g_strdup_printf(ply_has_several_opponents(blame->match->state)
                               ? _("Lost from tick %u, if the others team up")
                               : _("Already lost at tick %u"),
                           tick);
  case PLY_BLAME_UNDECIDED:
    return g_strdup(_("No move to blame"));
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

static char *describe_doubt(const PlyBlame *blame) {
  guint32 tick = blame->match->state->tick;
  double most =
      blame->forecast != NULL ? ply_forecast_most_from(blame->forecast, 0, blame->seat) : NAN;
  g_autofree char *points = isnan(most) || most == 0 ? NULL : ply_points_format(most);
  if (points == NULL)
    return g_strdup_printf(_("The budget ran out at tick %u, before a saving move was found."),
                           tick);
  return g_strdup_printf(_("The search found nothing better than the moves that were played, and "
                           "gave the player %s at most. A harder search may find more."),
                         points);
}

char *ply_blame_reason(const PlyBlame *blame) {
  const PlyState *state = blame->match->state;
  if (blame->diagnosis.reason != NULL)
    return g_strdup(blame->diagnosis.reason);
  switch (blame->result) {
  case PLY_BLAME_UNDECIDED:
    return describe_doubt(blame);
  case PLY_BLAME_STALLED:
    return describe_stall(blame);
  case PLY_BLAME_NOT_LOST:
    return ply_state_fate(state, blame->seat);
  case PLY_BLAME_UNFINISHED:
    return g_strdup_printf(
        _("The recording stops at tick %u with player %d still playing. Play it to the end first."),
        state->tick, blame->seat + 1);
  default:
    return g_strdup(_("No move saves at any tick of the recording, from its very start."));
  }
}

char *ply_blame_remark(const PlyBlame *blame) {
  g_autofree char *sure = blame->sure != 0 ? ply_moves_phrase(blame->sure) : NULL;
  if (blame->is_solver_spent)
    return g_strdup(_("The budget ran out before the whole game was solved, so the part that luck "
                      "played is not known."));
  if (blame->result == PLY_BLAME_ALREADY_LOST && ply_has_several_opponents(blame->match->state))
    return g_strdup(_("The proof takes all the opponents for one team, which knows each move in "
                      "advance. Separate players may let it do better."));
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
  if (blame->is_exact)
    return g_strdup(_("Proven"));
  return g_strdup(blame->blunder->is_fatal ? _("Fatal") : _("Estimated"));
}

static char *describe_lost_from(const PlyBlame *blame) {
  return g_strdup_printf(_("The game is proven lost from tick %u on."), blame->proven_from);
}

static char *describe_estimate(const PlyBlame *blame) {
  g_autofree char *before = ply_points_format(blame->blunder->before);
  g_autofree char *after = ply_points_format(blame->blunder->after);
  if (blame->blunder->is_fatal && blame->blunder->before > 0)
    return g_strdup_printf(_("Until then, the player’s expected points were estimated at %s."),
                           before);
  if (blame->blunder->is_fatal || blame->depth == 0)
    return describe_lost_from(blame);
  return g_strdup_printf(
      _("By a search to depth %d, the move took the player’s expected points from %s "
        "to %s. The game is proven lost from tick %u on."),
      blame->depth, before, after, blame->proven_from);
}

char *ply_blame_proof(const PlyBlame *blame) {
  if (blame->result > PLY_BLAME_UNDECIDED)
    return NULL;
  if (blame->result == PLY_BLAME_UNDECIDED)
    return describe_lost_from(blame);
  if (!blame->is_exact)
    return describe_estimate(blame);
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

char *ply_points_format(double points) {
  int percent = (int)lround(100 * points);
  /* TRANSLATORS: Expected points, as a percentage. */
  return g_strdup_printf(_("%d%%"), points > 0 && points < 1 ? CLAMP(percent, 1, 99) : percent);
}

char *ply_blunder_format_drop(const PlyBlunder *blunder) {
  g_autofree char *before = ply_points_format(blunder->before);
  g_autofree char *after = ply_points_format(blunder->after);
  return g_strdup_printf("%s → %s", before, after);
}

const char *ply_blunder_certainty(const PlyBlunder *blunder) {
  return blunder->is_proven ? _("Proven") : blunder->is_fatal ? _("Fatal") : _("Estimated");
}
