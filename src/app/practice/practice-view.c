#include "app/practice/practice-view.h"

#include "app/kit/arrow-keys.h"
#include "app/kit/pair.h"
#include "render/board/board.h"
#include "render/tree/picture.h"

struct _PlyPracticeView {
  AdwBin parent;
  PlyPractice *practice;
  PlyScene *scene;
  const PlyDiagram *diagram; /* or NULL */
  GtkWidget *board, *tree;

  AdwBin *board_bin;
  PlyPair *pictures;
  GtkScrolledWindow *tree_scroller;
  GtkLabel *prompt, *comment;
  GtkWidget *entry, *check, *cut, *another;
  GtkProgressBar *progress;
};

G_DEFINE_FINAL_TYPE(PlyPracticeView, ply_practice_view, ADW_TYPE_BIN)

static guint changed_signal;

/* The pictures. */

static PlyViewport board_viewport(PlyPracticeView *self) {
  PlyLook look = ply_look_of(self);
  return ply_viewport_fit(self->scene, &look, gtk_widget_get_width(self->board),
                          gtk_widget_get_height(self->board));
}

static void draw_board(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data) {
  PlyPracticeView *self = data;
  if (self->practice == NULL)
    return;
  PlyLook look = ply_look_of(self);
  PlyViewport viewport = board_viewport(self);
  ply_board_draw(cr, self->scene, &look, &viewport, NULL);
}

/* Every node is on show, as it would be on paper. */
static PlyCamera tree_camera(PlyPracticeView *self) {
  PlyCamera camera = {gtk_widget_get_width(self->tree), gtk_widget_get_height(self->tree),
                      ply_look_of(self), PLY_FORM_TEXTBOOK, TRUE};
  ply_camera_fit(&camera, self->diagram);
  return camera;
}

static void draw_tree(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data) {
  PlyPracticeView *self = data;
  if (self->diagram == NULL)
    return;
  PlyCamera camera = tree_camera(self);
  ply_diagram_draw(cr, self->diagram, &camera);
}

static void scroll_to_cursor(PlyPracticeView *self) {
  const double margin = 90;
  if (self->diagram == NULL)
    return;
  PlyCamera camera = tree_camera(self);
  PlyBox box;
  if (!ply_diagram_locate(self->diagram, &camera, self->practice->cursor, &box))
    return;
  gtk_adjustment_clamp_page(gtk_scrolled_window_get_hadjustment(self->tree_scroller),
                            box.x - margin, box.x + box.width + margin);
  gtk_adjustment_clamp_page(gtk_scrolled_window_get_vadjustment(self->tree_scroller),
                            box.y - margin, box.y + box.height + margin);
}

/* A tree that cannot be read whole scrolls. Its board only says where its numbers come from. */
static void size_tree(PlyPracticeView *self) {
  PlyCamera camera = {.look = ply_look_of(self), PLY_FORM_TEXTBOOK, TRUE};
  PlyBox size = ply_diagram_natural_size(self->diagram, &camera);
  PlyWish board = {180, 160};
  PlyWish tree = {1.4 * size.width, 1.4 * size.height};
  gtk_widget_set_size_request(self->tree, (int)(PLY_LEAST_LEGIBLE_SCALE * size.width),
                              (int)(PLY_LEAST_LEGIBLE_SCALE * size.height / 1.15));
  ply_pair_set_wish(self->pictures, 0, board);
  ply_pair_set_wish(self->pictures, 1, tree);
}

static void show_pictures(PlyPracticeView *self) {
  gtk_widget_set_visible(GTK_WIDGET(self->tree_scroller), self->diagram != NULL);
  gtk_widget_set_focusable(self->board, self->practice->kind == PLY_PRACTICE_ORDER);
  if (self->diagram != NULL)
    size_tree(self);
  scroll_to_cursor(self);
  gtk_widget_queue_draw(self->board);
  gtk_widget_queue_draw(self->tree);
}

/* The words. */

static char *sum_up(const PlyPractice *practice) {
  g_autofree char *mistakes = g_strdup_printf(
      ngettext("Finished, with %u mistake.", "Finished, with %u mistakes.", practice->n_mistakes),
      practice->n_mistakes);
  g_autofree char *shown =
      g_strdup_printf(ngettext("%u answer was shown.", "%u answers were shown.", practice->n_shown),
                      practice->n_shown);
  return g_strjoin(" ", practice->n_mistakes > 0 ? mistakes : _("Finished, with no mistake."),
                   practice->n_shown > 0 ? shown : NULL, NULL);
}

static char *comment_on(const PlyPractice *practice) {
  const char *marks[] = {
      [PLY_MARK_RIGHT] = _("✓ Right."), [PLY_MARK_WRONG] = _("✗ Not so."), [PLY_MARK_SHOWN] = ""};
  const char *mark = marks[practice->mark] != NULL ? marks[practice->mark] : "";
  const char *comment = practice->comment != NULL ? practice->comment : "";
  g_autofree char *conclusion =
      ply_practice_is_done(practice) ? ply_practice_conclusion(practice) : NULL;
  return g_strstrip(g_strjoin(" ", mark, comment, conclusion, NULL));
}

static void describe(gpointer widget, const char *text) {
  gtk_accessible_update_property(widget, GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text, -1);
}

/* A screen reader speaks a change in the name of what has the focus. */
static void name_board(PlyPracticeView *self) {
  int cursor = self->practice->cursor, width = (int)self->scene->width;
  g_autofree char *name =
      g_strdup_printf(_("Practice board, at %d,%d"), cursor % width, cursor / width);
  gboolean has_cell = self->diagram == NULL && cursor != PLY_NO_PLACE;
  ply_widget_set_name(self->board, has_cell ? name : _("Practice board"));
}

static void show_words(PlyPracticeView *self) {
  const PlyPractice *practice = self->practice;
  gboolean is_done = ply_practice_is_done(practice);
  gboolean takes_number = !is_done && practice->kind != PLY_PRACTICE_ORDER;
  g_autofree char *prompt = is_done ? sum_up(practice) : ply_practice_prompt(practice);
  g_autofree char *comment = comment_on(practice);
  gtk_label_set_label(self->prompt, prompt);
  gtk_label_set_label(self->comment, comment);
  describe(self->entry, prompt);
  describe(self->board, comment);
  name_board(self);
  ply_widget_set_style(self->comment, "wrong", practice->mark == PLY_MARK_WRONG);
  ply_widget_set_style(self->comment, "right", practice->mark == PLY_MARK_RIGHT);
  gtk_widget_set_visible(self->entry, takes_number);
  gtk_widget_set_visible(self->check, takes_number);
  gtk_widget_set_visible(self->cut, takes_number && ply_practice_may_cut(practice));
  gtk_widget_set_visible(self->another, is_done);
  gtk_progress_bar_set_fraction(self->progress, ply_practice_progress(practice));
}

void ply_practice_view_show(PlyPracticeView *self, PlyPractice *practice) {
  if (practice != self->practice)
    gtk_editable_set_text(GTK_EDITABLE(self->entry), "");
  self->practice = practice;
  g_clear_pointer(&self->scene, ply_scene_free);
  self->diagram = practice != NULL ? ply_practice_diagram(practice) : NULL;
  if (practice == NULL)
    return;
  self->scene = ply_practice_describe(practice);
  show_pictures(self);
  show_words(self);
}

void ply_practice_view_focus(PlyPracticeView *self) {
  gtk_widget_grab_focus(gtk_widget_get_visible(self->another) ? self->another
                        : gtk_widget_get_visible(self->entry) ? self->entry
                                                              : self->board);
}

/* The answers. */

static void refresh(PlyPracticeView *self) {
  ply_practice_view_show(self, self->practice);
  ply_practice_view_focus(self);
  g_signal_emit(self, changed_signal, 0);
}

static void on_answer(PlyPracticeView *self) {
  const char *typed = gtk_editable_get_text(GTK_EDITABLE(self->entry));
  ply_practice_answer(self->practice, ply_practice_read_number(typed));
  gtk_editable_set_text(GTK_EDITABLE(self->entry), "");
  refresh(self);
}

static void on_cut(PlyPracticeView *self) {
  ply_practice_cut(self->practice);
  refresh(self);
}

static void on_board_clicked(PlyPracticeView *self, int n_presses, double x, double y) {
  if (self->diagram != NULL || self->practice->cursor == PLY_NO_PLACE)
    return;
  PlyViewport viewport = board_viewport(self);
  PlyPoint cell = ply_viewport_to_board(&viewport, x, y);
  if (cell.x < 0 || cell.y < 0 || cell.x >= self->scene->width || cell.y >= self->scene->height)
    return;
  ply_practice_point(self->practice, (int)cell.x + (int)cell.y * (int)self->scene->width);
  if (self->practice->kind == PLY_PRACTICE_ORDER)
    ply_practice_answer(self->practice, NAN);
  refresh(self);
}

static void on_tree_clicked(PlyPracticeView *self, int n_presses, double x, double y) {
  PlyCamera camera = tree_camera(self);
  guint32 node = ply_diagram_hit(self->diagram, &camera, x, y).node;
  if (node == PLY_NO_NODE || self->practice->cursor == PLY_NO_PLACE)
    return;
  ply_practice_point(self->practice, (int)node);
  refresh(self);
}

/* On the board and in the entry alike, so that a hand need never leave the keys. The left and right
 * arrows edit a number once one is begun. */
static gboolean on_key(PlyPracticeView *self, guint key, guint code, GdkModifierType modifiers) {
  PlyMove way = ply_move_of_arrow_key(key);
  gboolean is_typing = *gtk_editable_get_text(GTK_EDITABLE(self->entry)) != '\0';
  if (modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK) || (is_typing && ply_move_dx(way) != 0))
    return GDK_EVENT_PROPAGATE;
  if (way != PLY_NO_MOVE)
    ply_practice_move(self->practice, way);
  else if (gdk_keyval_to_lower(key) == GDK_KEY_x)
    ply_practice_cut(self->practice);
  else if (self->practice->kind == PLY_PRACTICE_ORDER &&
           (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter || key == GDK_KEY_space))
    ply_practice_answer(self->practice, NAN);
  else
    return GDK_EVENT_PROPAGATE;
  refresh(self);
  return GDK_EVENT_STOP;
}

static void listen_to_keys(PlyPracticeView *self, GtkWidget *widget) {
  gtk_event_controller_set_propagation_phase(
      ply_widget_listen(widget, gtk_event_controller_key_new(), "key-pressed", G_CALLBACK(on_key),
                        self),
      GTK_PHASE_CAPTURE);
}

static void ply_practice_view_finalize(GObject *object) {
  g_clear_pointer(&PLY_PRACTICE_VIEW(object)->scene, ply_scene_free);
  G_OBJECT_CLASS(ply_practice_view_parent_class)->finalize(object);
}

static void ply_practice_view_class_init(PlyPracticeViewClass *class) {
  G_OBJECT_CLASS(class)->finalize = ply_practice_view_finalize;
  changed_signal = PLY_SIGNAL_NEW(class, "changed", 0);
  PLY_SET_TEMPLATE(class, "practice-view.ui", PlyPracticeView, board_bin, pictures, tree_scroller,
                   prompt, comment, entry, check, cut, another, progress);
  PLY_BIND_CALLBACKS(class, on_answer, on_cut);
}

static void ply_practice_view_init(PlyPracticeView *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  self->board = ply_drawing_area_new(GTK_ACCESSIBLE_ROLE_IMG, draw_board, self);
  self->tree = ply_drawing_area_new(GTK_ACCESSIBLE_ROLE_IMG, draw_tree, self);
  ply_widget_set_name(self->tree, _("Practice tree"));
  adw_bin_set_child(self->board_bin, self->board);
  gtk_scrolled_window_set_child(self->tree_scroller, self->tree);
  ply_widget_listen(self->board, gtk_gesture_click_new(), "pressed", G_CALLBACK(on_board_clicked),
                    self);
  ply_widget_listen(self->tree, gtk_gesture_click_new(), "pressed", G_CALLBACK(on_tree_clicked),
                    self);
  listen_to_keys(self, self->board);
  listen_to_keys(self, self->entry);
}
