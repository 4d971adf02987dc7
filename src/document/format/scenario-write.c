#include "document/format/scenario-io.h"

#include "document/comments.h"
#include "document/format/branch-io.h"
#include "document/format/quote.h"

/* Room for the note that says that output was left out, in any language. */
#define NOTICE_BYTES 1024

static gboolean must_cut(const PlyBranchWriter *writer) {
  return writer->bytes_to_cut > 0 || writer->lines_to_cut > 0;
}

static void write_text(GString *out, const char *key, const char *text) {
  g_string_append_printf(out, *text ? "%s: " : "%s:", key);
  ply_quote_append(out, text, -1);
  g_string_append_c(out, '\n');
}

static gboolean has_bot_settings(const PlyTimeline *timeline) {
  const GArray *seatings = ply_timeline_seatings(timeline);
  for (guint i = 0; i < seatings->len; i++)
    if (g_array_index(seatings, PlySeating, i).player->settings)
      return TRUE;
  return FALSE;
}

static gboolean is_of_format_3(PlyExpectKind kind) {
  return kind == PLY_EXPECT_NODES || kind == PLY_EXPECT_BEHAVIOUR || kind == PLY_EXPECT_COST;
}

static int find_version(const PlyScenario *scenario) {
  if (scenario->weight != 1 || scenario->is_hidden)
    return 3;
  for (guint i = 0; i < scenario->expectations->len; i++)
    if (is_of_format_3(g_array_index(scenario->expectations, PlyExpectation, i).kind))
      return 3;
  for (guint i = 0; i < scenario->branches->len; i++)
    if (has_bot_settings(ply_scenario_branch(scenario, i)->timeline))
      return 3;
  for (guint i = 0; i < scenario->branches->len; i++)
    if (ply_timeline_failures(ply_scenario_branch(scenario, i)->timeline)->len > 0)
      return 2;
  return 1;
}

static gboolean has_lost_output(const PlyScenario *scenario) {
  for (guint i = 0; i < scenario->branches->len; i++)
    if (ply_timeline_is_trimmed(ply_scenario_branch(scenario, i)->timeline))
      return TRUE;
  return FALSE;
}

static void write_heading(const PlyScenario *scenario, gboolean is_trimmed, GString *out) {
  g_string_append_printf(out, "plyglass %d\n", find_version(scenario));
  if (scenario->title && *scenario->title)
    write_text(out, "title", scenario->title);
  for (guint i = 0; i < scenario->notes->len; i++)
    write_text(out, "note", scenario->notes->pdata[i]);
  const char *notice = _("The oldest output of the bots was left out, for this file to fit.");
  if (is_trimmed && !g_ptr_array_find_with_equal_func(scenario->notes, notice, g_str_equal, NULL))
    write_text(out, "note", notice);
  g_string_append_printf(out, "game: %s\n", ply_scenario_game(scenario)->name);
  if (ply_scenario_branch(scenario, 0)->name)
    write_text(out, "name", ply_scenario_branch(scenario, 0)->name);
}

/* One that no longer suits the game, say after its player was erased, is kept as a comment. */
static void write_expectation(PlyExpectation expectation, const PlyState *state, GString *out) {
  g_autofree char *text = ply_expectation_format(&expectation);
  gboolean suits = expectation.seat < state->n_players &&
                   ply_expectation_parse(&expectation, state->game, text, NULL);
  g_string_append_printf(out, "%sexpect %d: %s\n", suits ? "" : "// ", expectation.seat + 1, text);
}

static void write_checks(const PlyScenario *scenario, GString *out) {
  const PlyState *state = ply_scenario_end(scenario)->state;
  for (guint i = 0; i < scenario->expectations->len; i++)
    write_expectation(g_array_index(scenario->expectations, PlyExpectation, i), state, out);
  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  if (scenario->weight != 1)
    g_string_append_printf(out, "weight: %s\n",
                           g_ascii_formatd(digits, sizeof digits, "%.15g", scenario->weight));
  if (scenario->is_hidden)
    g_string_append(out, "hidden: yes\n");
  for (guint i = 0; i < scenario->breakpoints->len; i++) {
    const PlyBreakpoint *breakpoint = &g_array_index(scenario->breakpoints, PlyBreakpoint, i);
    g_string_append(out, breakpoint->enabled ? "break: " : "break: " PLY_BREAK_OFF " ");
    if (ply_break_is_off(breakpoint->condition))
      ply_quote_append_always(out, breakpoint->condition);
    else
      ply_quote_append(out, breakpoint->condition, -1);
    g_string_append_c(out, '\n');
  }
}

static void write_view(const PlyScenario *scenario, GString *out) {
  guint branch = scenario->branch < scenario->branches->len ? scenario->branch : 0;
  const PlyTimeline *timeline = ply_scenario_branch(scenario, branch)->timeline;
  if (scenario->seat >= 0 && scenario->seat < ply_timeline_end(timeline)->state->n_players)
    g_string_append_printf(out, "seat: %d\n", scenario->seat + 1);
  if (branch > 0)
    g_string_append_printf(out, "showing: %u\n", branch);
  if (scenario->tick >= (int)ply_timeline_first(timeline) &&
      scenario->tick <= (int)ply_timeline_last(timeline))
    g_string_append_printf(out, "cursor: %d\n", scenario->tick);
}

static gboolean write_main_line(const PlyScenario *scenario, PlyBranchWriter *writer,
                                GError **error) {
  const PlyBranch *branch = ply_scenario_branch(scenario, 0);
  g_autoptr(PlyMatch) start = ply_timeline_seek(branch->timeline, 0);
  ply_branch_write_players(writer, branch, start, NULL);
  ply_position_write(start, scenario->has_standard_start && ply_scenario_is_unplayed(scenario),
                     writer->out);
  return ply_branch_write_play(writer, branch, start, NULL, error);
}

static gboolean meet_at(const PlyTimeline *a, const PlyTimeline *b, guint32 tick) {
  g_autoptr(PlyMatch) first = ply_timeline_seek(a, tick);
  g_autoptr(PlyMatch) second = ply_timeline_seek(b, tick);
  return ply_position_equal(first->state, second->state);
}

static gboolean write_fork(const PlyScenario *scenario, const PlyBranch *branch,
                           PlyBranchWriter *writer, GError **error) {
  const PlyTimeline *parent = ply_scenario_branch(scenario, branch->parent)->timeline;
  /* Either line may have been rewound and played again since the fork. */
  guint32 fork = meet_at(parent, branch->timeline, branch->fork) ? branch->fork : 0;
  if (!meet_at(parent, branch->timeline, fork))
    return ply_fail(error, _("a branch starts from another board than the main line; delete it"));
  g_autoptr(PlyMatch) base = ply_timeline_seek(parent, fork);
  g_autoptr(PlyMatch) start = ply_timeline_seek(branch->timeline, base->state->tick);
  g_string_append_c(writer->out, '\n');
  write_text(writer->out, "branch", branch->name ? branch->name : "");
  if (branch->parent > 0)
    g_string_append_printf(writer->out, "parent: %u\n", branch->parent);
  g_string_append_printf(writer->out, "from: %u\n", start->state->tick);
  ply_branch_write_players(writer, branch, start, base);
  return ply_branch_write_play(writer, branch, start, base, error);
}

/* `writer` says what to cut. */
static GString *write_all(const PlyScenario *scenario, PlyBranchWriter writer, GError **error) {
  g_autoptr(GString) out = g_string_new(NULL);
  writer.out = out;
  write_heading(scenario, must_cut(&writer) || has_lost_output(scenario), out);
  if (!write_main_line(scenario, &writer, error))
    return NULL;
  write_checks(scenario, out);
  write_view(scenario, out);
  for (guint i = 1; i < scenario->branches->len; i++)
    if (!write_fork(scenario, ply_scenario_branch(scenario, i), &writer, error))
      return NULL;
  if (writer.changes > PLY_MAX_CHANGES) {
    g_set_error(error, PLY_ERROR, PLY_ERROR_LIMIT,
                _("a file holds %d changes of player or seed at most"), PLY_MAX_CHANGES);
    return NULL;
  }
  return ply_comments_restore(scenario->comments, out->str);
}

static gboolean check_ticks(const PlyScenario *scenario, GError **error) {
  guint64 most = ply_scenario_count_ticks(scenario);
  for (guint i = 0; i < scenario->branches->len; i++)
    most = MAX(most, ply_timeline_last(ply_scenario_branch(scenario, i)->timeline));
  if (most > PLY_MAX_TICKS)
    g_set_error(error, PLY_ERROR, PLY_ERROR_LIMIT,
                _("a file holds %d ticks at most; delete a branch, or save a position alone"),
                PLY_MAX_TICKS);
  return most <= PLY_MAX_TICKS;
}

/* What must be cut for `text` to open, with room for the notice. */
static PlyBranchWriter measure_excess(const GString *text) {
  gsize lines = 0;
  for (const char *at = text->str; (at = memchr(at, '\n', text->str + text->len - at)); at++)
    lines++;
  PlyBranchWriter excess = {0};
  if (text->len > PLY_MAX_FILE_BYTES || lines > PLY_MAX_FILE_LINES) {
    excess.bytes_to_cut = MAX(text->len + NOTICE_BYTES, PLY_MAX_FILE_BYTES) - PLY_MAX_FILE_BYTES;
    excess.lines_to_cut = MAX(lines + 1, PLY_MAX_FILE_LINES) - PLY_MAX_FILE_LINES;
  }
  return excess;
}

char *ply_scenario_write(const PlyScenario *scenario, gboolean *trimmed, GError **error) {
  if (!check_ticks(scenario, error))
    return NULL;
  PlyBranchWriter excess = {0};
  for (int attempt = 0; attempt < 2; attempt++) {
    g_autoptr(GString) text = write_all(scenario, excess, error);
    if (!text)
      return NULL;
    if (trimmed)
      *trimmed = attempt > 0 || has_lost_output(scenario);
    excess = measure_excess(text);
    if (!must_cut(&excess))
      return g_string_free(g_steal_pointer(&text), FALSE);
  }
  g_set_error(error, PLY_ERROR, PLY_ERROR_LIMIT,
              _("a file holds %d MiB and %d lines at most; delete a branch, or save a position "
                "alone"),
              PLY_MAX_FILE_MIB, PLY_MAX_FILE_LINES);
  return NULL;
}
