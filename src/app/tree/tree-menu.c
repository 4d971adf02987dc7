#include "app/tree/tree-menu.h"

#include "app/kit/context.h"
#include "app/kit/widgets.h"
#include "session/tree/explorer.h"

#define N_FORMS 4

static const char *const form_labels[N_FORMS] = {N_("Automatic"), N_("Textbook"), N_("Profile"),
                                                 N_("Best Line")};
/* Any other target of win.tree-sort is "=" and a value's name. */
static const char *const order_names[PLY_ORDER_BY_VALUE] = {"search", "score", "work"};
static const char *const order_labels[PLY_ORDER_BY_VALUE] = {N_("Order of the Search"), N_("Score"),
                                                             N_("Work")};

static PlySession *session_of(gpointer button) {
  return ply_context_of(button)->session;
}

static void choose_form(GSimpleAction *action, GVariant *name, gpointer button) {
  for (PlyTreeForm form = 0; form < N_FORMS; form++)
    if (g_str_equal(ply_tree_form_names[form], g_variant_get_string(name, NULL))) {
      g_simple_action_set_state(action, name);
      ply_explorer_set_form(session_of(button), form);
    }
}

void ply_tree_menu_reset(GtkMenuButton *button) {
  if (ply_explorer_form(session_of(button)) != PLY_FORM_AUTO)
    gtk_widget_activate_action(GTK_WIDGET(button), "win.tree-form", "s", "auto");
}

static void next_form(GSimpleAction *action, GVariant *parameter, gpointer button) {
  const PlyDiagram *diagram = ply_explore(session_of(button)).diagram;
  if (diagram == NULL)
    return;
  PlyTreeForm form = (ply_diagram_options(diagram).form + 1) % N_FORMS;
  gtk_widget_activate_action(button, "win.tree-form", "s", ply_tree_form_names[form]);
  ply_session_notice(session_of(button), _("Form of the tree: %s"), _(form_labels[form]));
}

static void choose_order(GSimpleAction *action, GVariant *target, gpointer button) {
  const char *name = g_variant_get_string(target, NULL);
  int order = 0;
  while (order < PLY_ORDER_BY_VALUE && !g_str_equal(order_names[order], name))
    order++;
  g_simple_action_set_state(action, target);
  ply_explorer_sort(session_of(button), order, name + (*name == '='));
}

static void hide_dead_ends(GSimpleAction *action, GVariant *state, gpointer button) {
  g_simple_action_set_state(action, state);
  ply_explorer_hide_dead_ends(session_of(button), g_variant_get_boolean(state));
}

static char *name_value_action(const char *prefix, int column) {
  return g_strdup_printf("%stree-value-%d", prefix, column);
}

/* There is an action for each column, since a menu's tick needs a state of its own. */
static void show_value(GSimpleAction *action, GVariant *state, gpointer button) {
  const PlyTree *tree = ply_session_tree(session_of(button));
  int column = g_ascii_digit_value(strrchr(g_action_get_name(G_ACTION(action)), '-')[1]);
  g_simple_action_set_state(action, state);
  if (tree != NULL && column < tree->n_columns)
    ply_explorer_show_value(session_of(button), tree->columns[column].name,
                            g_variant_get_boolean(state));
}

static void list_values(GtkMenuButton *button, const PlyDiagram *diagram, GMenu *orders,
                        GMenu *values) {
  const PlyTree *tree = ply_diagram_tree(diagram);
  for (int column = 0; column < tree->n_columns; column++) {
    const char *label = ply_value_symbol(tree->columns[column].name);
    g_autofree char *action = name_value_action("win.", column);
    gboolean is_hidden = (ply_diagram_options(diagram).hidden_values & 1U << column) != 0;
    ply_action_set_state(button, action + strlen("win."), g_variant_new_boolean(!is_hidden));
    ply_menu_append_text(values, label, action, NULL);
    ply_menu_append_text(orders, label, "win.tree-sort",
                         g_variant_new_printf("=%s", tree->columns[column].name));
  }
}

static GMenu *add_section(GMenu *menu) {
  g_autoptr(GMenu) section = g_menu_new();
  g_menu_append_section(menu, NULL, G_MENU_MODEL(section));
  return section;
}

/* Each time that it opens, since the values are those of the tree on show. */
static void fill(GtkMenuButton *button, gpointer data) {
  const PlyDiagram *diagram = ply_explore(session_of(button)).diagram;
  g_autoptr(GMenu) menu = g_menu_new();
  g_autoptr(GMenu) orders = g_menu_new();
  g_autoptr(GMenu) values = g_menu_new();
  GMenu *forms = add_section(menu), *lists = add_section(menu), *folds = add_section(menu);
  for (int form = 0; form < N_FORMS; form++)
    ply_menu_append_text(forms, _(form_labels[form]), "win.tree-form",
                         g_variant_new_string(ply_tree_form_names[form]));
  for (int order = 0; order < PLY_ORDER_BY_VALUE; order++)
    ply_menu_append_text(orders, _(order_labels[order]), "win.tree-sort",
                         g_variant_new_string(order_names[order]));
  if (diagram != NULL)
    list_values(button, diagram, orders, values);
  g_menu_append_submenu(lists, _("_Sort By"), G_MENU_MODEL(orders));
  if (g_menu_model_get_n_items(G_MENU_MODEL(values)) > 0)
    g_menu_append_submenu(lists, _("Show _Values"), G_MENU_MODEL(values));
  g_menu_append(folds, _("_Next Node of the Best Line"), "win.tree-follow");
  g_menu_append(folds, _("_Unfold All"), "win.tree-unfold");
  g_menu_append(folds, _("_Fold to the Best Line"), "win.tree-fold");
  g_menu_append(folds, _("_Hide Dead Ends"), "win.tree-hide-dead-ends");
  gtk_menu_button_set_menu_model(button, G_MENU_MODEL(menu));
}

void ply_tree_menu_attach(GtkMenuButton *button) {
  static const GActionEntry actions[] = {
      {"tree-form", choose_form, "s", "'auto'"},
      {"tree-next-form", next_form},
      {"tree-sort", choose_order, "s", "'search'"},
      {"tree-hide-dead-ends", NULL, NULL, "false", hide_dead_ends},
  };
  ply_actions_add(button, actions, G_N_ELEMENTS(actions));
  for (int column = 0; column < PLY_MAX_NODE_VALUES; column++) {
    g_autofree char *name = name_value_action("", column);
    ply_actions_add(button, &(GActionEntry){name, NULL, NULL, "true", show_value}, 1);
  }
  gtk_menu_button_set_create_popup_func(button, fill, NULL, NULL);
}
