#include "app/compare/time-controls.h"

#include <math.h>

#define TURN_MS 160
#define REAL_TIME_TICK_MS 25
#define STEP_MS 80
#define LAYER_MS 400

typedef enum { BY_TICK, BY_LAYER, BY_STEP } Unit;

struct _PlyTimeControls {
  GtkBox parent;
  PlyLockstep *lockstep;
  guint timer;
  gint64 marked; /* the tick of the slider's mark, or -1 */
  gboolean is_showing;

  GtkButton *play;
  GtkToggleButton *by_layer, *by_step;
  GtkScale *slider;
  GtkLabel *tick;
};

G_DEFINE_FINAL_TYPE(PlyTimeControls, ply_time_controls, GTK_TYPE_BOX)

static Unit chosen_unit(PlyTimeControls *self) {
  if (gtk_toggle_button_get_active(self->by_layer))
    return BY_LAYER;
  return gtk_toggle_button_get_active(self->by_step) ? BY_STEP : BY_TICK;
}

static void advance(PlyTimeControls *self, Unit unit, gboolean forwards) {
  guint32 tick = self->lockstep->tick;
  if (unit == BY_TICK)
    ply_lockstep_seek(self->lockstep, forwards ? tick + 1 : MAX(tick, 1) - 1);
  else
    ply_lockstep_stride(self->lockstep, unit == BY_LAYER ? PLY_STRIDE_LEVEL : PLY_STRIDE_STEP,
                        forwards);
}

static void show_motion(PlyTimeControls *self) {
  const char *verb = self->timer != 0 ? _("Pause") : _("Play");
  gtk_button_set_icon_name(self->play, self->timer != 0 ? "media-playback-pause-symbolic"
                                                        : "media-playback-start-symbolic");
  gtk_widget_set_tooltip_text(GTK_WIDGET(self->play), verb);
  ply_widget_set_name(self->play, verb);
}

void ply_time_controls_pause(PlyTimeControls *self) {
  g_clear_handle_id(&self->timer, g_source_remove);
  show_motion(self);
}

/* Inside a decision it is a race, which ends when both have decided. */
static gboolean on_timer(gpointer data) {
  PlyTimeControls *self = data;
  Unit unit = chosen_unit(self);
  if (!ply_lockstep_is_settled(self->lockstep))
    return G_SOURCE_CONTINUE;
  advance(self, unit, TRUE);
  if (unit == BY_TICK ? ply_lockstep_is_at_end(self->lockstep)
                      : !ply_lockstep_is_inside(self->lockstep))
    ply_time_controls_pause(self);
  return G_SOURCE_CONTINUE;
}

static void on_play(PlyTimeControls *self) {
  const PlyGame *game = ply_session_get_game(self->lockstep->sessions[0]);
  const guint delays[] = {game->is_real_time ? REAL_TIME_TICK_MS : TURN_MS, LAYER_MS, STEP_MS};
  if (self->timer != 0) {
    ply_time_controls_pause(self);
    return;
  }
  if (ply_lockstep_is_at_end(self->lockstep))
    ply_lockstep_seek(self->lockstep, 0);
  self->timer = g_timeout_add(delays[chosen_unit(self)], on_timer, self);
  show_motion(self);
}

static void step(PlyTimeControls *self, Unit unit, gboolean forwards) {
  ply_time_controls_pause(self);
  advance(self, unit, forwards);
}

static void jump(PlyTimeControls *self, guint32 tick) {
  ply_time_controls_pause(self);
  ply_lockstep_seek(self->lockstep, tick);
}

static void on_back(PlyTimeControls *self) {
  step(self, chosen_unit(self), FALSE);
}

static void on_forward(PlyTimeControls *self) {
  step(self, chosen_unit(self), TRUE);
}

static void on_slid(PlyTimeControls *self) {
  if (!self->is_showing)
    jump(self, (guint32)lround(gtk_range_get_value(GTK_RANGE(self->slider))));
}

void ply_time_controls_go_to_divergence(PlyTimeControls *self) {
  if (self->lockstep->pair->has_diverged)
    jump(self, self->lockstep->pair->divergence);
}

gboolean ply_time_controls_take_key(PlyTimeControls *self, guint key, GdkModifierType modifiers) {
  Unit inner = modifiers & GDK_SHIFT_MASK ? BY_LAYER : BY_STEP;
  if (key == GDK_KEY_Page_Down || key == GDK_KEY_Page_Up)
    step(self, chosen_unit(self), key == GDK_KEY_Page_Down);
  else if (key == GDK_KEY_Right || key == GDK_KEY_Left)
    step(self, BY_TICK, key == GDK_KEY_Right);
  else if (key == GDK_KEY_Down || key == GDK_KEY_Up)
    step(self, inner, key == GDK_KEY_Down);
  else if (key == GDK_KEY_Home || key == GDK_KEY_End)
    jump(self, key == GDK_KEY_Home ? 0 : G_MAXUINT32);
  else if (key == GDK_KEY_space)
    on_play(self);
  else if (key == GDK_KEY_d && (modifiers & GDK_CONTROL_MASK))
    ply_time_controls_go_to_divergence(self);
  else
    return FALSE;
  return TRUE;
}

static void show_place(PlyTimeControls *self) {
  const PlyMatchPair *pair = self->lockstep->pair;
  guint32 first = ply_match_pair_first(pair);
  gint64 marked = pair->has_diverged ? (gint64)pair->divergence : -1;
  g_autofree char *tick = g_strdup_printf(_("Tick %u"), self->lockstep->tick);
  gtk_label_set_label(self->tick, tick);
  self->is_showing = TRUE;
  gtk_adjustment_configure(gtk_range_get_adjustment(GTK_RANGE(self->slider)), self->lockstep->tick,
                           first, MAX(ply_match_pair_last(pair), first + 1), 1, 10, 0);
  self->is_showing = FALSE;
  if (marked != self->marked)
    gtk_scale_clear_marks(self->slider);
  if (marked != self->marked && marked >= 0)
    gtk_scale_add_mark(self->slider, (double)marked, GTK_POS_BOTTOM, NULL);
  self->marked = marked;
}

void ply_time_controls_attach(PlyTimeControls *self, PlyLockstep *lockstep) {
  self->lockstep = lockstep;
  ply_follow(self, lockstep, "changed", G_CALLBACK(show_place));
  show_place(self);
}

static gboolean ply_time_controls_grab_focus(GtkWidget *widget) {
  return gtk_widget_grab_focus(GTK_WIDGET(PLY_TIME_CONTROLS(widget)->play));
}

static void ply_time_controls_dispose(GObject *object) {
  g_clear_handle_id(&PLY_TIME_CONTROLS(object)->timer, g_source_remove);
  G_OBJECT_CLASS(ply_time_controls_parent_class)->dispose(object);
}

static void ply_time_controls_class_init(PlyTimeControlsClass *class) {
  G_OBJECT_CLASS(class)->dispose = ply_time_controls_dispose;
  GTK_WIDGET_CLASS(class)->grab_focus = ply_time_controls_grab_focus;
  PLY_SET_TEMPLATE(class, "compare-controls.ui", PlyTimeControls, play, by_layer, by_step, slider,
                   tick);
  PLY_BIND_CALLBACKS(class, on_play, on_back, on_forward, on_slid, ply_time_controls_pause);
}

static void ply_time_controls_init(PlyTimeControls *self) {
  self->marked = -1;
  gtk_widget_init_template(GTK_WIDGET(self));
}
