/* Says in words what the selected node, cell or option is about. */
#include "app/kit/panel.h"
#include "session/tree/describe.h"
#include "session/tree/explorer.h"
#include "session/tree/lines.h"

G_DECLARE_FINAL_TYPE(PlySelectionCard, ply_selection_card, PLY, SELECTION_CARD, PlyPanel)

struct _PlySelectionCard {
  PlyPanel parent;
  PlySelection shown;
  GtkLabel *headline, *problem, *text, *rule;
  GtkWidget *watch;
  guint first_step; /* of the rival option, or PLY_STEP_END */
};

G_DEFINE_FINAL_TYPE(PlySelectionCard, ply_selection_card, PLY_TYPE_PANEL)

static PlyMoveLine chosen_line(PlySession *session, const PlyDiagram *diagram) {
  PlyMove move = ply_session_get_moment(session)->step == PLY_STEP_END
                     ? ply_session_get_explanation(session)->decision.turn.move
                     : PLY_NO_MOVE;
  return (PlyMoveLine){move, diagram != NULL && move != PLY_NO_MOVE ? ply_line_end_of(diagram, move)
                                                                    : PLY_NO_NODE};
}

static void on_decorate(PlySelectionCard *self, PlyScene *scene) {
  PlySession *session = ply_panel_session(self);
  PlySelection selection = ply_session_get_selection(session);
  const PlyExplanation *explanation = ply_session_get_explanation(session);
  if (explanation == NULL || selection.rival == PLY_NO_MOVE ||
      (selection.node != PLY_NO_NODE && selection.node != 0))
    return;
  PlyExploration exploration = ply_explore(session);
  ply_lines_draw_rivals(scene, explanation, chosen_line(session, exploration.diagram),
                        (PlyMoveLine){selection.rival, exploration.rival_end});
}

/* Between the text and the rule. GTK 4.8 would not let the lines wrap in a box that began empty. */
static void add_line(PlySelectionCard *self, PlyRole role, const char *name, guint32 end) {
  if (end == PLY_NO_NODE || end == 0)
    return;
  g_autofree char *path = ply_describe_path(ply_session_tree(ply_panel_session(self)), end);
  GtkWidget *swatch = ply_swatch_new(role);
  GtkWidget *title = g_object_new(GTK_TYPE_LABEL, "label", name, "xalign", 0.0, NULL);
  GtkWidget *arrows = ply_label_new(path, NULL);
  gtk_widget_set_hexpand(arrows, TRUE);
  GtkBox *row = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8));
  gtk_box_append(row, swatch);
  gtk_box_append(row, title);
  gtk_box_append(row, arrows);
  gtk_widget_insert_before(GTK_WIDGET(row), gtk_widget_get_parent(GTK_WIDGET(self->rule)),
                           GTK_WIDGET(self->rule));
}

static void show_words(PlySelectionCard *self, const char *headline, const char *text,
                       const char *rule) {
  g_autofree char *typeset = ply_text_typeset(g_strdup(text));
  gtk_label_set_label(self->headline, headline);
  ply_label_show(self->problem, NULL);
  ply_label_show(self->text, typeset);
  ply_label_show(self->rule, rule);
  for (GtkWidget *line;
       (line = gtk_widget_get_next_sibling(GTK_WIDGET(self->text))) != GTK_WIDGET(self->rule);)
    gtk_widget_unparent(line);
  gtk_widget_set_visible(self->watch, FALSE);
}

static void show_node(PlySelectionCard *self, PlySession *session, const PlyDiagram *diagram) {
  guint32 node = ply_diagram_selected(diagram);
  g_autofree char *facts = ply_diagram_describe(diagram, node);
  g_autofree char *origin = ply_describe_node(ply_session_get_explanation(session),
                                              ply_session_get_moment(session), diagram, node);
  g_autofree char *text = g_strconcat(facts, *origin != '\0' ? "\n" : "", origin, NULL);
  const PlyTree *tree = ply_diagram_tree(diagram);
  g_autofree char *problems = ply_describe_problems(tree, ply_session_get_moment(session), node);
  show_words(self,
             problems != NULL ? ply_problem_label(ply_tree_problem_from(tree, node))
                              : _("Selected Node"),
             text, tree->rule);
  ply_label_show(self->problem, problems);
  add_line(self, PLY_ROLE_INK, _("Path"), node);
}

static void show_cell(PlySelectionCard *self, PlySelection selection, guint32 count) {
  const PlyState *state = ply_session_get_match(ply_panel_session(self))->state;
  g_autofree char *headline =
      g_strdup_printf(_("Cell %d,%d"), selection.x, ply_state_row(state, selection.y));
  g_autofree char *text = g_strdup_printf(
      ngettext("%'u node reaches this cell.", "%'u nodes reach this cell.", count), count);
  show_words(self, headline, count > 0 ? text : _("No node reaches this cell."),
             count > 0 ? _("They are highlighted in the tree, as are the folds that hide any.")
                       : NULL);
}

static gboolean find_first_step(const PlyMoment *moment, gpointer data) {
  PlySelectionCard *self = data;
  if (moment->option == ply_session_get_selection(ply_panel_session(self)).rival)
    self->first_step = moment->step;
  return self->first_step == PLY_STEP_END;
}

static void show_rival(PlySelectionCard *self, PlySession *session,
                       const PlyExploration *exploration) {
  const PlyExplanation *explanation = ply_session_get_explanation(session);
  PlyMove rival = ply_session_get_selection(session).rival;
  PlyMoveLine chosen = chosen_line(session, exploration->diagram);
  g_autofree char *question = g_strdup_printf(_("Why not “%s”?"), ply_move_phrase(rival));
  g_autofree char *text = ply_describe_rival(explanation, ply_session_get_moment(session), rival,
                                             exploration->rival_end);
  show_words(self, rival != chosen.move ? question : ply_move_headline(rival), text, NULL);
  add_line(self, PLY_ROLE_CHOSEN, C_("line", "Chosen"), chosen.end);
  if (rival != chosen.move)
    add_line(self, PLY_RIVAL_ROLE, C_("line", "Rejected"), exploration->rival_end);
  self->first_step = PLY_STEP_END;
  if (ply_session_tree(session) == NULL)
    ply_trace_foreach_step(explanation->trace, find_first_step, self);
  gtk_widget_set_visible(self->watch, self->first_step != PLY_STEP_END);
}

static gboolean show_selection(PlySelectionCard *self, PlySession *session) {
  PlySelection selection = ply_session_get_selection(session);
  if (ply_session_get_explanation(session) == NULL ||
      (selection.node == PLY_NO_NODE && !selection.has_cell && selection.rival == PLY_NO_MOVE))
    return FALSE;
  PlyExploration exploration = ply_explore(ply_panel_session(self));
  if (exploration.diagram != NULL && ply_diagram_selected(exploration.diagram) != PLY_NO_NODE)
    show_node(self, session, exploration.diagram);
  else if (selection.rival != PLY_NO_MOVE)
    show_rival(self, session, &exploration);
  else if (exploration.diagram != NULL && selection.has_cell)
    show_cell(self, selection, exploration.n_found);
  else
    return FALSE;
  return TRUE;
}

static void on_deselect(PlySelectionCard *self) {
  ply_session_select(ply_panel_session(self), PLY_NO_SELECTION);
  ply_return_to_board(self);
}

static void on_watch(PlySelectionCard *self) {
  on_deselect(self);
  ply_session_set_step(ply_panel_session(self), self->first_step);
}

/* The keys' way to select a cell. It starts from the watched player's own. */
static void shift_cell(GSimpleAction *action, GVariant *letter, gpointer self) {
  PlySession *session = ply_panel_session(self);
  const PlyState *state = ply_session_get_match(session)->state;
  PlyMove move = ply_move_from_letter(*g_variant_get_string(letter, NULL));
  PlySelection from = ply_session_get_selection(session);
  PlySelection selection = PLY_NO_SELECTION;
  PlyPoint own = state->game->locate(state, ply_session_get_seat(session), PLY_NO_MOVE);
  int x = (from.has_cell ? from.x : (int)own.x) + ply_move_dx(move);
  int y = (from.has_cell ? from.y : (int)own.y) + ply_move_dy(move);
  selection.has_cell = state->game->is_grid;
  selection.x = CLAMP(x, 0, state->width - 1);
  selection.y = CLAMP(y, 0, state->height - 1);
  ply_session_select(session, selection);
}

static void attached(PlyPanel *panel, PlySession *session) {
  ply_actions_add(panel, &(GActionEntry){"shift-cell", shift_cell, "s"}, 1);
  g_signal_connect_swapped(session, "decorate", G_CALLBACK(on_decorate), panel);
}

static void changed(PlyPanel *panel, PlySession *session, PlyChanges changes) {
  if (!(changes & (PLY_CHANGED_SELECTION | PLY_CHANGED_STEP)))
    return;
  PlySelectionCard *self = PLY_SELECTION_CARD(panel);
  PlySelection former = self->shown, now = self->shown = ply_session_get_selection(session);
  gboolean is_new =
      now.node != former.node || now.rival != former.rival || now.has_cell != former.has_cell;
  gtk_widget_set_visible(GTK_WIDGET(self), show_selection(self, session));
  if (is_new && gtk_widget_get_visible(GTK_WIDGET(self)))
    ply_bring_forward(self);
}

static void ply_selection_card_class_init(PlySelectionCardClass *class) {
  PLY_PANEL_CLASS(class)->attached = attached;
  PLY_PANEL_CLASS(class)->changed = changed;
  PLY_PANEL_CLASS(class)->presented_as = PLY_SHOW_DECISION;
  PLY_SET_TEMPLATE(class, "selection-card.ui", PlySelectionCard, headline, problem, text, rule,
                   watch);
  PLY_BIND_CALLBACKS(class, on_deselect, on_watch);
}

static void ply_selection_card_init(PlySelectionCard *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}
