#include "session/findings.h"

#include "session/session-private.h"

void ply_findings_clear(PlyFindings *findings) {
  g_clear_pointer(&findings->blame, ply_blame_free);
  g_clear_pointer(&findings->review, ply_review_free);
}

static void free_findings(gpointer findings, GObject *session) {
  ply_findings_clear(findings);
  g_free(findings);
}

PlyFindings *ply_findings_of(PlySession *session) {
  if (session->findings == NULL) {
    session->findings = g_new0(PlyFindings, 1);
    g_object_weak_ref(G_OBJECT(session), free_findings, session->findings);
  }
  return session->findings;
}

/* The board may be an instant behind the session. */
static const PlyState *shown_state(PlySession *session) {
  const PlyExplanation *explanation = ply_session_get_explanation(session);
  return (explanation != NULL ? explanation->match : ply_session_get_match(session))->state;
}

gboolean ply_findings_is_at_verdict(PlySession *session) {
  const PlyBlame *blame = ply_findings_of(session)->blame;
  return blame != NULL && blame->seat == ply_session_get_seat(session) &&
         blame->match->state->tick == shown_state(session)->tick &&
         blame->match->state->game == shown_state(session)->game;
}

static const PlyReview *get_review(PlySession *session) {
  const PlyReview *review = ply_findings_of(session)->review;
  return review != NULL && review->seat == ply_session_get_seat(session) ? review : NULL;
}

gboolean ply_findings_get_ruling(PlySession *session, PlyMove move, PlyRuling *ruling) {
  const PlyBlame *blame = ply_findings_of(session)->blame;
  const PlyReview *review = get_review(session);
  const PlyTickReview *reviewed = review ? ply_review_at(review, shown_state(session)->tick) : NULL;
  /* Foresight is another standard than these labels stand for. */
  gboolean has_verdict = ply_findings_is_at_verdict(session) && blame->played != PLY_NO_MOVE &&
                         !blame->needs_foresight;
  if (reviewed != NULL)
    *ruling = reviewed->rulings[move];
  if (has_verdict && (reviewed == NULL || !ruling->is_proven))
    *ruling = blame->judgement.rulings[move];
  return reviewed != NULL || has_verdict;
}

GArray *ply_findings_list_mistakes(PlySession *session) {
  const PlyBlame *blame = ply_findings_of(session)->blame;
  const PlyReview *review = get_review(session);
  GArray *marks = g_array_new(FALSE, FALSE, sizeof(PlyMistakeMark));
  for (guint i = 0; review != NULL && i < review->mistakes->len; i++) {
    guint32 tick = g_array_index(review->mistakes, guint32, i);
    PlyMistakeMark mark = {tick, ply_reviewed_is_proven_mistake(ply_review_at(review, tick))};
    g_array_append_val(marks, mark);
  }
  if (blame == NULL || blame->result != PLY_BLAME_MISTAKE ||
      blame->seat != ply_session_get_seat(session))
    return marks;
  PlyMistakeMark mark = {blame->match->state->tick, blame->is_exact};
  guint place = 0;
  while (place < marks->len && g_array_index(marks, PlyMistakeMark, place).tick < mark.tick)
    place++;
  if (place < marks->len && g_array_index(marks, PlyMistakeMark, place).tick == mark.tick)
    g_array_index(marks, PlyMistakeMark, place).is_proven |= mark.is_proven;
  else
    g_array_insert_val(marks, place, mark);
  return marks;
}
