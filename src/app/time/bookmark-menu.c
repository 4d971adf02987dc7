/* Bookmarks the tick on screen with a note, and lists the branch's bookmarks. */
#include "app/kit/panel.h"
#include "app/time/list-popover.h"
#include "base/text.h"

#define MAX_ROWS 40

G_DECLARE_FINAL_TYPE(PlyBookmarkMenu, ply_bookmark_menu, PLY, BOOKMARK_MENU, PlyPanel)

struct _PlyBookmarkMenu {
  PlyPanel parent;
  GtkMenuButton *button;
  GtkBox *rows;
  GtkEditable *note;
};

G_DEFINE_FINAL_TYPE(PlyBookmarkMenu, ply_bookmark_menu, PLY_TYPE_PANEL)

static void set_bookmark(PlyBookmarkMenu *self, guint32 tick, const char *note) {
  PlySession *session = ply_panel_session(self);
  PlyScenario *scenario = ply_session_begin_edit(session, NULL);
  ply_branch_set_bookmark(ply_scenario_branch(scenario, scenario->branch), tick, note);
  gtk_menu_button_popdown(self->button);
  ply_session_end_edit(session, PLY_CHANGED_MARKS);
}

static void on_noted(PlyBookmarkMenu *self) {
  g_autofree char *note = ply_text_trim(gtk_editable_get_text(self->note));
  set_bookmark(self, ply_session_get_tick(ply_panel_session(self)), note);
  ply_return_to_board(self);
}

static void delete_bookmark(GSimpleAction *action, GVariant *tick, gpointer self) {
  set_bookmark(self, g_variant_get_int32(tick), NULL);
  ply_session_offer(ply_panel_session(self), _("Deleted the bookmark"), PLY_OFFER_UNDO);
}

static void go_to_bookmark(GSimpleAction *action, GVariant *tick, gpointer self) {
  gtk_menu_button_popdown(PLY_BOOKMARK_MENU(self)->button);
  ply_session_seek(ply_panel_session(self), g_variant_get_int32(tick));
}

static void open_menu(GSimpleAction *action, GVariant *parameter, gpointer self) {
  gtk_menu_button_popup(PLY_BOOKMARK_MENU(self)->button);
}

static guint count_up_to_here(PlySession *session) {
  const GArray *bookmarks = ply_session_get_branch(session)->bookmarks;
  guint count = 0;
  while (count < bookmarks->len &&
         g_array_index(bookmarks, PlyBookmark, count).tick <= ply_session_get_tick(session))
    count++;
  return count;
}

/* After the last comes the first. */
static void next_bookmark(GSimpleAction *action, GVariant *parameter, gpointer self) {
  PlySession *session = ply_panel_session(self);
  const GArray *bookmarks = ply_session_get_branch(session)->bookmarks;
  guint index = count_up_to_here(session);
  if (bookmarks->len == 0)
    return;
  const PlyBookmark *bookmark = &g_array_index(bookmarks, PlyBookmark, index % bookmarks->len);
  ply_session_seek(session, bookmark->tick);
  if (*bookmark->note != '\0')
    ply_session_notice(session, "%s", bookmark->note);
}

static GtkWidget *new_row(const PlyBookmark *bookmark) {
  g_autofree char *tick = g_strdup_printf(_("Tick %u"), bookmark->tick);
  return ply_list_row_new(*bookmark->note != '\0' ? bookmark->note : _("Bookmark"), tick,
                          "win.go-to-bookmark", "win.delete-bookmark", (int)bookmark->tick);
}

/* The list follows the tick on screen, so that every bookmark can be reached. */
static void list_nearest(PlyBookmarkMenu *self, PlySession *session) {
  const GArray *bookmarks = ply_session_get_branch(session)->bookmarks;
  guint count = MIN(bookmarks->len, MAX_ROWS);
  guint end = CLAMP(count_up_to_here(session) + MAX_ROWS / 2, count, bookmarks->len);
  g_autofree char *remark = g_strdup_printf(_("Bookmarks %u to %u of %u, around this tick"),
                                            end - count + 1, end, bookmarks->len);
  ply_box_remove_all(self->rows);
  if (count < bookmarks->len)
    gtk_box_append(self->rows, ply_label_new(remark, "caption"));
  for (guint i = end - count; i < end; i++)
    gtk_box_append(self->rows, new_row(&g_array_index(bookmarks, PlyBookmark, i)));
}

static void fill(PlyBookmarkMenu *self) {
  PlySession *session = ply_panel_session(self);
  ply_playback_pause(ply_playback_of(session));
  const PlyBranch *branch = ply_session_get_branch(session);
  const PlyBookmark *here = ply_branch_find_bookmark(branch, ply_session_get_tick(session));
  ply_action_set_state(self, "go-to-bookmark",
                       g_variant_new_int32((int)ply_session_get_tick(session)));
  gtk_editable_set_text(self->note, here != NULL ? here->note : "");
  list_nearest(self, session);
  gtk_widget_set_visible(gtk_widget_get_ancestor(GTK_WIDGET(self->rows), GTK_TYPE_SCROLLED_WINDOW),
                         branch->bookmarks->len > 0);
}

static void attached(PlyPanel *panel, PlySession *session) {
  static const GActionEntry actions[] = {
      {"bookmark", open_menu},
      {"next-bookmark", next_bookmark},
      {"go-to-bookmark", go_to_bookmark, "i", "-1"},
      {"delete-bookmark", delete_bookmark, "i"},
  };
  ply_actions_add(panel, actions, G_N_ELEMENTS(actions));
}

static void changed(PlyPanel *panel, PlySession *session, PlyChanges changes) {
  if (!(changes & (PLY_CHANGED_POSITION | PLY_CHANGED_MARKS)))
    return;
  gboolean is_marked = ply_branch_find_bookmark(ply_session_get_branch(session),
                                                ply_session_get_tick(session)) != NULL;
  gtk_menu_button_set_icon_name(PLY_BOOKMARK_MENU(panel)->button,
                                is_marked ? "user-bookmarks-symbolic" : "bookmark-new-symbolic");
}

static void ply_bookmark_menu_class_init(PlyBookmarkMenuClass *class) {
  PLY_PANEL_CLASS(class)->attached = attached;
  PLY_PANEL_CLASS(class)->changed = changed;
  PLY_PANEL_CLASS(class)->presented_as = PLY_SHOW_ALWAYS;
}

static void ply_bookmark_menu_init(PlyBookmarkMenu *self) {
  self->note =
      g_object_new(GTK_TYPE_ENTRY, "max-length", 500, "placeholder-text", _("A note, then Enter"),
                   "secondary-icon-name", "list-add-symbolic", NULL);
  self->rows = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 2));
  GtkWidget *popover = ply_list_popover_new(self->rows, _("Bookmark this tick"), self->note);
  self->button = g_object_new(GTK_TYPE_MENU_BUTTON, "direction", GTK_ARROW_UP, "has-frame", FALSE,
                              "popover", popover, "tooltip-text", _("Bookmarks"), NULL);
  ply_widget_set_name(self->button, _("Bookmarks"));
  g_signal_connect_swapped(popover, "show", G_CALLBACK(fill), self);
  g_signal_connect_swapped(self->note, "activate", G_CALLBACK(on_noted), self);
  g_signal_connect_swapped(self->note, "icon-release", G_CALLBACK(on_noted), self);
  adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(self->button));
}
