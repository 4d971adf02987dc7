#include "app/figure/choices.h"

#include "app/players/player-picker.h"

/* A range starts out with no more pages than this. */
#define USUAL_PAGES 200

typedef enum {
  PAGING_MOMENT,
  PAGING_STEPS,
  PAGING_LAYERS,
  PAGING_OPTIONS,
  PAGING_TICKS,
  PAGING_LESSON,
  N_PAGINGS
} Paging;

typedef struct {
  const char *suffix, *label;
  guint pagings; /* a bit for each that it takes */
  gboolean needs_tree;
} FileType;

#define ONE (1U << PAGING_MOMENT)
#define MANY (1U << PAGING_STEPS | 1U << PAGING_LAYERS | 1U << PAGING_OPTIONS | 1U << PAGING_TICKS)

static const FileType formats[] = {
    {"png", N_("PNG picture"), ONE},
    {"svg", N_("SVG drawing"), ONE},
    {"pdf", N_("PDF document"), ONE | MANY},
    {"gif", N_("Animated GIF"), MANY},
    {"dot", N_("Graphviz DOT"), ONE, TRUE},
    {"html", N_("Web page"), ONE | 1U << PAGING_TICKS | 1U << PAGING_LESSON},
};

struct _PlyFigureChoices {
  GtkBox parent;
  PlyFigureSource *source;
  gboolean is_filling;
  GArray *steps;             /* those at which the chosen paging can stop, or NULL */
  Paging pagings[N_PAGINGS]; /* those on offer */
  const FileType *offered[G_N_ELEMENTS(formats)];

  GtkToggleButton *tree, *curve, *dark, *print;
  GtkGrid *grid;
  GtkDropDown *paging, *format;
  GtkSpinButton *first, *last, *every, *delay;
  GtkCheckButton *title, *sentence, *legend, *large;
  GtkWidget *views, *themes, *parts, *web_parts;
  GtkCheckButton *with_steps, *with_tree, *with_dark, *predicts;
};

G_DEFINE_FINAL_TYPE(PlyFigureChoices, ply_figure_choices, GTK_TYPE_BOX)

static guint changed_signal;

static Paging chosen_paging(PlyFigureChoices *self) {
  return self->pagings[gtk_drop_down_get_selected(self->paging)];
}

const char *ply_figure_choices_suffix(PlyFigureChoices *self) {
  return self->offered[gtk_drop_down_get_selected(self->format)]->suffix;
}

static gboolean is_web_page(PlyFigureChoices *self) {
  return g_str_equal(ply_figure_choices_suffix(self), "html");
}

static gboolean is_range(Paging paging) {
  return (MANY & 1U << paging) != 0;
}

static PlyFigureView chosen_view(PlyFigureChoices *self) {
  return gtk_toggle_button_get_active(self->tree)    ? PLY_VIEW_TREE
         : gtk_toggle_button_get_active(self->curve) ? PLY_VIEW_CURVE
                                                     : PLY_VIEW_BOARD;
}

static guint number_in(GtkSpinButton *button) {
  return (guint)gtk_spin_button_get_value_as_int(button);
}

static GArray *list_stops(PlyFigureChoices *self) {
  guint first = MIN(number_in(self->first), number_in(self->last));
  guint last = MAX(number_in(self->first), number_in(self->last));
  GArray *stops = ply_stops_between(first, last, number_in(self->every));
  for (guint i = 0; self->steps != NULL && i < stops->len; i++)
    g_array_index(stops, guint, i) =
        g_array_index(self->steps, guint, g_array_index(stops, guint, i) - 1);
  return stops;
}

static void choose_web_page(PlyFigureChoices *self, PlyFigureRequest *request) {
  request->storyboard.view = PLY_VIEW_BOARD;
  request->storyboard.style.look = (PlyLook){0};
  request->web = (PlyWebChoices){
      .is_chosen = TRUE,
      .is_lesson = chosen_paging(self) == PAGING_LESSON,
      .no_steps = !gtk_check_button_get_active(self->with_steps),
      .no_tree = !gtk_check_button_get_active(self->with_tree),
      .no_dark = !gtk_check_button_get_active(self->with_dark),
      .is_predicting = gtk_check_button_get_active(self->predicts),
  };
}

PlyFigureRequest *ply_figure_choices_request(PlyFigureChoices *self) {
  PlyFigureRequest *request = ply_figure_request_new(self->source);
  PlyStoryboard *storyboard = &request->storyboard;
  storyboard->view = chosen_view(self);
  storyboard->no_title = !gtk_check_button_get_active(self->title);
  storyboard->no_caption = !gtk_check_button_get_active(self->sentence);
  storyboard->style.no_legend = !gtk_check_button_get_active(self->legend);
  storyboard->style.look.scale =
      gtk_check_button_get_active(self->large) ? PLY_PRESENTATION_SCALE : 1;
  if (gtk_toggle_button_get_active(self->dark))
    storyboard->style.look.theme = PLY_THEME_DARK;
  if (gtk_toggle_button_get_active(self->print))
    storyboard->style.look.theme = PLY_THEME_PRINT;
  storyboard->stops = is_range(chosen_paging(self)) ? list_stops(self) : NULL;
  storyboard->stops_are_ticks = chosen_paging(self) == PAGING_TICKS;
  request->delay_ms = number_in(self->delay);
  if (is_web_page(self))
    choose_web_page(self, request);
  return request;
}

static void on_changed(PlyFigureChoices *self) {
  if (self->is_filling)
    return;
  gtk_widget_set_visible(GTK_WIDGET(self->delay),
                         g_str_equal(ply_figure_choices_suffix(self), "gif"));
  GtkWidget *for_figures[] = {self->views, self->themes, self->parts};
  for (gsize i = 0; i < G_N_ELEMENTS(for_figures); i++)
    gtk_widget_set_visible(for_figures[i], !is_web_page(self));
  gtk_widget_set_visible(self->web_parts, is_web_page(self));
  gtk_widget_set_visible(GTK_WIDGET(self->with_tree), chosen_paging(self) != PAGING_LESSON);
  gtk_widget_set_visible(GTK_WIDGET(self->predicts), chosen_paging(self) != PAGING_LESSON);
  g_signal_emit(self, changed_signal, 0);
}

/* `wanted` is the suffix to select if it can be, or NULL. */
static void offer_formats(PlyFigureChoices *self, const char *wanted) {
  const char *labels[G_N_ELEMENTS(formats) + 1] = {NULL};
  guint count = 0;
  guint selected = 0;
  for (const FileType *format = formats; format < formats + G_N_ELEMENTS(formats); format++) {
    if (!(format->pagings & 1U << chosen_paging(self)) ||
        (format->needs_tree && chosen_view(self) != PLY_VIEW_TREE))
      continue;
    if (g_strcmp0(format->suffix, wanted) == 0)
      selected = count;
    self->offered[count] = format;
    labels[count++] = _(format->label);
  }
  ply_drop_down_fill(self->format, labels, selected);
}

/* From the first step to the finished decision. */
static GArray *list_steps(const PlyTrace *trace, PlyStride stride) {
  GArray *steps = g_array_new(FALSE, FALSE, sizeof(guint));
  for (guint step = 0;; step = ply_trace_stride(trace, step, stride, TRUE)) {
    g_array_append_val(steps, step);
    if (step == PLY_STEP_END)
      return steps;
  }
}

static void offer_range(PlyFigureChoices *self) {
  static const PlyStride strides[N_PAGINGS] = {
      [PAGING_STEPS] = PLY_STRIDE_STEP, PLY_STRIDE_LEVEL, PLY_STRIDE_OPTION};
  const PlyFigureSource *source = self->source;
  Paging paging = chosen_paging(self);
  g_clear_pointer(&self->steps, g_array_unref);
  if (is_range(paging) && paging != PAGING_TICKS)
    self->steps = list_steps(source->explanation->trace, strides[paging]);
  guint first = self->steps != NULL ? 1 : ply_timeline_first(source->timeline);
  guint last = self->steps != NULL ? self->steps->len : ply_timeline_last(source->timeline);
  /* A series of trees or curves ends with the last decision. */
  if (paging == PAGING_TICKS && chosen_view(self) != PLY_VIEW_BOARD && !is_web_page(self) &&
      source->tick < last &&
      !ply_state_is_playing(ply_timeline_end(source->timeline)->state, source->seat))
    last--;
  gtk_spin_button_set_range(self->first, first, last);
  gtk_spin_button_set_range(self->last, first, last);
  gtk_spin_button_set_value(self->first, first);
  gtk_spin_button_set_value(self->last, last);
  guint every = (last - first) / USUAL_PAGES + 1;
  gtk_spin_button_set_value(self->every, every);
  gtk_widget_set_visible(GTK_WIDGET(self->first), is_range(paging));
}

static void on_kind_changed(PlyFigureChoices *self) {
  if (self->is_filling)
    return;
  self->is_filling = TRUE;
  offer_formats(self, ply_figure_choices_suffix(self));
  offer_range(self);
  gtk_widget_set_sensitive(GTK_WIDGET(self->legend), chosen_view(self) == PLY_VIEW_BOARD);
  self->is_filling = FALSE;
  on_changed(self);
}

static gboolean has_paging(const PlyFigureSource *source, Paging paging) {
  if (paging == PAGING_LESSON)
    return source->lesson != NULL;
  if (paging == PAGING_TICKS)
    return ply_timeline_first(source->timeline) < ply_timeline_last(source->timeline);
  return paging == PAGING_MOMENT ||
         (source->explanation != NULL && ply_trace_count_steps(source->explanation->trace) > 0);
}

void ply_figure_choices_start(PlyFigureChoices *self, PlyFigureSource *source, PlyFigureView view,
                              gboolean as_web_page) {
  static const char *const names[N_PAGINGS] = {N_("This moment"),    N_("Step by step"),
                                               N_("Layer by layer"), N_("Option by option"),
                                               N_("Tick by tick"),   N_("The whole lesson")};
  const char *labels[N_PAGINGS + 1] = {NULL};
  gboolean has_tree =
      source->explanation != NULL && ply_trace_get_tree(source->explanation->trace) != NULL;
  gboolean has_curve =
      source->explanation != NULL && ply_trace_get_curve(source->explanation->trace) != NULL;
  self->source = source;
  guint widest = 0; /* a web page starts out with all that it can hold */
  for (guint paging = 0, count = 0; paging < N_PAGINGS; paging++) {
    if (has_paging(source, paging)) {
      widest = paging >= PAGING_TICKS ? count : widest;
      self->pagings[count] = paging;
      labels[count++] = _(names[paging]);
    }
  }
  ply_drop_down_fill(self->paging, labels, as_web_page ? widest : 0);
  gtk_widget_set_sensitive(GTK_WIDGET(self->tree), has_tree);
  gtk_widget_set_visible(GTK_WIDGET(self->tree), has_tree || !has_curve);
  gtk_widget_set_visible(GTK_WIDGET(self->curve), has_curve);
  if (has_tree && view == PLY_VIEW_TREE)
    gtk_toggle_button_set_active(self->tree, TRUE);
  if (has_curve && view == PLY_VIEW_CURVE)
    gtk_toggle_button_set_active(self->curve, TRUE);
  offer_formats(self, as_web_page ? "html" : NULL);
  self->is_filling = FALSE;
  on_kind_changed(self);
}

static void ply_figure_choices_dispose(GObject *object) {
  PlyFigureChoices *self = PLY_FIGURE_CHOICES(object);
  self->is_filling = TRUE;
  g_clear_pointer(&self->steps, g_array_unref);
  G_OBJECT_CLASS(ply_figure_choices_parent_class)->dispose(object);
}

static void ply_figure_choices_class_init(PlyFigureChoicesClass *class) {
  G_OBJECT_CLASS(class)->dispose = ply_figure_choices_dispose;
  changed_signal = PLY_SIGNAL_NEW(class, "changed", 0);
  PLY_SET_TEMPLATE(class, "figure-choices.ui", PlyFigureChoices, tree, curve, dark, print, grid,
                   title, sentence, legend, large, views, themes, parts, web_parts, with_steps,
                   with_tree, with_dark, predicts);
  PLY_BIND_CALLBACKS(class, on_changed, on_kind_changed);
}

/* The label shows while its control does, and shares its tooltip. */
static gpointer add_row(PlyFigureChoices *self, int row, const char *name, gpointer control) {
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", name, "xalign", 0.0, "tooltip-text",
                                  gtk_widget_get_tooltip_text(control), NULL);
  g_object_bind_property(control, "visible", label, "visible", G_BINDING_DEFAULT);
  ply_widget_set_name(control, name);
  gtk_grid_attach(self->grid, label, 0, row, 1, 1);
  gtk_grid_attach(self->grid, control, 1, row, 1, 1);
  return control;
}

static GtkWidget *new_number(PlyFigureChoices *self, int value, int least, int most, int step,
                             const char *tooltip) {
  GtkWidget *button = g_object_new(GTK_TYPE_SPIN_BUTTON, "adjustment",
                                   gtk_adjustment_new(value, least, most, step, 0, 0), "numeric",
                                   TRUE, "width-chars", 5, "tooltip-text", tooltip, NULL);
  g_signal_connect_swapped(button, "value-changed", G_CALLBACK(on_changed), self);
  return button;
}

static void ply_figure_choices_init(PlyFigureChoices *self) {
  const char *every = _("Takes only some of them, and always the last");
  const char *delay = _("The time between a GIF’s frames");
  self->is_filling = TRUE;
  gtk_widget_init_template(GTK_WIDGET(self));
  self->paging = add_row(self, 0, _("Pages"), ply_drop_down_new(_("Pages")));
  self->first = add_row(self, 1, _("From"), new_number(self, 0, 0, 0, 1, NULL));
  self->last = add_row(self, 2, _("To"), new_number(self, 0, 0, 0, 1, NULL));
  self->every = add_row(self, 3, _("One in"), new_number(self, 1, 1, 1000000, 1, every));
  self->format = add_row(self, 4, _("Format"), ply_drop_down_new(_("Format")));
  self->delay = add_row(self, 5, _("Delay (ms)"), new_number(self, 250, 20, 60000, 50, delay));
  g_object_bind_property(self->first, "visible", self->last, "visible", G_BINDING_DEFAULT);
  g_object_bind_property(self->first, "visible", self->every, "visible", G_BINDING_DEFAULT);
  g_signal_connect_swapped(self->paging, "notify::selected", G_CALLBACK(on_kind_changed), self);
  g_signal_connect_swapped(self->format, "notify::selected", G_CALLBACK(on_changed), self);
}
