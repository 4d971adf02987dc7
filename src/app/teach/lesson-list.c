/* The sidebar's page of lessons, in their units, with the user's progress. */
#include "app/kit/panel.h"
#include "app/kit/settings.h"
#include "session/course/syllabus.h"

G_DECLARE_FINAL_TYPE(PlyLessonList, ply_lesson_list, PLY, LESSON_LIST, PlyPanel)

struct _PlyLessonList {
  PlyPanel parent;
  GtkListBox *list;
  GArray *items; /* LessonRow; empty until the page is first shown */
};

typedef struct {
  char *name;
  guint n_steps;
  GtkListBoxRow *row;
  GtkLabel *progress;
  const PlyCourseUnit *unit;
  GtkLabel *tally; /* in the heading above it, if it is its unit's first */
} LessonRow;

G_DEFINE_FINAL_TYPE(PlyLessonList, ply_lesson_list, PLY_TYPE_PANEL)

static void clear_item(gpointer data) {
  g_free(((LessonRow *)data)->name);
}

static char *describe_progress(const LessonRow *item) {
  PlyLessonProgress progress = ply_lesson_progress_get(ply_settings(), item->name);
  if (progress.is_done)
    return g_strdup(_("✓ Finished"));
  if (progress.step > 0)
    return g_strdup_printf(_("Step %u of %u"), MIN(progress.step + 1, item->n_steps),
                           item->n_steps);
  return g_strdup_printf(ngettext("%u step", "%u steps", item->n_steps), item->n_steps);
}

static void show_tally(PlyLessonList *self, const PlyCourseUnit *unit, GtkLabel *tally) {
  guint done = 0, count = 0;
  for (guint i = 0; i < self->items->len; i++) {
    const LessonRow *item = &g_array_index(self->items, LessonRow, i);
    count += item->unit == unit;
    done += item->unit == unit && ply_lesson_progress_get(ply_settings(), item->name).is_done;
  }
  g_autofree char *text = g_strdup_printf("%s%u/%u", done == count ? "✓ " : "", done, count);
  g_autofree char *name = g_strdup_printf(_("Finished: %u of %u"), done, count);
  gtk_label_set_label(tally, text);
  ply_widget_set_name(tally, name);
}

static void show_progress(PlyLessonList *self) {
  gtk_list_box_unselect_all(self->list);
  for (guint i = 0; i < self->items->len; i++) {
    const LessonRow *item = &g_array_index(self->items, LessonRow, i);
    g_autofree char *text = describe_progress(item);
    gtk_label_set_label(item->progress, text);
    if (item->tally != NULL)
      show_tally(self, item->unit, item->tally);
    gtk_accessible_update_property(GTK_ACCESSIBLE(item->row), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                   text, -1);
    if (g_strcmp0(ply_panel_context(self)->course->id, item->name) == 0)
      gtk_list_box_select_row(self->list, item->row);
  }
}

static void add_lesson(PlyLessonList *self, const PlyCourseUnit *unit, const char *name) {
  g_autoptr(GFile) file = ply_syllabus_file(name);
  g_autoptr(PlyLesson) lesson = ply_lesson_load(file, name, NULL, NULL);
  if (lesson == NULL)
    return;
  const char *summary =
      lesson->summary->len > 0 ? ply_text_block(lesson->summary, 0)->markup : NULL;
  GtkWidget *title = ply_label_new(lesson->title, NULL);
  GtkWidget *progress = ply_label_new("", "caption");
  GtkBox *box = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "margin-top", 4,
                             "margin-bottom", 4, NULL);
  gtk_label_set_max_width_chars(GTK_LABEL(title), 10);
  gtk_widget_add_css_class(progress, "dim-label");
  gtk_box_append(box, title);
  gtk_box_append(box, progress);
  LessonRow item = {g_strdup(name), lesson->steps->len,
                    g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", box, "action-target",
                                 g_variant_new_string(name), "action-name", "win.lesson",
                                 "tooltip-markup", summary, NULL),
                    GTK_LABEL(progress), unit};
  ply_widget_set_name(item.row, lesson->title);
  gtk_list_box_append(self->list, GTK_WIDGET(item.row));
  g_array_append_val(self->items, item);
}

static void set_heading(GtkListBoxRow *row, GtkListBoxRow *before, gpointer self) {
  LessonRow *item =
      &g_array_index(PLY_LESSON_LIST(self)->items, LessonRow, gtk_list_box_row_get_index(row));
  if (item->tally != NULL || (before != NULL && item[-1].unit == item->unit))
    return;
  GtkWidget *heading = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
  GtkWidget *title = ply_label_new(g_dpgettext2(NULL, "unit", item->unit->title), "heading");
  item->tally = GTK_LABEL(gtk_label_new(NULL));
  g_object_set(title, "max-width-chars", 10, "hexpand", TRUE, NULL);
  gtk_widget_add_css_class(GTK_WIDGET(item->tally), "caption");
  gtk_widget_add_css_class(heading, "unit");
  gtk_box_append(GTK_BOX(heading), title);
  gtk_box_append(GTK_BOX(heading), GTK_WIDGET(item->tally));
  gtk_list_box_row_set_header(row, heading);
}

static void ply_lesson_list_map(GtkWidget *widget) {
  PlyLessonList *self = PLY_LESSON_LIST(widget);
  if (self->items->len == 0) {
    for (const PlyCourseUnit *unit = ply_syllabus_units(); unit->title != NULL; unit++)
      for (const char *const *name = unit->lessons; *name != NULL; name++)
        add_lesson(self, unit, *name);
    gtk_list_box_set_header_func(self->list, set_heading, self, NULL);
    show_progress(self);
  }
  GTK_WIDGET_CLASS(ply_lesson_list_parent_class)->map(widget);
}

static void changed(PlyPanel *panel, PlySession *session, PlyChanges changes) {
  if (changes & PLY_CHANGED_TEACHING)
    show_progress(PLY_LESSON_LIST(panel));
}

static void ply_lesson_list_finalize(GObject *object) {
  g_array_unref(PLY_LESSON_LIST(object)->items);
  G_OBJECT_CLASS(ply_lesson_list_parent_class)->finalize(object);
}

static void ply_lesson_list_class_init(PlyLessonListClass *class) {
  G_OBJECT_CLASS(class)->finalize = ply_lesson_list_finalize;
  GTK_WIDGET_CLASS(class)->map = ply_lesson_list_map;
  PLY_PANEL_CLASS(class)->changed = changed;
  PLY_PANEL_CLASS(class)->presented_as = PLY_SHOW_ALWAYS;
}

static void ply_lesson_list_init(PlyLessonList *self) {
  self->items = g_array_new(FALSE, FALSE, sizeof(LessonRow));
  g_array_set_clear_func(self->items, clear_item);
  self->list = GTK_LIST_BOX(gtk_list_box_new());
  gtk_widget_add_css_class(GTK_WIDGET(self->list), "navigation-sidebar");
  ply_widget_set_name(self->list, _("Lessons"));
  adw_bin_set_child(ADW_BIN(self), g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", self->list,
                                                "hscrollbar-policy", GTK_POLICY_NEVER, NULL));
  ply_follow(self, ply_settings(), "changed::" PLY_PROGRESS_KEY, G_CALLBACK(show_progress));
}
