#include "app/compare/counts.h"

#include <math.h>

typedef enum {
  COUNT_NODES,
  COUNT_STEPS,
  COUNT_VALUE,
  COUNT_TOTAL,
  COUNT_SCORE,
  COUNT_WATCH,
  N_COUNTS
} Count;

struct _PlyCounts {
  GtkGrid parent;
  GtkLabel *names[N_COUNTS], *values[N_COUNTS];
};

G_DEFINE_FINAL_TYPE(PlyCounts, ply_counts, GTK_TYPE_GRID)

static double score_of_move(const PlyDecision *decision) {
  const PlyOption *option = ply_decision_option(decision, decision->turn.move);
  return option != NULL ? option->score : NAN;
}

static gboolean gives_no_score(PlySession *session) {
  const PlyExplanation *explanation = ply_session_get_explanation(session);
  return explanation != NULL && isnan(score_of_move(&explanation->decision));
}

static double measure(PlySession *session, const PlyPairedMatch *side, Count count) {
  const PlyExplanation *explanation = ply_session_get_explanation(session);
  const PlyMoment *moment = ply_session_get_moment(session);
  const PlyState *state = ply_session_get_match(session)->state;
  gboolean is_decided = explanation != NULL && moment->step == PLY_STEP_END;
  switch (count) {
  case COUNT_NODES:
    return is_decided ? (double)explanation->decision.nodes : NAN;
  case COUNT_STEPS:
    if (explanation == NULL)
      return NAN;
    return moment->step != PLY_STEP_END ? moment->step + 1 : ply_trace_count_steps(moment->trace);
  case COUNT_TOTAL:
    return (double)ply_paired_match_nodes_before(side, state->tick);
  case COUNT_VALUE:
    return is_decided ? score_of_move(&explanation->decision) : NAN;
  case COUNT_SCORE:
    return state->players[ply_session_get_seat(session)].score;
  default:
    return state->game->watches[0].get(state, ply_session_get_seat(session));
  }
}

static char *format_count(double value) {
  if (isnan(value))
    return g_strdup("–");
  return value == round(value) ? g_strdup_printf("%'.0f", value) : ply_text_score(value);
}

static char *capitalise(const char *name) {
  if (name == NULL)
    return NULL;
  GString *text = g_string_new(g_utf8_next_char(name));
  return g_string_free(g_string_prepend_unichar(text, g_unichar_totitle(g_utf8_get_char(name))),
                       FALSE);
}

static void show_count(PlyCounts *self, Count count, double left, double right) {
  gboolean differs = islessgreater(left, right);
  g_autofree char *left_text = format_count(left);
  g_autofree char *right_text = format_count(right);
  const char *sign = left < right ? "<" : ">";
  g_autofree char *text = g_strdup_printf("%s %s %s", left_text,
                                          differs ? sign : (left == right ? "=" : "|"), right_text);
  gtk_label_set_label(self->values[count], isnan(left) && isnan(right) ? left_text : text);
  ply_widget_set_style(self->values[count], "differs", differs);
}

void ply_counts_show(PlyCounts *self, PlySession *const sessions[2], const PlyMatchPair *pair) {
  const PlyGame *game = ply_session_get_game(sessions[0]);
  gboolean has_scores =
      pair != NULL || !gives_no_score(sessions[0]) || !gives_no_score(sessions[1]);
  const struct {
    const char *name, *help;
  } words[N_COUNTS] = {
      {_("Nodes"), _("Positions generated, or cells visited, for this move")},
      {_("Steps"), _("Lines of pseudo-code run")},
      {has_scores ? _("Move’s score") : NULL},
      {_("Earlier nodes"), _("The nodes of all the moves before this one")},
      {game->score_label != NULL ? _(game->score_label) : NULL},
      {_(game->watches[0].name), _(game->watches[0].help)},
  };
  for (Count count = 0; count < N_COUNTS; count++) {
    g_autofree char *name =
        capitalise(pair != NULL || count < COUNT_TOTAL ? words[count].name : NULL);
    if (count == COUNT_WATCH && g_strcmp0(name, words[COUNT_SCORE].name) == 0)
      g_clear_pointer(&name, g_free);
    ply_label_show(self->names[count], name);
    gtk_widget_set_visible(GTK_WIDGET(self->values[count]), name != NULL);
    if (name == NULL)
      continue;
    GtkWidget *label = GTK_WIDGET(self->names[count]);
    if (g_strcmp0(gtk_widget_get_tooltip_text(label), words[count].help) != 0)
      gtk_widget_set_tooltip_text(label, words[count].help);
    show_count(self, count, measure(sessions[0], pair != NULL ? &pair->sides[0] : NULL, count),
               measure(sessions[1], pair != NULL ? &pair->sides[1] : NULL, count));
  }
}

static void ply_counts_class_init(PlyCountsClass *class) {
}

static void ply_counts_init(PlyCounts *self) {
  gtk_widget_add_css_class(GTK_WIDGET(self), "counts");
  gtk_grid_set_column_spacing(GTK_GRID(self), 12);
  for (int count = 0; count < N_COUNTS; count++) {
    self->names[count] = g_object_new(GTK_TYPE_LABEL, "hexpand", TRUE, NULL);
    self->values[count] = g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END,
                                       "width-chars", count <= COUNT_TOTAL ? 9 : 7, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(self->values[count]), "numeric");
    gtk_widget_add_css_class(GTK_WIDGET(self->values[count]), "value");
    gtk_grid_attach(GTK_GRID(self), GTK_WIDGET(self->names[count]), count, 0, 1, 1);
    gtk_grid_attach(GTK_GRID(self), GTK_WIDGET(self->values[count]), count, 1, 1, 1);
  }
}
