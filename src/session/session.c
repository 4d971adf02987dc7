/* The session's life, its signals, and the place that it shows. */
#include "session/session-private.h"

#include "base/file.h"
#include "base/text.h"

G_DEFINE_FINAL_TYPE(PlySession, ply_session, G_TYPE_OBJECT)

static guint changed_signal, camera_signal, closed_signal, notice_signal, decorate_signal;

static void ply_session_dispose(GObject *object) {
  PlySession *self = PLY_SESSION(object);
  ply_session_stop_asking(self);
  G_OBJECT_CLASS(ply_session_parent_class)->dispose(object);
}

static void ply_session_finalize(GObject *object) {
  PlySession *self = PLY_SESSION(object);
  ply_session_forget_edits(self);
  ply_session_clear_trials(self);
  g_clear_pointer(&self->scene, ply_scene_free);
  g_clear_pointer(&self->moment, ply_moment_free);
  g_clear_pointer(&self->explanation, ply_explanation_unref);
  g_clear_error(&self->error);
  g_clear_pointer(&self->match, ply_match_free);
  g_clear_pointer(&self->scenario, ply_scenario_free);
  g_clear_object(&self->file);
  g_clear_pointer(&self->watcher, ply_file_watcher_free);
  g_hash_table_unref(self->stamps);
  ply_layer_toggles_free(self->layers);
  g_object_unref(self->jobs);
  g_slist_free(self->safe_revisions);
  g_free(self->saved_remarks);
  G_OBJECT_CLASS(ply_session_parent_class)->finalize(object);
}

static void ply_session_class_init(PlySessionClass *class) {
  G_OBJECT_CLASS(class)->dispose = ply_session_dispose;
  G_OBJECT_CLASS(class)->finalize = ply_session_finalize;
  changed_signal = PLY_SIGNAL_NEW(class, "changed", 1, G_TYPE_UINT);
  camera_signal = PLY_SIGNAL_NEW(class, "camera-moved", 0);
  closed_signal = PLY_SIGNAL_NEW(class, "closed", 0);
  notice_signal = PLY_SIGNAL_NEW(class, "notice", 2, G_TYPE_STRING, G_TYPE_UINT);
  decorate_signal = PLY_SIGNAL_NEW(class, "decorate", 1, G_TYPE_POINTER);
}

static void ply_session_init(PlySession *self) {
  self->selection = PLY_NO_SELECTION;
  self->layers = ply_layer_toggles_new();
  self->stamps =
      g_hash_table_new_full(g_file_hash, (GEqualFunc)g_file_equal, g_object_unref, g_free);
}

PlySession *ply_session_new_beside(PlySession *parent, PlyScenario *scenario) {
  PlySession *self = g_object_new(PLY_TYPE_SESSION, NULL);
  self->jobs = parent != NULL ? g_object_ref(parent->jobs) : g_object_new(PLY_TYPE_JOB_GROUP, NULL);
  ply_session_open(self, scenario, NULL, PLY_OPEN_EXAMPLE);
  return self;
}

PlySession *ply_session_new(PlyScenario *scenario) {
  return ply_session_new_beside(NULL, scenario);
}

PlyJobGroup *ply_session_get_jobs(PlySession *self) {
  return self->jobs;
}

void ply_session_close(PlySession *self) {
  self->is_closed = TRUE;
  ply_job_group_close(self->jobs);
  ply_session_stop_asking(self);
  g_signal_emit(self, closed_signal, 0);
}

PlyLayerToggles *ply_session_get_layers(PlySession *self) {
  return self->layers;
}

void ply_session_reset_layers(PlySession *self) {
  ply_layer_toggles_free(self->layers);
  self->layers = ply_layer_toggles_new();
}

PlyPoint ply_session_locate_head(PlySession *self) {
  const PlyExplanation *explanation = ply_session_get_explanation(self);
  const PlyState *state = (explanation != NULL ? explanation->match : self->match)->state;
  return state->game->locate(state, explanation != NULL ? explanation->seat : self->seat,
                             PLY_NO_MOVE);
}

PlyBoardCamera ply_session_get_camera(PlySession *self) {
  PlyBoardCamera camera = self->camera;
  if (camera.follows)
    camera.centre = ply_session_locate_head(self);
  return camera;
}

void ply_session_set_camera(PlySession *self, PlyBoardCamera camera) {
  self->camera = camera;
  g_signal_emit(self, camera_signal, 0);
}

void ply_session_open(PlySession *self, PlyScenario *scenario, GFile *file, PlyOpening opening) {
  g_autoptr(PlyScenario) former = self->scenario;
  ply_session_forget_edits(self);
  ply_session_clear_trials(self);
  g_set_object(&self->file, file);
  self->scenario = scenario;
  self->camera = (PlyBoardCamera){0};
  self->is_example = opening == PLY_OPEN_EXAMPLE;
  ply_session_touch(self);
  ply_session_set_saved_revision(self, opening == PLY_OPEN_UNSAVED ? 0 : self->revision);
  self->seat = ply_scenario_default_seat(scenario);
  guint32 tick = scenario->tick >= 0 ? (guint32)scenario->tick : G_MAXUINT32;
  ply_session_arrive(self, tick, PLY_STEP_END, PLY_CHANGED_ALL | PLY_CHANGED_OPENED);
}

void ply_session_emit(PlySession *self, PlyChanges changes) {
  if (changes & (PLY_CHANGED_DECISION | PLY_CHANGED_STEP | PLY_CHANGED_SELECTION))
    changes |= PLY_CHANGED_SCENE;
  if (changes & PLY_CHANGED_SCENE)
    g_clear_pointer(&self->scene, ply_scene_free);
  g_signal_emit(self, changed_signal, 0, changes);
}

void ply_session_notice(PlySession *self, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  ply_session_offer(self, text, PLY_OFFER_NOTHING);
}

void ply_session_offer(PlySession *self, const char *text, PlyOffer offer) {
  g_signal_emit(self, notice_signal, 0, text, offer);
}

const PlyScenario *ply_session_get_scenario(PlySession *self) {
  return self->scenario;
}

const PlyGame *ply_session_get_game(PlySession *self) {
  return self->match->state->game;
}

const PlyBranch *ply_session_get_branch(PlySession *self) {
  return ply_scenario_branch(self->scenario, self->scenario->branch);
}

const PlyTimeline *ply_session_get_timeline(PlySession *self) {
  return ply_session_timeline(self);
}

GFile *ply_session_get_file(PlySession *self) {
  return self->file;
}

gboolean ply_session_is_example(PlySession *self) {
  return self->is_example;
}

char *ply_scenario_dup_title(const PlyScenario *scenario, GFile *file) {
  if (scenario->title != NULL && *scenario->title != '\0')
    return ply_text_one_line(scenario->title);
  return file != NULL ? ply_file_display_name(file) : g_strdup(_("Untitled"));
}

char *ply_session_dup_title(PlySession *self) {
  return ply_scenario_dup_title(self->scenario, self->file);
}

PlyScenario *ply_session_snapshot(PlySession *self, guint *revision) {
  PlyScenario *copy = ply_scenario_copy(self->scenario);
  copy->tick = ply_session_is_at_end(self) ? -1 : (int)ply_session_get_tick(self);
  if (self->seat != ply_scenario_default_seat(copy))
    copy->seat = self->seat;
  if (revision != NULL)
    *revision = self->revision;
  return copy;
}

void ply_session_mark_saved(PlySession *self, GFile *file, guint revision) {
  g_set_object(&self->file, file);
  ply_session_set_saved_revision(self, revision);
  self->is_example = FALSE;
  ply_session_emit(self, PLY_CHANGED_FILE);
}

const PlyMatch *ply_session_get_match(PlySession *self) {
  return self->match;
}

guint32 ply_session_get_tick(PlySession *self) {
  return self->match->state->tick;
}

gboolean ply_session_is_at_end(PlySession *self) {
  return ply_session_get_tick(self) == ply_timeline_last(ply_session_timeline(self));
}

static void seat_trials(PlySession *self) {
  self->has_trial = FALSE;
  for (int seat = 0; seat < self->match->state->n_players; seat++) {
    PlyPlayer *trial = self->trials[seat];
    if (trial != NULL && !ply_player_equal(trial, self->match->players[seat])) {
      ply_match_set_player(self->match, seat, trial);
      self->has_trial = TRUE;
    }
  }
}

static gboolean same_players(const PlyMatch *a, const PlyMatch *b) {
  return a != NULL && memcmp(a->players, b->players, sizeof a->players) == 0;
}

void ply_session_arrive(PlySession *self, guint32 tick, guint step, PlyChanges changes) {
  g_autoptr(PlyMatch) former = self->match;
  gboolean had_trial = self->has_trial;
  self->match = ply_timeline_seek(ply_session_timeline(self), tick);
  self->seat = MIN(self->seat, self->match->state->n_players - 1);
  self->step = step;
  self->afresh = FALSE;
  seat_trials(self);
  if (!same_players(former, self->match) || had_trial != self->has_trial)
    changes |= PLY_CHANGED_PLAYERS;
  ply_session_emit(self, changes | ply_session_ask(self));
}

void ply_session_seek(PlySession *self, guint32 tick) {
  ply_session_seek_step(self, tick, PLY_STEP_END);
}

void ply_session_seek_step(PlySession *self, guint32 tick, guint step) {
  const PlyTimeline *timeline = ply_session_timeline(self);
  tick = CLAMP(tick, ply_timeline_first(timeline), ply_timeline_last(timeline));
  if (tick == ply_session_get_tick(self))
    ply_session_set_step(self, step);
  else
    ply_session_arrive(self, tick, step, PLY_CHANGED_POSITION);
}

void ply_session_show_branch(PlySession *self, guint branch) {
  if (branch == self->scenario->branch || branch >= self->scenario->branches->len)
    return;
  self->scenario->branch = branch;
  ply_session_clear_trials(self);
  ply_session_arrive(self, ply_session_get_tick(self), PLY_STEP_END,
                     PLY_CHANGED_BRANCHES | PLY_CHANGED_RECORDING | PLY_CHANGED_MARKS |
                         PLY_CHANGED_POSITION);
}

int ply_session_get_seat(PlySession *self) {
  return self->seat;
}

void ply_session_set_seat(PlySession *self, int seat) {
  if (seat == self->seat || seat < 0 || seat >= self->match->state->n_players)
    return;
  self->seat = seat;
  ply_session_arrive(self, ply_session_get_tick(self), PLY_STEP_END, PLY_CHANGED_PLAYERS);
}

PlySelection ply_session_get_selection(PlySession *self) {
  return self->selection;
}

void ply_session_select(PlySession *self, PlySelection selection) {
  self->selection = selection;
  ply_session_emit(self, PLY_CHANGED_SELECTION);
}

const PlyScene *ply_session_get_scene(PlySession *self) {
  if (self->scene != NULL)
    return self->scene;
  self->scene =
      ply_session_get_explanation(self) != NULL
          ? ply_explanation_describe_node(self->explanation, self->moment, self->selection.node)
          : ply_state_describe(self->match->state, self->seat);
  g_signal_emit(self, decorate_signal, 0, self->scene);
  return self->scene;
}

const char *ply_branch_label(const PlyBranch *branch) {
  return branch->name != NULL && *branch->name != '\0' ? branch->name : _("Main line");
}
