#include "app/suite/grade.h"

#include "bots/bot.h"

static const struct {
  const char *label, *icon, *style;
} grades[PLY_N_GRADES] = {
    [PLY_GRADE_NONE] = {NC_("test", "Not run"), "content-loading-symbolic", "dim-label"},
    [PLY_GRADE_PASSED] = {NC_("test", "Passed"), "object-select-symbolic", "success"},
    [PLY_GRADE_FAILED] = {NC_("test", "Failed"), "process-stop-symbolic", "error"},
    [PLY_GRADE_ERROR] = {NC_("test", "Error"), "dialog-warning-symbolic", "warning"},
    [PLY_GRADE_SKIPPED] = {NC_("test", "Skipped"), "list-remove-symbolic", "dim-label"},
};

static const char *label_of(PlyGrade grade) {
  return g_dpgettext2(NULL, "test", grades[grade].label);
}

GtkWidget *ply_grade_mark_new(void) {
  return g_object_new(GTK_TYPE_IMAGE, "valign", GTK_ALIGN_START, "margin-top", 2, NULL);
}

void ply_grade_mark_show(GtkWidget *mark, PlyGrade grade, const char *subject) {
  /* TRANSLATORS: as in "Passed: Two rooms". */
  g_autofree char *name = g_strdup_printf(C_("test", "%s: %s"), label_of(grade), subject);
  gtk_image_set_from_icon_name(GTK_IMAGE(mark), grades[grade].icon);
  gtk_widget_set_css_classes(mark, (const char *[]){grades[grade].style, NULL});
  gtk_widget_set_tooltip_text(mark, label_of(grade));
  ply_widget_set_name(mark, name);
}

static gboolean is_needed(const GArray *expectations, int seat) {
  for (guint i = 0; i < expectations->len; i++) {
    const PlyExpectation *expectation = &g_array_index(expectations, PlyExpectation, i);
    if (expectation->seat == seat || !ply_expectation_is_about_decision(expectation))
      return TRUE;
  }
  return FALSE;
}

gboolean ply_grade_check_players(const PlyMatch *match, const GArray *expectations,
                                 GError **error) {
  for (int seat = 0; seat < match->state->n_players; seat++)
    if (ply_player_is_bot(match->players[seat]) && ply_bot_get_spec(match->players[seat]) == NULL &&
        ply_state_is_playing(match->state, seat) && is_needed(expectations, seat))
      return ply_fail(error,
                      _("Player %d is a bot, and a file never names its program. Seat your bot, "
                        "and test the seated player."),
                      seat + 1);
  return TRUE;
}

char *ply_grade_describe_people(const PlyMatch *match) {
  for (int seat = 0; seat < match->state->n_players; seat++) {
    if (match->players[seat]->agent->is_human) {
      g_autoptr(PlyPlayer) player = ply_player_new_default(match->state->game, seat);
      return g_strdup_printf(_("Player %d is a person, so “%s” takes the test instead."), seat + 1,
                             _(player->agent->label));
    }
  }
  return NULL;
}
