/* Whether leaving the document would lose anything. Besides the revision that was opened or saved,
 * some are safe: those that differ from it only by what can be had again. */
#include "document/format/scenario-io.h"
#include "session/session-private.h"

/* What a document says besides its play, as a text to compare. Empty if it says nothing. */
static char *list_remarks(const PlyScenario *scenario) {
  GString *text = g_string_new(scenario->title);
  for (guint i = 0; i < scenario->notes->len; i++)
    g_string_append_printf(text, "\nnote %s", (char *)scenario->notes->pdata[i]);
  for (guint i = 0; i < scenario->expectations->len; i++) {
    const PlyExpectation *expectation = &g_array_index(scenario->expectations, PlyExpectation, i);
    g_autofree char *line = ply_expectation_format(expectation);
    g_string_append_printf(text, "\nexpect %d %s", expectation->seat, line);
  }
  if (scenario->weight != 1 || scenario->is_hidden)
    g_string_append_printf(text, "\nweight %.15g %d", scenario->weight, scenario->is_hidden);
  for (guint i = 0; i < scenario->breakpoints->len; i++) {
    const PlyBreakpoint *breakpoint = &g_array_index(scenario->breakpoints, PlyBreakpoint, i);
    g_string_append_printf(text, "\nbreak %d %s", breakpoint->enabled, breakpoint->condition);
  }
  const GArray *bookmarks = ply_scenario_branch(scenario, 0)->bookmarks;
  for (guint i = 0; i < bookmarks->len; i++)
    g_string_append_printf(text, "\nbookmark %s", g_array_index(bookmarks, PlyBookmark, i).note);
  return g_string_free(text, FALSE);
}

void ply_session_set_saved_revision(PlySession *self, guint revision) {
  self->saved_revision = revision;
  g_clear_slist(&self->safe_revisions, NULL);
  g_free(self->saved_remarks);
  self->saved_remarks = revision == self->revision ? list_remarks(self->scenario) : NULL;
}

void ply_session_mark_safe(PlySession *self) {
  self->safe_revisions = g_slist_prepend(self->safe_revisions, GUINT_TO_POINTER(self->revision));
}

gboolean ply_session_is_modified(PlySession *self) {
  return self->revision != self->saved_revision &&
         g_slist_find(self->safe_revisions, GUINT_TO_POINTER(self->revision)) == NULL;
}

static char *write_position(const PlyMatch *match) {
  g_autoptr(PlyScenario) position = ply_scenario_new(match);
  return ply_scenario_write(position, NULL, NULL);
}

/* Whoever has a bot's seat in `saved`, it holds as much of that bot as any file can. */
static gboolean holds_position(const PlyMatch *saved, const PlyMatch *match) {
  g_autoptr(PlyMatch) seated = ply_match_copy(match);
  for (int seat = 0; seat < MIN(match->state->n_players, saved->state->n_players); seat++)
    if (match->players[seat]->agent->is_external)
      ply_match_set_player(seated, seat, saved->players[seat]);
  g_autofree char *ours = write_position(seated);
  g_autofree char *theirs = write_position(saved);
  return ours != NULL && g_strcmp0(ours, theirs) == 0;
}

static gboolean has_new_remarks(PlySession *self) {
  g_autofree char *remarks = list_remarks(self->scenario);
  return *remarks != '\0' && g_strcmp0(remarks, self->saved_remarks) != 0;
}

void ply_session_mark_position_saved(PlySession *self, const PlyMatch *match) {
  if (!ply_scenario_is_unplayed(self->scenario) || has_new_remarks(self) ||
      match->state->game != ply_session_get_game(self) ||
      !holds_position(match, ply_timeline_end(ply_session_timeline(self))))
    return;
  ply_session_mark_safe(self);
  ply_session_emit(self, PLY_CHANGED_FILE);
}
