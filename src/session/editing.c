/* Changes to the document, and their undoing. An undo step is a whole scenario, which is cheap
 * because copies of a timeline share their past. */
#include "lab/players.h"
#include "session/session-private.h"

#define MAX_UNDO_STEPS 200

#define CHANGED_LINE                                                                               \
  (PLY_CHANGED_BRANCHES | PLY_CHANGED_RECORDING | PLY_CHANGED_MARKS | PLY_CHANGED_FILE)

typedef struct {
  PlyScenario *scenario;
  GFile *file; /* only if the edit made the document leave its file */
  guint revision;
  guint32 tick;
} Memento;

static Memento *new_memento(PlySession *self) {
  Memento *memento = g_new(Memento, 1);
  *memento = (Memento){ply_scenario_copy(self->scenario), NULL, self->revision,
                       ply_session_get_tick(self)};
  return memento;
}

static void free_memento(gpointer data) {
  Memento *memento = data;
  g_clear_pointer(&memento->scenario, ply_scenario_free);
  g_clear_object(&memento->file);
  g_free(memento);
}

void ply_session_forget_edits(PlySession *self) {
  g_queue_clear_full(&self->undo, free_memento);
  g_queue_clear_full(&self->redo, free_memento);
  self->merge = NULL;
}

void ply_session_touch(PlySession *self) {
  self->revision = ++self->last_revision;
}

PlyScenario *ply_session_begin_edit(PlySession *self, const char *merge) {
  if (merge == NULL || g_strcmp0(merge, self->merge) != 0)
    g_queue_push_head(&self->undo, new_memento(self));
  if (self->undo.length > MAX_UNDO_STEPS)
    free_memento(g_queue_pop_tail(&self->undo));
  g_queue_clear_full(&self->redo, free_memento);
  self->merge = merge;
  ply_session_touch(self);
  return self->scenario;
}

void ply_session_end_edit(PlySession *self, PlyChanges changes) {
  changes |= PLY_CHANGED_FILE;
  if (changes & (PLY_CHANGED_DOCUMENT | PLY_CHANGED_POSITION | PLY_CHANGED_PLAYERS))
    ply_session_arrive(self, ply_session_get_tick(self), PLY_STEP_END, changes);
  else
    ply_session_emit(self, changes);
}

void ply_session_close_edit(PlySession *self) {
  self->merge = NULL;
}

static void travel(PlySession *self, GQueue *from, GQueue *to) {
  Memento *memento = g_queue_pop_head(from);
  if (memento == NULL)
    return;
  Memento *back = new_memento(self);
  g_queue_push_head(to, back);
  if (memento->file != NULL) {
    back->file = g_object_ref(memento->file);
    g_clear_object(&self->file);
    if (from == &self->undo)
      self->file = g_object_ref(memento->file);
  }
  g_autoptr(PlyScenario) former = self->scenario;
  self->scenario = g_steal_pointer(&memento->scenario);
  self->revision = memento->revision;
  self->merge = NULL;
  ply_session_clear_trials(self);
  ply_session_arrive(self, memento->tick, PLY_STEP_END, PLY_CHANGED_ALL);
  free_memento(memento);
}

gboolean ply_session_can_undo(PlySession *self) {
  return self->undo.length > 0;
}

gboolean ply_session_can_redo(PlySession *self) {
  return self->redo.length > 0;
}

void ply_session_undo(PlySession *self) {
  travel(self, &self->undo, &self->redo);
}

void ply_session_redo(PlySession *self) {
  travel(self, &self->redo, &self->undo);
}

void ply_session_clear_trials(PlySession *self) {
  for (int seat = 0; seat < PLY_MAX_PLAYERS; seat++)
    g_clear_pointer(&self->trials[seat], ply_player_unref);
}

gboolean ply_session_has_trial(PlySession *self) {
  return self->has_trial;
}

void ply_session_drop_trial(PlySession *self) {
  ply_session_clear_trials(self);
  ply_session_arrive(self, ply_session_get_tick(self), PLY_STEP_END, PLY_CHANGED_PLAYERS);
}

/* A test's main line ends at the position that it is about, and may not grow. */
static gboolean is_frozen(PlySession *self) {
  return self->scenario->branch == 0 && self->scenario->expectations->len > 0;
}

static const char *continuation_name(void) {
  return _("Playing on");
}

/* Someone who has played on from a test and come back means to change the test. */
static gboolean is_back_at_test(PlySession *self) {
  const PlyBranch *branch = ply_session_get_branch(self);
  return self->scenario->expectations->len > 0 && self->scenario->branch > 0 &&
         branch->parent == 0 && branch->fork == ply_session_get_tick(self) &&
         branch->fork == ply_timeline_last(ply_scenario_main_line(self->scenario));
}

/* Parameters are work, and so is the agent that a file names. No file names a bot's program. */
static gboolean is_seating_work(PlySession *self, const PlyAgent *former, const PlyAgent *agent) {
  return !former->is_external && !agent->is_external && (agent == former || self->file != NULL);
}

static void seat_at_end(PlySession *self, int seat, PlyPlayer *player) {
  const PlyAgent *former = self->match->players[seat]->agent;
  gboolean is_safe =
      !ply_session_is_modified(self) && !is_seating_work(self, former, player->agent);
  ply_session_begin_edit(self, player->agent == former ? "parameters" : NULL);
  ply_timeline_set_player(ply_session_timeline(self), seat, player);
  if (is_safe)
    ply_session_mark_safe(self);
}

void ply_session_set_player(PlySession *self, int seat, PlyPlayer *player) {
  g_autoptr(PlyPlayer) kept = ply_player_ref(player);
  if (ply_player_equal(player, self->match->players[seat]))
    return;
  if (is_back_at_test(self))
    ply_session_show_branch(self, 0);
  g_clear_pointer(&self->trials[seat], ply_player_unref);
  if (ply_session_is_at_end(self))
    seat_at_end(self, seat, player);
  else
    self->trials[seat] = g_steal_pointer(&kept);
  ply_session_end_edit(self, PLY_CHANGED_PLAYERS);
}

gboolean ply_session_set_param(PlySession *self, const char *name, const char *value,
                               GError **error) {
  PlyPlayer *former = self->match->players[self->seat];
  PlyParams params = ply_player_params(former);
  if (!ply_params_set(&params, name, value, error) ||
      !ply_params_suit(&params, ply_session_get_game(self), error))
    return FALSE;
  g_autoptr(PlyPlayer) player = ply_player_with_params(former, &params);
  ply_session_set_player(self, self->seat, player);
  return TRUE;
}

static void seat_players_on_screen(PlySession *self) {
  PlyTimeline *timeline = ply_session_timeline(self);
  for (int seat = 0; seat < self->match->state->n_players; seat++)
    if (!ply_player_equal(self->match->players[seat], ply_timeline_end(timeline)->players[seat]))
      ply_timeline_set_player(timeline, seat, self->match->players[seat]);
  ply_session_clear_trials(self);
  self->has_trial = FALSE;
}

/* The position and its players stay the same, so the decision on screen holds. */
static gboolean add_branch(PlySession *self, const char *name, GError **error) {
  PlyScenario *scenario = self->scenario;
  if (!ply_scenario_fork(scenario, scenario->branch, ply_session_get_tick(self), name, error))
    return FALSE;
  scenario->branch = scenario->branches->len - 1;
  seat_players_on_screen(self);
  return TRUE;
}

gboolean ply_session_fork(PlySession *self, const char *name, GError **error) {
  guint revision = self->revision;
  ply_session_begin_edit(self, NULL);
  if (!add_branch(self, name, error)) {
    free_memento(g_queue_pop_head(&self->undo));
    self->revision = revision;
    return FALSE;
  }
  ply_session_emit(self, CHANGED_LINE | PLY_CHANGED_PLAYERS);
  return TRUE;
}

void ply_session_remove_branch(PlySession *self, guint branch) {
  if (branch == 0 || branch >= self->scenario->branches->len)
    return;
  PlyScenario *scenario = ply_session_begin_edit(self, NULL);
  guint shown = scenario->branch == branch ? ply_scenario_branch(scenario, branch)->parent
                                           : scenario->branch - (scenario->branch > branch);
  ply_scenario_remove_branch(scenario, branch);
  scenario->branch = shown;
  ply_session_end_edit(self, CHANGED_LINE | PLY_CHANGED_POSITION);
}

static char *name_trial(PlySession *self) {
  int seat = self->seat;
  while (self->trials[seat] == NULL)
    seat = (seat + 1) % PLY_MAX_PLAYERS;
  g_autofree char *player = ply_player_format(self->trials[seat]);
  /* TRANSLATORS: names a branch, as in "lookahead depth=4 from tick 12". */
  return g_strdup_printf(_("%s from tick %u"), player, ply_session_get_tick(self));
}

static gboolean continues_here(PlySession *self, const PlyBranch *branch) {
  if (g_strcmp0(branch->name, continuation_name()) != 0 || branch->parent != 0 ||
      branch->fork != ply_session_get_tick(self))
    return FALSE;
  g_autoptr(PlyMatch) start = ply_timeline_seek(branch->timeline, branch->fork);
  for (int seat = 0; seat < start->state->n_players; seat++)
    if (!ply_player_equal(start->players[seat], self->match->players[seat]))
      return FALSE;
  return TRUE;
}

static gboolean continue_test(PlySession *self, GError **error) {
  guint index = self->scenario->branches->len - 1;
  while (index > 0 && !continues_here(self, ply_scenario_branch(self->scenario, index)))
    index--;
  if (index == 0 && !add_branch(self, continuation_name(), error))
    return FALSE;
  if (index > 0)
    self->scenario->branch = index;
  ply_session_emit(self, CHANGED_LINE);
  return TRUE;
}

static gboolean find_place_to_play(PlySession *self, GError **error) {
  if (self->has_trial && (!ply_session_is_at_end(self) || is_frozen(self))) {
    g_autofree char *name = name_trial(self);
    return ply_session_fork(self, name, error);
  }
  if (self->has_trial) {
    ply_session_begin_edit(self, NULL);
    seat_players_on_screen(self);
    ply_session_emit(self, PLY_CHANGED_FILE | PLY_CHANGED_PLAYERS);
  }
  return !ply_session_is_at_end(self) || !is_frozen(self) || continue_test(self, error);
}

/* The opponents in an imported game are bots that nobody has, and would keep it from going on. */
static void seat_stand_ins(PlySession *self) {
  const PlyState *state = self->match->state;
  g_autoptr(PlyPlayer) stand_in = NULL;
  for (int seat = 0; seat < state->n_players; seat++) {
    if (!ply_state_is_playing(state, seat) || !ply_player_lacks_program(self->match->players[seat]))
      continue;
    if (stand_in == NULL) {
      stand_in = ply_player_new_default(state->game, seat);
      ply_session_begin_edit(self, NULL);
    }
    ply_timeline_set_player(ply_session_timeline(self), seat, stand_in);
  }
  if (stand_in == NULL)
    return;
  ply_session_end_edit(self, PLY_CHANGED_PLAYERS);
  ply_session_notice(self, _("The file names no program for the other bots, so %s plays for them."),
                     stand_in->agent->name);
}

gboolean ply_session_prepare_to_play(PlySession *self, GError **error) {
  if (!find_place_to_play(self, error))
    return FALSE;
  if (ply_session_is_at_end(self) && !ply_player_lacks_program(self->match->players[self->seat]))
    seat_stand_ins(self);
  return TRUE;
}

/* Examples and tests play the same way again, so playing them leaves nothing to lose. */
static gboolean is_playing_work(PlySession *self) {
  for (int seat = 0; seat < self->match->state->n_players; seat++)
    if (self->match->players[seat]->agent->is_human)
      return TRUE;
  return !self->is_example && self->scenario->expectations->len == 0;
}

void ply_session_extend(PlySession *self, PlyTimeline *timeline) {
  PlyBranch *branch = ply_scenario_branch(self->scenario, self->scenario->branch);
  ply_timeline_free(branch->timeline);
  branch->timeline = timeline;
  self->merge = NULL;
  if (is_playing_work(self) || self->revision != self->saved_revision)
    ply_session_touch(self);
}

static gboolean has_recording(const PlyScenario *scenario) {
  return scenario->branches->len > 1 || ply_scenario_count_ticks(scenario) > 0;
}

void ply_session_restart_from(PlySession *self, const PlyMatch *start, const char *merge) {
  g_autoptr(PlyScenario) fresh = ply_scenario_new(start);
  gboolean drops_recording = has_recording(self->scenario);
  gboolean is_same_game = start->state->game == ply_session_get_game(self);
  PlyScenario *scenario = ply_session_begin_edit(self, merge);
  if (drops_recording && self->file != NULL && scenario->expectations->len == 0)
    ((Memento *)g_queue_peek_head(&self->undo))->file = g_steal_pointer(&self->file);
  GPtrArray *dropped = scenario->branches;
  scenario->branches = fresh->branches;
  fresh->branches = dropped;
  scenario->branch = 0;
  scenario->seat = PLY_NO_SEAT;
  scenario->has_standard_start = FALSE;
  if (!is_same_game)
    g_array_set_size(scenario->breakpoints, 0);
  for (guint i = scenario->expectations->len; i-- > 0;)
    if (!is_same_game ||
        g_array_index(scenario->expectations, PlyExpectation, i).seat >= start->state->n_players)
      g_array_remove_index(scenario->expectations, i);
  ply_session_clear_trials(self);
  ply_session_end_edit(self, PLY_CHANGED_ALL);
  if (drops_recording)
    ply_session_offer(self, _("The game now starts from this board"), PLY_OFFER_UNDO);
}
