#include "document/scenario.h"

#include "document/comments.h"

static void clear_bookmark(gpointer bookmark) {
  g_free(((PlyBookmark *)bookmark)->note);
}

static void clear_breakpoint(gpointer breakpoint) {
  g_free(((PlyBreakpoint *)breakpoint)->condition);
}

static void free_branch(gpointer data) {
  PlyBranch *branch = data;
  g_free(branch->name);
  ply_timeline_free(branch->timeline);
  g_array_unref(branch->bookmarks);
  g_free(branch);
}

/* Takes `timeline`. */
static PlyBranch *add_branch(PlyScenario *scenario, const char *name, guint parent, guint32 fork,
                             PlyTimeline *timeline) {
  PlyBranch *branch = g_new(PlyBranch, 1);
  *branch = (PlyBranch){g_strdup(name), parent, fork, timeline,
                        ply_array_new(sizeof(PlyBookmark), clear_bookmark)};
  g_ptr_array_add(scenario->branches, branch);
  return branch;
}

static PlyScenario *scenario_alloc(void) {
  PlyScenario *scenario = g_new0(PlyScenario, 1);
  scenario->notes = g_ptr_array_new_with_free_func(g_free);
  scenario->branches = g_ptr_array_new_with_free_func(free_branch);
  scenario->expectations = g_array_new(FALSE, FALSE, sizeof(PlyExpectation));
  scenario->breakpoints = ply_array_new(sizeof(PlyBreakpoint), clear_breakpoint);
  scenario->comments = ply_comments_new();
  scenario->weight = 1;
  scenario->seat = PLY_NO_SEAT;
  scenario->tick = -1;
  return scenario;
}

PlyScenario *ply_scenario_new(const PlyMatch *start) {
  PlyScenario *scenario = scenario_alloc();
  add_branch(scenario, NULL, 0, start->state->tick, ply_timeline_new(start));
  return scenario;
}

PlyScenario *ply_scenario_new_standard(const PlySetup *setup, guint64 seed, GError **error) {
  PlyState *state = ply_state_start(setup, seed, error);
  if (!state)
    return NULL;
  g_autoptr(PlyMatch) start = ply_match_new(state, seed);
  PlyScenario *scenario = ply_scenario_new(start);
  scenario->has_standard_start = TRUE;
  return scenario;
}

static void copy_branch(PlyScenario *scenario, const PlyBranch *branch) {
  PlyBranch *copy = add_branch(scenario, branch->name, branch->parent, branch->fork,
                               ply_timeline_copy(branch->timeline));
  for (guint i = 0; i < branch->bookmarks->len; i++) {
    const PlyBookmark *bookmark = &g_array_index(branch->bookmarks, PlyBookmark, i);
    ply_branch_set_bookmark(copy, bookmark->tick, bookmark->note);
  }
}

PlyScenario *ply_scenario_copy(const PlyScenario *scenario) {
  PlyScenario *copy = scenario_alloc();
  copy->title = g_strdup(scenario->title);
  copy->notice = g_strdup(scenario->notice);
  for (guint i = 0; i < scenario->notes->len; i++)
    g_ptr_array_add(copy->notes, g_strdup(scenario->notes->pdata[i]));
  for (guint i = 0; i < scenario->branches->len; i++)
    copy_branch(copy, ply_scenario_branch(scenario, i));
  g_array_append_vals(copy->expectations, scenario->expectations->data,
                      scenario->expectations->len);
  for (guint i = 0; i < scenario->breakpoints->len; i++) {
    const PlyBreakpoint *breakpoint = &g_array_index(scenario->breakpoints, PlyBreakpoint, i);
    ply_scenario_add_breakpoint(copy, breakpoint->condition, breakpoint->enabled);
  }
  ply_comments_copy(scenario->comments, copy->comments);
  copy->has_standard_start = scenario->has_standard_start;
  copy->is_imported = scenario->is_imported;
  copy->weight = scenario->weight;
  copy->is_hidden = scenario->is_hidden;
  copy->seat = scenario->seat;
  copy->branch = scenario->branch;
  copy->tick = scenario->tick;
  return copy;
}

void ply_scenario_free(PlyScenario *scenario) {
  if (!scenario)
    return;
  g_free(scenario->title);
  g_free(scenario->notice);
  g_ptr_array_unref(scenario->notes);
  g_ptr_array_unref(scenario->branches);
  g_array_unref(scenario->expectations);
  g_array_unref(scenario->breakpoints);
  g_hash_table_unref(scenario->comments);
  g_free(scenario);
}

const PlyGame *ply_scenario_game(const PlyScenario *scenario) {
  return ply_scenario_end(scenario)->state->game;
}

void ply_scenario_add_notice_to(const PlyScenario *scenario, GString *notices) {
  if (scenario->notice)
    g_string_append_printf(notices, "%s%s", notices->len > 0 ? "\n" : "", scenario->notice);
}

int ply_scenario_default_seat(const PlyScenario *scenario) {
  int seat = scenario->expectations->len > 0
                 ? g_array_index(scenario->expectations, PlyExpectation, 0).seat
                 : MAX(scenario->seat, 0);
  return seat < ply_scenario_end(scenario)->state->n_players ? seat : 0;
}

guint64 ply_scenario_count_ticks(const PlyScenario *scenario) {
  guint64 count = 0;
  for (guint i = 0; i < scenario->branches->len; i++) {
    const PlyBranch *branch = ply_scenario_branch(scenario, i);
    guint32 last = ply_timeline_last(branch->timeline);
    count += last - MIN(last, i == 0 ? ply_timeline_first(branch->timeline) : branch->fork);
  }
  return count;
}

gboolean ply_scenario_is_unplayed(const PlyScenario *scenario) {
  return scenario->branches->len == 1 && ply_scenario_count_ticks(scenario) == 0;
}

static gboolean restart(PlyBranch *main_line, guint64 seed, GError **error) {
  g_autoptr(PlyMatch) start = ply_match_copy(ply_timeline_end(main_line->timeline));
  PlySetup setup = ply_setup_of(start->state);
  PlyState *state = ply_state_start(&setup, seed, error);
  if (!state)
    return FALSE;
  g_free(start->state);
  start->state = state;
  ply_timeline_free(main_line->timeline);
  main_line->timeline = ply_timeline_new(start);
  return TRUE;
}

gboolean ply_scenario_reseed(PlyScenario *scenario, guint64 seed, GError **error) {
  if (scenario->has_standard_start && ply_scenario_is_unplayed(scenario) &&
      !restart(ply_scenario_branch(scenario, 0), seed, error))
    return FALSE;
  for (guint i = 0; i < scenario->branches->len; i++)
    ply_timeline_set_seed(ply_scenario_branch(scenario, i)->timeline, seed);
  return TRUE;
}

PlyBranch *ply_scenario_fork(PlyScenario *scenario, guint parent, guint32 tick, const char *name,
                             GError **error) {
  if (scenario->branches->len >= PLY_MAX_BRANCHES) {
    g_set_error(error, PLY_ERROR, PLY_ERROR_LIMIT,
                _("a scenario holds %d branches at most, the main line included; delete one first"),
                PLY_MAX_BRANCHES);
    return NULL;
  }
  PlyTimeline *timeline = ply_timeline_fork(ply_scenario_branch(scenario, parent)->timeline, tick);
  return add_branch(scenario, name, parent, ply_timeline_last(timeline), timeline);
}

void ply_scenario_remove_branch(PlyScenario *scenario, guint index) {
  g_return_if_fail(index > 0 && index < scenario->branches->len);
  const PlyBranch *removed = ply_scenario_branch(scenario, index);
  for (guint i = index + 1; i < scenario->branches->len; i++) {
    PlyBranch *branch = ply_scenario_branch(scenario, i);
    if (branch->parent == index) {
      branch->parent = removed->parent;
      branch->fork = MIN(branch->fork, removed->fork);
    } else if (branch->parent > index) {
      branch->parent--;
    }
  }
  if (scenario->branch == index) {
    scenario->branch = removed->parent;
    scenario->tick = (int)removed->fork;
  } else if (scenario->branch > index) {
    scenario->branch--;
  }
  g_ptr_array_remove_index(scenario->branches, index);
}

void ply_scenario_add_breakpoint(PlyScenario *scenario, const char *condition, gboolean enabled) {
  PlyBreakpoint breakpoint = {g_strdup(condition), enabled};
  g_array_append_val(scenario->breakpoints, breakpoint);
}

static guint count_bookmarks_before(const PlyBranch *branch, guint32 tick) {
  guint low = 0;
  guint high = branch->bookmarks->len;
  while (low < high) {
    guint middle = (low + high) / 2;
    if (g_array_index(branch->bookmarks, PlyBookmark, middle).tick < tick)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

const PlyBookmark *ply_branch_find_bookmark(const PlyBranch *branch, guint32 tick) {
  guint index = count_bookmarks_before(branch, tick);
  if (index == branch->bookmarks->len)
    return NULL;
  const PlyBookmark *bookmark = &g_array_index(branch->bookmarks, PlyBookmark, index);
  return bookmark->tick == tick ? bookmark : NULL;
}

void ply_branch_set_bookmark(PlyBranch *branch, guint32 tick, const char *note) {
  PlyBookmark bookmark = {tick, g_strdup(note)};
  guint index = count_bookmarks_before(branch, tick);
  if (ply_branch_find_bookmark(branch, tick))
    g_array_remove_index(branch->bookmarks, index);
  if (note)
    g_array_insert_val(branch->bookmarks, index, bookmark);
}

void ply_scenario_retire_expectations(PlyScenario *scenario) {
  guint counts[PLY_MAX_PLAYERS] = {0};
  for (guint i = 0; i < scenario->expectations->len; i++) {
    const PlyExpectation *expectation = &g_array_index(scenario->expectations, PlyExpectation, i);
    int seat = expectation->seat;
    g_autofree char *text = ply_expectation_format(expectation);
    g_autofree char *line = g_strdup_printf("expect %d: %s", seat + 1, text);
    ply_comments_retire(scenario->comments, "expect", seat, counts[seat]++, line);
  }
  /* The file stays about the same player. */
  if (scenario->seat == PLY_NO_SEAT && ply_scenario_default_seat(scenario) > 0)
    scenario->seat = ply_scenario_default_seat(scenario);
  g_array_set_size(scenario->expectations, 0);
}
