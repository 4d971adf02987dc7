#include "app/arena/form.h"

#include "app/arena/lineup.h"
#include "app/kit/choosers.h"
#include "base/text.h"

#define USUAL_OPENING 4

struct _PlyArenaForm {
  GtkBox parent;
  PlyMatch *start; /* of the document, with the players that were last offered */
  char *title;

  GtkCheckButton *standard, *files, *swap;
  GtkLabel *document_name;
  GtkEditable *size, *seed;
  GtkBox *paths;
  PlyLineupForm *lineup;
  GtkSpinButton *games, *opening;
};

G_DEFINE_FINAL_TYPE(PlyArenaForm, ply_arena_form, GTK_TYPE_BOX)

static void on_remove(PlyArenaForm *self, GtkWidget *button) {
  gtk_box_remove(self->paths, gtk_widget_get_parent(button));
}

static void on_chosen(GFile *file, gpointer data) {
  PlyArenaForm *self = data;
  if (file == NULL || g_file_peek_path(file) == NULL)
    return;
  g_autofree char *name = g_filename_display_basename(g_file_peek_path(file));
  g_autofree char *path = g_filename_display_name(g_file_peek_path(file));
  g_autofree char *verb = g_strdup_printf(_("Remove %s"), name);
  GtkBox *row = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4));
  GtkWidget *remove = ply_icon_button_new("list-remove-symbolic", verb);
  gtk_widget_add_css_class(remove, "small");
  g_signal_connect_swapped(remove, "clicked", G_CALLBACK(on_remove), self);
  gtk_box_append(row,
                 g_object_new(GTK_TYPE_LABEL, "label", name, "tooltip-text", path, "xalign", 0.0,
                              "hexpand", TRUE, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL));
  gtk_box_append(row, remove);
  g_object_set_data_full(G_OBJECT(row), "path", g_file_get_path(file), g_free);
  gtk_box_append(self->paths, GTK_WIDGET(row));
  gtk_check_button_set_active(self->files, TRUE);
}

static void on_add_file(PlyArenaForm *self) {
  ply_choose_board(gtk_widget_get_root(GTK_WIDGET(self)), _("Add a Board"), on_chosen, self);
}

static void on_add_folder(PlyArenaForm *self) {
  ply_choose(gtk_widget_get_root(GTK_WIDGET(self)),
             &(PlyChoosing){PLY_CHOOSE_FOLDER, _("Add a Folder of Boards")}, on_chosen, self);
}

/* A game that draws nothing would repeat itself without an opening. */
static void suit_game(PlyArenaForm *self, const PlyState *state) {
  gboolean repeats = state->game->draws_key == NULL;
  ply_box_remove_all(self->paths);
  gtk_check_button_set_active(self->standard, TRUE);
  gtk_check_button_set_active(self->swap, state->n_players > 1 && repeats);
  gtk_widget_set_visible(GTK_WIDGET(self->swap), state->n_players > 1);
  gtk_spin_button_set_value(self->opening, repeats ? USUAL_OPENING : 0);
}

static gboolean has_same_players(const PlyMatch *a, const PlyMatch *b) {
  for (int seat = 0; seat < a->state->n_players; seat++)
    if (!ply_player_equal(a->players[seat], b->players[seat]))
      return FALSE;
  return TRUE;
}

const PlyGame *ply_arena_form_get_game(PlyArenaForm *self) {
  return self->start->state->game;
}

void ply_arena_form_set_document(PlyArenaForm *self, const PlyTimeline *timeline,
                                 const PlyMatch *now, const char *title) {
  g_autoptr(PlyMatch) former = self->start;
  const PlyState *state = now->state;
  self->start = ply_timeline_seek(timeline, ply_timeline_first(timeline));
  for (int seat = 0; seat < state->n_players; seat++)
    ply_match_set_player(self->start, seat, now->players[seat]);
  g_free(self->title);
  self->title = g_strdup(title);
  g_autofree char *name = g_strdup_printf(_("The start of “%s”"), title);
  gtk_label_set_label(self->document_name, name);
  ply_widget_set_name(gtk_widget_get_parent(GTK_WIDGET(self->document_name)), name);

  gboolean is_new = former == NULL || former->state->game != state->game ||
                    former->state->n_players != state->n_players;
  g_autofree char *size = g_strdup_printf("%dx%d", state->width, state->height);
  if (is_new)
    suit_game(self, state);
  if (is_new || former->state->width != state->width || former->state->height != state->height)
    gtk_editable_set_text(self->size, size);
  if (is_new || !has_same_players(former, self->start))
    ply_lineup_form_set(self->lineup, self->start);
  else
    ply_lineup_form_list_bots(self->lineup);
}

static gboolean read_standard_start(PlyArenaForm *self, PlyArenaRequest *request, GError **error) {
  PlySetup setup = ply_setup_of(self->start->state);
  g_autofree char *size = ply_text_fold(gtk_editable_get_text(self->size));
  if (!ply_text_to_size(size, &setup.width, &setup.height, error) ||
      !ply_setup_validate(&setup, error))
    return FALSE;
  request->start_name =
      g_strdup_printf("%s %d×%d", _(setup.game->label), setup.width, setup.height);
  request->start = ply_scenario_new_standard(&setup, request->seed, error);
  return request->start != NULL;
}

static gboolean read_boards(PlyArenaForm *self, PlyArenaRequest *request, GError **error) {
  if (gtk_check_button_get_active(self->standard))
    return read_standard_start(self, request, error);
  request->start = ply_scenario_new(self->start);
  request->start_name = g_strdup(self->title);
  if (!gtk_check_button_get_active(self->files))
    return TRUE;
  for (GtkWidget *row = gtk_widget_get_first_child(GTK_WIDGET(self->paths)); row != NULL;
       row = gtk_widget_get_next_sibling(row))
    g_ptr_array_add(request->paths, g_strdup(g_object_get_data(G_OBJECT(row), "path")));
  return request->paths->len > 0 ||
         ply_fail(error, "%s", _("there is no board yet; add a file or a folder"));
}

static int read_number(GtkSpinButton *button) {
  gtk_spin_button_update(button);
  return gtk_spin_button_get_value_as_int(button);
}

PlyArenaRequest *ply_arena_form_read(PlyArenaForm *self, GError **error) {
  g_autoptr(PlyArenaRequest) request = ply_arena_request_new();
  g_autofree char *seed = ply_text_fold(gtk_editable_get_text(self->seed));
  request->n_games = read_number(self->games);
  request->opening = read_number(self->opening);
  request->swap = gtk_check_button_get_active(self->swap);
  if (!ply_text_to_seed(seed, &request->seed, error) || !read_boards(self, request, error) ||
      !ply_lineup_form_read(self->lineup, request, error))
    return NULL;
  return g_steal_pointer(&request);
}

static void ply_arena_form_finalize(GObject *object) {
  PlyArenaForm *self = PLY_ARENA_FORM(object);
  g_clear_pointer(&self->start, ply_match_free);
  g_free(self->title);
  G_OBJECT_CLASS(ply_arena_form_parent_class)->finalize(object);
}

static void ply_arena_form_class_init(PlyArenaFormClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->finalize = ply_arena_form_finalize;
  gtk_widget_class_set_template_from_resource(widget_class, PLY_RESOURCE("arena-form.ui"));
  gtk_widget_class_bind_template_child(widget_class, PlyArenaForm, standard);
  gtk_widget_class_bind_template_child(widget_class, PlyArenaForm, files);
  gtk_widget_class_bind_template_child(widget_class, PlyArenaForm, swap);
  gtk_widget_class_bind_template_child(widget_class, PlyArenaForm, document_name);
  gtk_widget_class_bind_template_child(widget_class, PlyArenaForm, size);
  gtk_widget_class_bind_template_child(widget_class, PlyArenaForm, seed);
  gtk_widget_class_bind_template_child(widget_class, PlyArenaForm, paths);
  gtk_widget_class_bind_template_child(widget_class, PlyArenaForm, lineup);
  gtk_widget_class_bind_template_child(widget_class, PlyArenaForm, games);
  gtk_widget_class_bind_template_child(widget_class, PlyArenaForm, opening);
  gtk_widget_class_bind_template_callback(widget_class, on_add_file);
  gtk_widget_class_bind_template_callback(widget_class, on_add_folder);
}

static void ply_arena_form_init(PlyArenaForm *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  gtk_spin_button_set_range(self->games, 1, PLY_ARENA_MAX_GAMES);
  gtk_spin_button_set_range(self->opening, 0, PLY_ARENA_MAX_OPENING);
}
