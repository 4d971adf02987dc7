#include "app/teach/veils.h"

#include "app/blame/verdict-card.h"
#include "app/board/layer-bar.h"
#include "app/board/note-label.h"
#include "app/bot/bot-comparison.h"
#include "app/bot/bot-panel.h"
#include "app/decision/decision-card.h"
#include "app/players/player-panel.h"
#include "app/stepping/algorithm-panel.h"
#include "app/suite/expectations-panel.h"
#include "app/time/breakpoint-list.h"
#include "app/time/time-bar.h"
#include "app/time/timeline-view.h"
#include "app/tree/selection-card.h"
#include "app/tree/tree-panel.h"

#define NEVER 0

typedef enum { HARMLESS, SPOILS } Spoiling;

static const struct {
  GType (*type)(void);
  PlyShownPanels presented_as;
  Spoiling spoiling;
} rules[] = {
    {ply_algorithm_panel_get_type, PLY_SHOW_ALGORITHM, SPOILS},
    {ply_bot_comparison_get_type, NEVER, SPOILS},
    {ply_bot_panel_get_type, NEVER, SPOILS},
    {ply_breakpoint_list_get_type, NEVER, HARMLESS},
    {ply_decision_card_get_type, PLY_SHOW_DECISION, SPOILS},
    {ply_expectations_panel_get_type, NEVER, SPOILS},
    {ply_layer_bar_get_type, NEVER, HARMLESS},
    {ply_note_label_get_type, NEVER, SPOILS},
    {ply_player_panel_get_type, PLY_SHOW_PLAYER, HARMLESS},
    {ply_selection_card_get_type, PLY_SHOW_DECISION, SPOILS},
    {ply_time_bar_get_type, PLY_SHOW_TIME, HARMLESS},
    {ply_tree_panel_get_type, PLY_SHOW_TREE, SPOILS},
    {ply_verdict_card_get_type, PLY_SHOW_DECISION, SPOILS},
};

static void apply_rules(PlyPanel *panel, const PlyVeiling *veiling) {
  for (gsize i = 0; i < G_N_ELEMENTS(rules); i++) {
    gboolean spoils = rules[i].spoiling == SPOILS;
    gboolean distracts = veiling->is_presenting && !(veiling->panels & rules[i].presented_as);
    if (G_OBJECT_TYPE(panel) == rules[i].type())
      ply_panel_set_veiled(panel, distracts || (spoils && veiling->is_concealed));
  }
}

/* It shares a stack with the step bar, which would take its place if it were hidden. */
static void blank_timeline(GtkWidget *timeline, gboolean is_blank) {
  gtk_widget_set_opacity(timeline, is_blank ? 0 : 1);
  gtk_widget_set_sensitive(timeline, !is_blank);
}

void ply_veils_apply(GtkWidget *window, const PlyVeiling *veiling) {
  g_autoptr(GPtrArray) pending = g_ptr_array_new();
  g_ptr_array_add(pending, window);
  while (pending->len > 0) {
    GtkWidget *widget = g_ptr_array_steal_index_fast(pending, pending->len - 1);
    if (PLY_IS_PANEL(widget))
      apply_rules(PLY_PANEL(widget), veiling);
    if (PLY_IS_TIMELINE_VIEW(widget))
      blank_timeline(widget, veiling->is_concealed && veiling->has_future);
    if (ADW_IS_HEADER_BAR(widget))
      gtk_widget_set_visible(widget, !veiling->is_presenting);
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child != NULL;
         child = gtk_widget_get_next_sibling(child))
      g_ptr_array_add(pending, child);
  }
}
