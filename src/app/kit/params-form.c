#include "app/kit/params-form.h"

#include <math.h>

/* A range with more values than this has no slider. */
#define MAX_SLIDER_STEPS 200
#define MAX_LABEL_CHARS 14 /* on a line, of a bot's name for a parameter */

typedef struct {
  PlyParamsForm *form;
  int index;
  GtkRange *slider;
  GtkEditable *entry;
  GtkToggleButton *automatic;
  GtkDropDown *choice;
} Row;

struct _PlyParamsForm {
  GtkBox parent;
  PlyParams params;
  int limit;
  gboolean is_showing; /* the controls' changes are our own */
  Row rows[PLY_MAX_PARAMS];
  GtkLabel *error;
};

G_DEFINE_FINAL_TYPE(PlyParamsForm, ply_params_form, GTK_TYPE_BOX)

static guint edited_signal;

static const PlyParamSpec *spec_of(const Row *row) {
  return &row->form->params.specs[row->index];
}

static void show_row(const Row *row) {
  PlyParamValue value = row->form->params.values[row->index];
  gboolean is_real =
      spec_of(row)->kind == PLY_PARAM_FRACTION || spec_of(row)->kind == PLY_PARAM_REAL;
  gboolean is_auto = row->automatic != NULL && value.number == PLY_PARAM_AUTO;
  g_autofree char *text = ply_params_format_value(&row->form->params, row->index);
  row->form->is_showing = TRUE;
  if (row->choice != NULL)
    gtk_drop_down_set_selected(row->choice, value.number);
  if (row->entry != NULL) {
    gtk_editable_set_text(row->entry, text);
    gtk_widget_remove_css_class(GTK_WIDGET(row->entry), "error");
  }
  if (row->automatic != NULL)
    gtk_toggle_button_set_active(row->automatic, is_auto);
  if (row->slider != NULL && !is_auto)
    gtk_range_set_value(row->slider, is_real ? ply_param_value_real(value) : value.number);
  row->form->is_showing = FALSE;
}

void ply_params_form_show_error(PlyParamsForm *self, const char *message) {
  g_autofree char *sentence = message != NULL ? ply_sentence_of(message) : NULL;
  ply_label_show(self->error, sentence);
}

static gboolean take(Row *row, const char *text) {
  PlyParamsForm *self = row->form;
  PlyParams former = self->params;
  g_autoptr(GError) error = NULL;
  if (self->is_showing)
    return TRUE;
  if (!ply_params_set(&self->params, spec_of(row)->name, text, &error)) {
    ply_params_form_show_error(self, error->message);
    gtk_widget_add_css_class(GTK_WIDGET(row->entry), "error");
    return FALSE;
  }
  show_row(row);
  if (!ply_params_equal(&former, &self->params)) {
    ply_params_form_show_error(self, NULL);
    g_signal_emit(self, edited_signal, 0);
  }
  return TRUE;
}

static gboolean take_entry(Row *row) {
  g_autofree char *text = g_strdup(gtk_editable_get_text(row->entry));
  if (gtk_widget_has_css_class(GTK_WIDGET(row->entry), "error"))
    ply_params_form_show_error(row->form, NULL);
  return take(row, text);
}

/* A power of ten, of which the range holds from 40 to 400. */
static double find_step(const PlyParamSpec *spec) {
  return pow(10, ceil(log10((spec->max - spec->min) / 400)));
}

static char *format_dragged(const PlyParamSpec *spec, double value) {
  if (spec->kind == PLY_PARAM_FRACTION)
    return ply_fraction_near(value);
  double unit = spec->kind != PLY_PARAM_REAL ? 1 : spec->is_declared ? find_step(spec) : 0.01;
  return ply_param_format_decimal(CLAMP(round(value / unit) * unit + 0.0, spec->min, spec->max));
}

static void take_slider(Row *row) {
  g_autofree char *text = format_dragged(spec_of(row), gtk_range_get_value(row->slider));
  take(row, text);
}

static void take_automatic(Row *row) {
  if (gtk_toggle_button_get_active(row->automatic))
    take(row, "auto");
  else
    take_slider(row);
}

static void take_choice(Row *row) {
  take(row, spec_of(row)->choices[gtk_drop_down_get_selected(row->choice)].name);
}

static void add_control(Row *row, GtkBox *box, gpointer control) {
  gtk_widget_set_valign(control, GTK_ALIGN_CENTER);
  ply_widget_set_name(control, ply_param_spec_text(spec_of(row), spec_of(row)->label));
  gtk_box_append(box, control);
}

static void add_choice(Row *row, GtkBox *box) {
  GtkStringList *labels = gtk_string_list_new(NULL);
  const PlyParamSpec *spec = spec_of(row);
  gboolean is_own = spec->is_declared && spec->choices != ply_choices_off_on;
  for (const PlyChoice *choice = spec->choices; choice->name != NULL; choice++)
    gtk_string_list_append(labels, is_own ? choice->label : _(choice->label));
  row->choice =
      is_own ? ply_drop_down_new(spec->label) : GTK_DROP_DOWN(gtk_drop_down_new(NULL, NULL));
  gtk_drop_down_set_model(row->choice, G_LIST_MODEL(labels));
  g_object_unref(labels);
  gtk_widget_set_hexpand(GTK_WIDGET(row->choice), TRUE);
  g_signal_connect_swapped(row->choice, "notify::selected", G_CALLBACK(take_choice), row);
  add_control(row, box, row->choice);
}

/* A click leaves the focus where it was, so that the arrows still step through time. */
static void add_slider(Row *row, GtkBox *box, double min, double max, double step) {
  row->slider = GTK_RANGE(gtk_scale_new_with_range(GTK_ORIENTATION_HORIZONTAL, min, max, step));
  g_object_set(row->slider, "hexpand", TRUE, "focus-on-click", FALSE, NULL);
  g_signal_connect_swapped(row->slider, "value-changed", G_CALLBACK(take_slider), row);
  add_control(row, box, row->slider);
}

static void add_entry(Row *row, GtkBox *box) {
  int width = spec_of(row)->kind == PLY_PARAM_REAL ? 5 : 4;
  row->entry = g_object_new(GTK_TYPE_ENTRY, "width-chars", width, "max-width-chars", width,
                            "hexpand", row->slider == NULL, NULL);
  GtkEventController *focus = gtk_event_controller_focus_new();
  g_signal_connect_swapped(focus, "leave", G_CALLBACK(take_entry), row);
  g_signal_connect_swapped(row->entry, "activate", G_CALLBACK(take_entry), row);
  gtk_widget_add_controller(GTK_WIDGET(row->entry), focus);
  add_control(row, box, row->entry);
}

static GtkWidget *new_controls(Row *row) {
  const PlyParamSpec *spec = spec_of(row);
  GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4));
  if (spec->kind == PLY_PARAM_FRACTION)
    add_slider(row, box, 0, 1, 0.02);
  else if (spec->kind == PLY_PARAM_REAL && MAX(-spec->min, spec->max) < PLY_PARAM_LIMIT)
    add_slider(row, box, spec->min, spec->max, find_step(spec));
  else if (spec->kind == PLY_PARAM_AUTO_INT ||
           (spec->kind == PLY_PARAM_INT && spec->max - spec->min <= MAX_SLIDER_STEPS))
    add_slider(row, box, spec->min, spec->max, 1);
  if (spec->kind == PLY_PARAM_CHOICE)
    add_choice(row, box);
  else
    add_entry(row, box);
  if (spec->kind == PLY_PARAM_AUTO_INT) {
    row->automatic = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "label", _("Auto"), "has-frame", FALSE,
                                  "focus-on-click", FALSE, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(row->automatic), "seat");
    g_signal_connect_swapped(row->automatic, "toggled", G_CALLBACK(take_automatic), row);
    gtk_box_append(box, GTK_WIDGET(row->automatic));
  }
  return GTK_WIDGET(box);
}

static GtkWidget *new_grid(PlyParamsForm *self, int from, int to) {
  GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "row-spacing", 4, "column-spacing", 8, NULL);
  for (int i = from; i < to; i++) {
    const PlyParamSpec *spec = &self->params.specs[i];
    g_autofree char *range = ply_param_spec_range(spec);
    g_autofree char *tooltip =
        g_strdup_printf("%s\n%s: %s", ply_param_spec_text(spec, spec->help), spec->name, range);
    self->rows[i] = (Row){self, i};
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", ply_param_spec_text(spec, spec->label),
                                    "xalign", 0.0, "wrap", TRUE, "tooltip-text", tooltip, NULL);
    if (spec->is_declared && g_utf8_strlen(spec->label, -1) > MAX_LABEL_CHARS)
      g_object_set(label, "wrap-mode", PANGO_WRAP_WORD_CHAR, "width-chars", MAX_LABEL_CHARS,
                   "max-width-chars", MAX_LABEL_CHARS, NULL);
    GtkWidget *controls = new_controls(&self->rows[i]);
    gtk_widget_set_tooltip_text(controls, tooltip);
    gtk_grid_attach(grid, label, 0, i - from, 1, 1);
    gtk_grid_attach(grid, controls, 1, i - from, 1, 1);
  }
  return GTK_WIDGET(grid);
}

/* GTK 4.8 names no expander, and lets Tab wander into the child of a closed one. */
static GtkWidget *new_expander(const char *label, gpointer child) {
  GtkWidget *expander = g_object_new(GTK_TYPE_EXPANDER, "label", label, "child", child, NULL);
  g_object_bind_property(expander, "expanded", child, "can-focus", G_BINDING_SYNC_CREATE);
  ply_widget_set_name(expander, label);
  return expander;
}

static void rebuild(PlyParamsForm *self) {
  int count = ply_params_count(&self->params);
  int shown = count > self->limit + 1 ? self->limit : count;
  gtk_box_append(GTK_BOX(self), new_grid(self, 0, shown));
  if (shown < count)
    gtk_box_append(GTK_BOX(self), new_expander(_("More Parameters"), new_grid(self, shown, count)));
  self->error = GTK_LABEL(ply_label_new("", "error"));
  gtk_label_set_max_width_chars(self->error, 20);
  gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->error));
  gtk_widget_set_visible(GTK_WIDGET(self), count > 0);
}

/* An entry that goes while it has the focus reports that it was left. */
static void remove_controls(PlyParamsForm *self) {
  self->is_showing = TRUE;
  ply_box_remove_all(GTK_BOX(self));
  self->is_showing = FALSE;
}

void ply_params_form_set(PlyParamsForm *self, const PlyParams *params) {
  gboolean is_new = self->error == NULL || params->specs != self->params.specs;
  if (!is_new && ply_params_equal(params, &self->params))
    return;
  if (is_new)
    remove_controls(self);
  self->params = *params;
  if (is_new)
    rebuild(self);
  ply_params_form_show_error(self, NULL);
  for (int i = 0; i < ply_params_count(params); i++)
    show_row(&self->rows[i]);
}

const PlyParams *ply_params_form_get(PlyParamsForm *self) {
  return &self->params;
}

gboolean ply_params_form_commit(PlyParamsForm *self) {
  for (int i = 0; i < ply_params_count(&self->params); i++)
    if (self->rows[i].entry != NULL && !take_entry(&self->rows[i]))
      return FALSE;
  return TRUE;
}

void ply_params_form_set_limit(PlyParamsForm *self, int count) {
  self->limit = count;
}

static void ply_params_form_dispose(GObject *object) {
  remove_controls(PLY_PARAMS_FORM(object));
  G_OBJECT_CLASS(ply_params_form_parent_class)->dispose(object);
}

static void ply_params_form_class_init(PlyParamsFormClass *class) {
  G_OBJECT_CLASS(class)->dispose = ply_params_form_dispose;
  edited_signal = PLY_SIGNAL_NEW(class, "edited", 0);
}

static void ply_params_form_init(PlyParamsForm *self) {
  self->limit = PLY_MAX_PARAMS;
  g_object_set(self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 4, NULL);
  gtk_widget_add_css_class(GTK_WIDGET(self), "params");
}
