#include "app/arena/form.h"

#include "app/arena/lineup.h"
#include "app/kit/choosers.h"
#include "base/text.h"
#include "lab/arena/results.h"

#define USUAL_OPENING 4

struct _PlyArenaForm {
  GtkBox parent;
  PlyMatch *start; /* of the document, with the players that were last offered */
  char *title;
  GPtrArray *added; /* the path of each row of `paths` */

  GtkCheckButton *standard, *files, *swap, *sprt;
  GtkLabel *document_name;
  GtkEditable *size, *seed;
  GtkBox *paths;
  PlyLineupForm *lineup;
  GtkSpinButton *games, *opening, *elo0, *elo1;
};

G_DEFINE_FINAL_TYPE(PlyArenaForm, ply_arena_form, GTK_TYPE_BOX)

static void on_remove(PlyArenaForm *self, GtkWidget *button) {
  GtkWidget *row = gtk_widget_get_parent(button);
  guint index = 0;
  for (GtkWidget *above = row; (above = gtk_widget_get_prev_sibling(above)) != NULL;)
    index++;
  g_ptr_array_remove_index(self->added, index);
  gtk_box_remove(self->paths, row);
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
  g_ptr_array_add(self->added, g_file_get_path(file));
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
  g_ptr_array_set_size(self->added, 0);
  gtk_check_button_set_active(self->standard, TRUE);
  gtk_check_button_set_active(self->swap, state->n_players > 1);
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

static gboolean read_standard_start(PlyArenaForm *self, PlyArenaPlan *plan, GError **error) {
  PlySetup setup = ply_setup_of(self->start->state);
  g_autofree char *size = ply_text_fold(gtk_editable_get_text(self->size));
  if (!ply_text_to_size(size, &setup.width, &setup.height, error) ||
      !ply_setup_validate(&setup, error))
    return FALSE;
  plan->start.name = g_strdup_printf("%s %d×%d", _(setup.game->label), setup.width, setup.height);
  plan->start.scenario = ply_scenario_new_standard(&setup, plan->seed, error);
  return plan->start.scenario != NULL;
}

static gboolean read_boards(PlyArenaForm *self, PlyArenaPlan *plan, GError **error) {
  if (gtk_check_button_get_active(self->standard))
    return read_standard_start(self, plan, error);
  plan->start.scenario = ply_scenario_new(self->start);
  plan->start.name = g_strdup(self->title);
  if (!gtk_check_button_get_active(self->files))
    return TRUE;
  for (guint i = 0; i < self->added->len; i++)
    g_ptr_array_add(plan->paths, g_strdup(self->added->pdata[i]));
  return plan->paths->len > 0 ||
         ply_fail(error, "%s", _("there is no board yet; add a file or a folder"));
}

static gboolean read_sprt(PlyArenaForm *self, PlyArenaPlan *plan, GError **error) {
  if (!gtk_check_button_get_active(self->sprt))
    return TRUE;
  plan->sprt = (PlySprt){ply_spin_get(self->elo0), ply_spin_get(self->elo1)};
  return ply_sprt_check(plan->sprt, error);
}

/* A test stops by itself, and would seldom decide within the usual number of games. */
static void on_sprt_toggled(PlyArenaForm *self) {
  gboolean is_on = gtk_check_button_get_active(self->sprt);
  if (ply_spin_get(self->games) == (is_on ? PLY_ARENA_USUAL_GAMES : PLY_ARENA_USUAL_MOST_GAMES))
    gtk_spin_button_set_value(self->games,
                              is_on ? PLY_ARENA_USUAL_MOST_GAMES : PLY_ARENA_USUAL_GAMES);
}

PlyArenaPlan *ply_arena_form_read(PlyArenaForm *self, GError **error) {
  g_autoptr(PlyArenaPlan) plan = ply_arena_plan_new();
  g_autofree char *seed = ply_text_fold(gtk_editable_get_text(self->seed));
  plan->keep = PLY_KEEP_ALL;
  plan->n_games = ply_spin_get(self->games);
  plan->opening = ply_spin_get(self->opening);
  plan->swap = gtk_check_button_get_active(self->swap);
  if (!ply_text_to_seed(seed, &plan->seed, error) || !read_boards(self, plan, error) ||
      !read_sprt(self, plan, error) || !ply_lineup_form_read(self->lineup, plan, error))
    return NULL;
  return g_steal_pointer(&plan);
}

static void ply_arena_form_finalize(GObject *object) {
  PlyArenaForm *self = PLY_ARENA_FORM(object);
  g_clear_pointer(&self->start, ply_match_free);
  g_free(self->title);
  g_ptr_array_unref(self->added);
  G_OBJECT_CLASS(ply_arena_form_parent_class)->finalize(object);
}

static void ply_arena_form_class_init(PlyArenaFormClass *class) {
  G_OBJECT_CLASS(class)->finalize = ply_arena_form_finalize;
  PLY_SET_TEMPLATE(class, "arena-form.ui", PlyArenaForm, standard, files, swap, document_name, size,
                   seed, paths, lineup, games, opening, sprt, elo0, elo1);
  PLY_BIND_CALLBACKS(class, on_add_file, on_add_folder, on_sprt_toggled);
}

static void ply_arena_form_init(PlyArenaForm *self) {
  self->added = g_ptr_array_new_with_free_func(g_free);
  gtk_widget_init_template(GTK_WIDGET(self));
  gtk_spin_button_set_range(self->games, 1, PLY_ARENA_MAX_GAMES);
  gtk_spin_button_set_range(self->opening, 0, PLY_ARENA_MAX_OPENING);
}
