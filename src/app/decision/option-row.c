#include "app/decision/option-row.h"

#include "base/text.h"
#include "render/pen.h"
#include "session/findings.h"
#include "session/plot.h"

struct _PlyOptionRow {
  GtkBox parent;
  PlySession *session; /* borrowed */
  PlyMove move;
  PlyRole role;
  double share;
  GtkWidget *compare, *force, *bar;
  GtkLabel *name, *ruling, *score;
};

G_DEFINE_FINAL_TYPE(PlyOptionRow, ply_option_row, GTK_TYPE_BOX)

static void fill_bar(cairo_t *cr, PlyColour colour, double width, double height) {
  ply_path_rounded(cr, (PlyBox){0, 0, MAX(width, height), height}, height / 2);
  ply_colour_use(cr, colour);
  cairo_fill(cr);
}

static void draw_bar(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data) {
  PlyOptionRow *self = data;
  PlyTheme theme = ply_look_of(area).theme;
  if (isnan(self->share))
    return;
  fill_bar(cr, ply_palette_tone(theme, PLY_TONE_BOARD), width, height);
  if (self->share > 0)
    fill_bar(cr, ply_palette_fill(theme, self->role), width * self->share, height);
}

static void on_compare(PlyOptionRow *self) {
  PlySelection selection = PLY_NO_SELECTION;
  if (ply_session_get_selection(self->session).rival != self->move)
    selection.rival = self->move;
  ply_session_select(self->session, selection);
}

static void on_force(PlyOptionRow *self) {
  ply_playback_force(ply_playback_of(self->session), self->move);
}

static void name_button(GtkWidget *button, const char *name, const char *tooltip) {
  ply_widget_set_name(button, name);
  if (g_strcmp0(gtk_widget_get_tooltip_text(button), tooltip) != 0)
    gtk_widget_set_tooltip_text(button, tooltip);
}

static char *describe_ruling(PlyRuling ruling, const char *points) {
  g_autofree char *detail = ply_ruling_detail(ruling);
  g_autofree char *expected = points ? g_strdup_printf(_("Expected points: %s"), points) : NULL;
  if (expected != NULL && ruling.prospect == PLY_UNKNOWN)
    return g_steal_pointer(&expected);
  return g_strjoin("\n", detail, expected, NULL);
}

/* A proof, or else the expected points. Returns its label, or NULL if the move was not judged. */
static const char *show_ruling(PlyOptionRow *self, PlyMove move) {
  PlyRuling ruling = {0};
  double points = ply_findings_get_points(self->session, move);
  gboolean is_judged = ply_findings_get_ruling(self->session, move, &ruling) || !isnan(points);
  gtk_widget_set_visible(GTK_WIDGET(self->ruling), is_judged);
  if (!is_judged)
    return NULL;
  g_autofree char *share = isnan(points) ? NULL : ply_points_describe(points);
  g_autofree char *detail = describe_ruling(ruling, share);
  gtk_label_set_label(self->ruling,
                      ruling.is_proven || share == NULL ? ply_ruling_label(ruling) : share);
  gtk_widget_set_tooltip_text(GTK_WIDGET(self->ruling), detail);
  ply_widget_set_style(self->ruling, "success", ruling.is_proven && ruling.prospect == PLY_SAVES);
  ply_widget_set_style(self->ruling, "error", ruling.is_proven && ruling.prospect == PLY_LOSES);
  return gtk_label_get_label(self->ruling);
}

void ply_option_row_show(PlyOptionRow *self, const PlyDecision *decision, const PlyOption *option,
                         double share) {
  PlyMove chosen = decision->turn.move;
  gboolean is_chosen = option->move == chosen;
  const char *label = ply_move_label(option->move);
  g_autofree char *name = g_strconcat(ply_move_arrow(option->move), " ", label, NULL);
  g_autofree char *score = ply_option_describe(decision, option);
  g_autofree char *value = g_strjoin(", ", score, show_ruling(self, option->move), NULL);
  g_autofree char *spoken = g_strdup_printf(C_("score", "%s: %s"), label, value);
  g_autofree char *force = g_strdup_printf(_("Play this move: %s"), ply_move_phrase(option->move));
  self->move = option->move;
  self->role = ply_option_role(option, chosen);
  self->share = share;
  gtk_label_set_label(self->name, name);
  gtk_label_set_label(self->score, score);
  ply_widget_set_style(self->score, "error", option->fatal);
  ply_widget_set_style(self->compare, "chosen", is_chosen);
  ply_widget_set_style(self->compare, "flat",
                       ply_session_get_selection(self->session).rival != option->move);
  name_button(self->compare, spoken, is_chosen ? NULL : _("Why not this move?"));
  name_button(self->force, force, force);
  gtk_widget_queue_draw(self->bar);
}

static void ply_option_row_class_init(PlyOptionRowClass *class) {
}

static void ply_option_row_init(PlyOptionRow *self) {
  GtkBox *cells = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8));
  self->name = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "width-chars", 8, NULL);
  self->score = g_object_new(GTK_TYPE_LABEL, "xalign", 1.0, "width-chars", 5, NULL);
  self->ruling = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, NULL);
  self->bar = ply_drawing_area_new(GTK_ACCESSIBLE_ROLE_PRESENTATION, draw_bar, self);
  g_object_set(self->bar, "hexpand", TRUE, "height-request", 12, "valign", GTK_ALIGN_CENTER, NULL);
  gtk_widget_add_css_class(GTK_WIDGET(self->score), "numeric");
  gtk_box_append(cells, GTK_WIDGET(self->name));
  gtk_box_append(cells, GTK_WIDGET(self->ruling));
  gtk_box_append(cells, self->bar);
  gtk_box_append(cells, GTK_WIDGET(self->score));

  self->compare = g_object_new(GTK_TYPE_BUTTON, "child", cells, "focus-on-click", FALSE, NULL);
  self->force = ply_icon_button_new("go-next-symbolic", "");
  gtk_widget_set_focus_on_click(self->force, FALSE);
  gtk_widget_add_css_class(self->compare, "option");
  gtk_widget_add_css_class(self->force, "small");
  g_signal_connect_swapped(self->compare, "clicked", G_CALLBACK(on_compare), self);
  g_signal_connect_swapped(self->force, "clicked", G_CALLBACK(on_force), self);
  gtk_box_append(GTK_BOX(self), self->compare);
  gtk_box_append(GTK_BOX(self), self->force);
}

static void line_up(GtkLabel *first, GtkLabel *second) {
  g_autoptr(GtkSizeGroup) column = gtk_size_group_new(GTK_SIZE_GROUP_HORIZONTAL);
  gtk_size_group_add_widget(column, GTK_WIDGET(first));
  gtk_size_group_add_widget(column, GTK_WIDGET(second));
}

GtkWidget *ply_option_row_new(PlySession *session, PlyOptionRow *above) {
  PlyOptionRow *self = g_object_new(PLY_TYPE_OPTION_ROW, "spacing", 2, NULL);
  self->session = session;
  if (above != NULL) {
    line_up(above->name, self->name);
    line_up(above->ruling, self->ruling);
    line_up(above->score, self->score);
  }
  return GTK_WIDGET(self);
}
