#include "teach/web/recorder.h"

#include "base/text.h"
#include "bots/protocol/output.h"
#include "document/scenario.h"
#include "teach/web/controls.h"
#include "teach/web/frames.h"

#define MEGABYTE 1000000
/* What a phone can be asked to unpack, as a multiple of the largest page. */
#define MOST_UNPACKING 6
/* Each frame of a decision goes through its trace and its tree. This bounds the sum, unless more
 * steps than usual were asked for. */
#define MOST_WORK 20000000
#define LEAST_SAMPLE 3
#define LEAST_GROWTH_TO_FORESEE MEGABYTE
#define MAX_LOG_BYTES 4000

typedef struct {
  const PlyWebReplay *replay;
  GCancellable *cancellable;
  GArray *ticks; /* guint */
  PlyWebFramer framer;
  guint done, total; /* the shares of steps, and one for each tick */
  guint n_steps;     /* drawn so far */
  guint opening_frame;
} ReplayWriter;

gboolean ply_web_check_size(gsize size, GError **error) {
  return size <= (gsize)PLY_WEB_MAX_MB * MEGABYTE ||
         ply_fail_as(error, PLY_ERROR_LIMIT, _("the page would be larger than the limit of %d MB"),
                     PLY_WEB_MAX_MB);
}

static gboolean check_steps(guint64 n_steps, GError **error) {
  return n_steps <= PLY_WEB_MAX_STEPS ||
         ply_fail_as(error, PLY_ERROR_LIMIT,
                     _("the page would hold more than the limit of %'d steps"), PLY_WEB_MAX_STEPS);
}

/* Its size, or the one that stands for what it unpacks to, if that is more. */
static gsize weight_of(const PlyAlbum *album) {
  gsize unpacked = 0;
  for (int i = 0; i < PLY_N_POOLS; i++)
    unpacked += ply_web_pool_unpacked_size(album->pools[i]);
  return MAX(ply_album_size(album), unpacked / MOST_UNPACKING);
}

/* Which steps are kept. */

typedef struct {
  GArray *ends; /* guint: the last step of each layer */
  int level;
  PlyMove option;
} LayerSearch;

static gboolean note_layer(const PlyMoment *moment, gpointer data) {
  LayerSearch *search = data;
  if (moment->step > 0 && (moment->level != search->level || moment->option != search->option))
    g_array_append_vals(search->ends, &(guint){moment->step - 1}, 1);
  search->level = moment->level;
  search->option = moment->option;
  return TRUE;
}

enum { STEP_IS_KEPT = 1 << 0, STEP_ENDS_LAYER = 1 << 1 };

/* Those flags for each step. A third of a sample goes to the first steps, which show how the
 * algorithm goes; a third at most to the ends of layers; and the rest is spread evenly. */
static guint8 *choose_steps(const PlyTrace *trace, guint most) {
  guint n_steps = ply_trace_count_steps(trace);
  guint8 *flags = g_new0(guint8, n_steps + 1);
  g_autoptr(GArray) ends = g_array_new(FALSE, FALSE, sizeof(guint));
  if (most > 0)
    ply_trace_foreach_step(trace, note_layer, &(LayerSearch){ends});
  for (guint i = 0; i < ends->len; i++)
    flags[g_array_index(ends, guint, i)] = STEP_ENDS_LAYER;
  guint n_first = n_steps <= most ? n_steps : most / 3;
  guint n_ends = n_steps <= most ? 0 : MIN(ends->len, most / 3);
  guint n_spread = n_steps <= most ? 0 : most - n_first - n_ends;
  for (guint i = 0; i < n_first; i++)
    flags[i] |= STEP_IS_KEPT;
  for (guint64 i = 0; i < n_ends; i++)
    flags[g_array_index(ends, guint, i * ends->len / n_ends)] |= STEP_IS_KEPT;
  for (guint64 i = 1; i <= n_spread; i++)
    flags[n_first + i * (n_steps - n_first) / (n_spread + 1)] |= STEP_IS_KEPT;
  return flags;
}

static guint share_of_others(const ReplayWriter *writer) {
  const PlyWebReplay *replay = writer->replay;
  guint share = MIN(replay->most_other_steps / MAX(writer->ticks->len - 1, 1), replay->most_steps);
  return share >= LEAST_SAMPLE ? share : 0;
}

static guint share_of_steps(const ReplayWriter *writer, guint32 tick) {
  return tick == writer->replay->tick ? writer->replay->most_steps : share_of_others(writer);
}

/* What the other decisions would keep if they were only a quarter as long as this one. */
static guint64 foresee_steps(const ReplayWriter *writer, guint n_steps) {
  return (guint64)MIN(n_steps / 4, share_of_others(writer)) * (writer->ticks->len - 1);
}

static guint affordable_steps(const PlyTrace *trace) {
  const PlyTree *tree = ply_trace_get_tree(trace);
  return MOST_WORK / (1 + ply_trace_count_steps(trace) / 4 + (tree ? ply_tree_size(tree) : 0));
}

/* One tick. */

static gboolean may_go_on(const ReplayWriter *writer, guint frames_in_tick, GError **error) {
  ply_progress_report(writer->replay->progress, writer->done + frames_in_tick, writer->total);
  return !g_cancellable_set_error_if_cancelled(writer->cancellable, error) &&
         ply_web_check_size(weight_of(writer->framer.album), error);
}

static gboolean add_steps(ReplayWriter *writer, json_object *tick, json_object *frames,
                          GError **error) {
  const PlyWebReplay *replay = writer->replay;
  const PlyTrace *trace = writer->framer.explanation->trace;
  guint32 number = writer->framer.match->state->tick;
  guint n_steps = ply_trace_count_steps(trace), share = share_of_steps(writer, number);
  guint most = share > PLY_WEB_STEPS ? share : MIN(share, affordable_steps(trace));
  writer->n_steps += MIN(most, n_steps);
  if (!check_steps(MAX(writer->n_steps, foresee_steps(writer, n_steps)), error))
    return FALSE;
  g_autofree guint8 *flags = choose_steps(trace, most);
  for (guint step = 0; step < n_steps; step++) {
    gboolean is_opening = number == replay->tick && step == replay->step;
    guint count = ply_json_count(frames);
    if (!(flags[step] & STEP_IS_KEPT) && !is_opening)
      continue;
    if (!may_go_on(writer, (guint)((guint64)share * count / MAX(MIN(most, n_steps), 1)), error))
      return FALSE;
    json_object *frame = ply_web_frame_at(&writer->framer, step);
    if (flags[step] & STEP_ENDS_LAYER)
      ply_json_set_boolean(frame, "endsLayer", TRUE);
    if (is_opening)
      writer->opening_frame = count;
    json_object_array_add(frames, frame);
  }
  guint kept = ply_json_count(frames);
  g_autofree char *sample =
      g_strdup_printf(_("This page holds a sample of the steps: %'u of %'u."), kept, n_steps);
  if (kept > 0 && kept < n_steps)
    ply_json_set_text(tick, "sample", sample);
  return TRUE;
}

static void add_lines(json_object *list, const GPtrArray *lines) {
  for (guint i = 0; lines && i < lines->len; i++)
    ply_json_add_text(list, lines->pdata[i]);
}

static void add_log(json_object *tick, GBytes *output) {
  g_auto(PlyBotOutput) head = ply_bot_output_read(output);
  gsize length = strlen(head.log);
  const char *tail = length > MAX_LOG_BYTES
                         ? g_utf8_find_next_char(head.log + length - MAX_LOG_BYTES, NULL)
                         : head.log;
  g_autofree char *log = g_strconcat(tail != head.log ? "…" : "", tail, NULL);
  if (length > 0)
    ply_json_set_text(tick, "log", g_strchomp(log));
}

/* `refusal` is why the agent would not decide, or NULL. */
static void add_words(const ReplayWriter *writer, json_object *tick, const GError *refusal) {
  const PlyWebReplay *replay = writer->replay;
  const PlyExplanation *explanation = writer->framer.explanation;
  guint32 number = writer->framer.match->state->tick;
  const PlyFailure *failure = ply_timeline_find_failure(replay->timeline, number, PLY_NO_SEAT);
  const PlyPlayer *watched = writer->framer.match->players[replay->seat];
  g_autofree char *agent = ply_player_format_as(watched, _(watched->agent->label));
  g_autofree char *player = g_strdup_printf(_("Player %d"), replay->seat + 1);
  g_autofree char *who = g_strconcat(player, " · ", agent, NULL);
  g_autofree char *cause = refusal ? ply_sentence_of(refusal->message) : NULL;
  ply_json_set_text(tick, "player", who);
  if (failure || cause)
    ply_json_set_text(tick, "failure", failure ? failure->message : cause);
  json_object *notes = ply_json_add_array(tick, "notes");
  for (guint i = 0; replay->bookmarks && i < replay->bookmarks->len; i++)
    if (g_array_index(replay->bookmarks, PlyBookmark, i).tick == number)
      ply_json_add_text(notes, g_array_index(replay->bookmarks, PlyBookmark, i).note);
  if (!explanation)
    return;
  add_lines(notes, ply_trace_get_warnings(explanation->trace));
  add_lines(ply_json_add_array(tick, "code"), ply_trace_get_code(explanation->trace));
  add_log(tick, explanation->decision.turn.output);
}

static void add_prediction(ReplayWriter *writer, json_object *tick) {
  const PlyExplanation *explanation = writer->framer.explanation;
  PlyCorrectAnswer answer = ply_question_answer(&(PlyQuestion){PLY_ASK_MOVE}, explanation);
  g_autofree char *prompt =
      g_strdup_printf(_("Which move will player %d play?"), explanation->seat + 1);
  json_object *quiz = ply_web_quiz_of(&answer, explanation->match->state, explanation->seat);
  ply_json_set_text(quiz, "prompt", prompt);
  json_object_object_add(tick, "quiz", quiz);
  json_object_object_add(tick, "concealed", ply_web_frame_concealed(&writer->framer));
}

static void add_beside(ReplayWriter *writer, json_object *tick) {
  const PlyWebReplay *replay = writer->replay;
  g_autoptr(PlyMatch) match = ply_match_copy(writer->framer.match);
  ply_match_set_player(match, replay->seat, replay->beside);
  g_autoptr(PlyExplanation) other =
      ply_explanation_new(match, replay->seat, NULL, writer->cancellable, NULL);
  if (other)
    json_object_object_add(tick, "beside", ply_web_frame_beside(&writer->framer, other));
}

/* The finished frame is drawn first, since it settles the board's size and the legend's order. */
static gboolean add_frames(ReplayWriter *writer, json_object *tick, GError **error) {
  const PlyWebReplay *replay = writer->replay;
  PlyWebFramer *framer = &writer->framer;
  json_object *frames = ply_json_add_array(tick, "frames");
  ply_web_framer_begin(framer, tick);
  json_object *finished = ply_web_frame_at(framer, PLY_STEP_END);
  gboolean is_whole = !framer->explanation || add_steps(writer, tick, frames, error);
  json_object_array_add(frames, finished);
  if (is_whole && framer->explanation && replay->offers_prediction)
    add_prediction(writer, tick);
  if (is_whole && framer->explanation && replay->beside)
    add_beside(writer, tick);
  ply_web_framer_end(framer);
  return is_whole;
}

static gboolean explain(const ReplayWriter *writer, const PlyMatch *match,
                        PlyExplanation **explanation, GError **error) {
  const PlyWebReplay *replay = writer->replay;
  if (replay->explain)
    return replay->explain(match->state->tick, explanation, replay->data, error);
  PlyTurn turn;
  gboolean is_recorded = ply_timeline_get_turn(replay->timeline, match, replay->seat, &turn);
  if (!ply_state_is_playing(match->state, replay->seat) ||
      (!is_recorded && match->players[replay->seat]->agent->is_external))
    return TRUE;
  *explanation = ply_explanation_new(match, replay->seat, is_recorded ? &turn : NULL,
                                     writer->cancellable, error);
  return *explanation != NULL;
}

static gboolean fill_tick(ReplayWriter *writer, const PlyMatch *match, json_object *tick,
                          GError **error) {
  writer->framer.match = match;
  if (writer->replay->is_concealed) {
    json_object_array_add(ply_json_add_array(tick, "frames"),
                          ply_web_frame_concealed(&writer->framer));
    return TRUE;
  }
  g_autoptr(PlyExplanation) explanation = NULL;
  g_autoptr(GError) refusal = NULL;
  /* An agent that refuses its board is worth showing, unless it was asked for this page. */
  if (!explain(writer, match, &explanation, &refusal) &&
      (refusal->domain != PLY_ERROR || writer->replay->explain))
    return ply_fail_with(error, g_steal_pointer(&refusal));
  writer->framer.match = explanation ? explanation->match : match;
  writer->framer.explanation = explanation;
  add_words(writer, tick, refusal);
  return add_frames(writer, tick, error);
}

static gboolean add_tick(ReplayWriter *writer, guint index, json_object *ticks, GError **error) {
  guint32 number = g_array_index(writer->ticks, guint, index);
  g_autoptr(PlyMatch) match = ply_timeline_seek(writer->replay->timeline, number);
  g_autoptr(json_object) tick = json_object_new_object();
  g_autofree char *name = g_strdup_printf(_("Tick %u"), number);
  g_autofree char *position = ply_state_readout(match->state);
  ply_json_set_text(tick, "name", name);
  ply_json_set_text(tick, "position", position);
  if (!may_go_on(writer, 0, error) || !fill_tick(writer, match, tick, error))
    return FALSE;
  guint record =
      ply_web_pool_add_json(writer->framer.album->pools[PLY_POOL_RECORDS], ply_json_line(tick));
  json_object_array_put_idx(ticks, index, json_object_new_int((int)record));
  writer->done += 1 + share_of_steps(writer, number);
  return TRUE;
}

/* The whole replay. */

/* Gives the index of the opening tick, which is always among them. */
static GArray *list_ticks(const PlyWebReplay *replay, guint *opening) {
  GArray *ticks = replay->is_concealed
                      ? ply_stops_between(replay->tick, replay->tick, 1)
                      : ply_stops_between(replay->first, replay->last, replay->every);
  *opening = 0;
  while (*opening < ticks->len && g_array_index(ticks, guint, *opening) < replay->tick)
    (*opening)++;
  if (*opening == ticks->len || g_array_index(ticks, guint, *opening) != replay->tick)
    g_array_insert_vals(ticks, *opening, &(guint){replay->tick}, 1);
  return ticks;
}

/* Refuses as soon as the ticks so far, at the rate at which they have added to the page since its
 * opening tick, make twice the limit. Later ticks are often cheaper, so less is no reason. */
static gboolean foresee_size(const ReplayWriter *writer, gsize opening_weight, guint done,
                             GError **error) {
  guint64 total = writer->ticks->len;
  gsize growth = weight_of(writer->framer.album) - opening_weight;
  return growth < LEAST_GROWTH_TO_FORESEE || ply_web_check_size(growth * total / done / 2, error);
}

static gboolean add_ticks(ReplayWriter *writer, guint opening, json_object *ticks, GError **error) {
  if (!add_tick(writer, opening, ticks, error))
    return FALSE;
  gsize weight = weight_of(writer->framer.album);
  for (guint i = 0; i < writer->ticks->len; i++)
    if (i != opening &&
        (!add_tick(writer, i, ticks, error) || !foresee_size(writer, weight, i + 1, error)))
      return FALSE;
  return may_go_on(writer, 0, error);
}

gboolean ply_web_record(const PlyWebReplay *replay, PlyAlbum *album, guint *record,
                        GCancellable *cancellable, GError **error) {
  guint opening;
  g_autoptr(GArray) ticks = list_ticks(replay, &opening);
  if (ticks->len - 1 > PLY_WEB_MAX_TICKS)
    return ply_fail_as(error, PLY_ERROR_LIMIT, _("a page holds %d ticks at most, and this has %u"),
                       PLY_WEB_MAX_TICKS, ticks->len - 1);
  ReplayWriter writer = {replay, cancellable, ticks, {replay, album}, .opening_frame = G_MAXUINT};
  for (guint i = 0; i < ticks->len; i++)
    writer.total += 1 + share_of_steps(&writer, g_array_index(ticks, guint, i));
  g_autoptr(json_object) json = json_object_new_object();
  if (!add_ticks(&writer, opening, ply_json_add_array(json, "ticks"), error))
    return FALSE;
  ply_json_set_number(json, "tick", opening);
  if (writer.opening_frame != G_MAXUINT)
    ply_json_set_number(json, "frame", writer.opening_frame);
  ply_json_set_boolean(json, "offersPrediction", replay->offers_prediction);
  ply_json_set_boolean(json, "isPredicting", replay->is_predicting);
  *record = ply_web_pool_add_json(album->pools[PLY_POOL_RECORDS], ply_json_line(json));
  return TRUE;
}
