#include "bots/protocol/request.h"

#include "base/text.h"
#include "model/catalog.h"

/* A request's seed is the top of the number that a built-in agent would draw first. It fits any
 * language's integers, and tells nothing of the apples to come. */
#define SEED_SHIFT 33

GStrv ply_bot_protocols(const PlyGame *game) {
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();
  g_strv_builder_add(names, PLY_BOT_JSON);
  for (const PlyProtocol *const *protocol = game->wire->protocols; protocol && *protocol;
       protocol++)
    g_strv_builder_add(names, (*protocol)->name);
  return g_strv_builder_end(names);
}

gboolean ply_protocol_find(const PlyGame *game, const char *name, const PlyProtocol **protocol,
                           GError **error) {
  *protocol = NULL;
  if (!name || g_ascii_strcasecmp(name, PLY_BOT_JSON) == 0)
    return TRUE;
  for (const PlyProtocol *const *known = game->wire->protocols; known && *known; known++)
    if (g_ascii_strcasecmp(name, (*known)->name) == 0)
      *protocol = *known;
  g_auto(GStrv) names = ply_bot_protocols(game);
  return *protocol || ply_fail_unknown(error, _("this game has no protocol “%s”"), name,
                                       (const char *const *)names);
}

const PlyProtocol *ply_protocol_find_web(const PlyGame *game) {
  for (const PlyProtocol *const *known = game->wire->protocols; known && *known; known++)
    if ((*known)->web)
      return *known;
  return NULL;
}

/* Writing. */

static void write_players(const PlyState *state, GString *json) {
  g_string_append(json, ",\"players\":[");
  for (int seat = 0; seat < state->n_players; seat++) {
    g_string_append(json,
                    ply_state_is_playing(state, seat) ? "{\"alive\":true" : "{\"alive\":false");
    ply_wire_write_int(json, ",\"score\":", state->players[seat].score);
    if (state->game->wire->write_player)
      state->game->wire->write_player(state, seat, json);
    g_string_append(json, seat + 1 < state->n_players ? "}," : "}]");
  }
}

static void write_rules(const PlyParams *rules, GString *json) {
  g_string_append(json, ",\"rules\":{");
  for (int i = 0, count = ply_params_count(rules); i < count; i++) {
    ply_wire_write_word(json, i > 0 ? "," : "", rules->specs[i].name);
    if (rules->specs[i].kind == PLY_PARAM_INT) {
      ply_wire_write_int(json, ":", rules->values[i].number);
      continue;
    }
    g_autofree char *value = ply_params_format_value(rules, i);
    if (rules->specs[i].kind == PLY_PARAM_REAL)
      g_string_append_printf(json, ":%s", value);
    else
      ply_wire_write_word(json, ":", value);
  }
  g_string_append_c(json, '}');
}

static void write_options(const PlyDecision *decision, gboolean only_safe, GString *json) {
  const char *separator = "";
  g_string_append(json, only_safe ? ",\"safe\":[" : ",\"options\":[");
  for (int i = 0; i < decision->n_options; i++) {
    if (only_safe && decision->options[i].fatal)
      continue;
    ply_wire_write_word(json, separator, ply_move_name(decision->options[i].move));
    separator = ",";
  }
  g_string_append_c(json, ']');
}

void ply_request_write(const PlyRequest *request, const PlyDecision *decision,
                       const PlyRequestTerms *terms, GString *json) {
  const PlyState *state = request->state;
  PlyRng rng = request->rng;
  ply_wire_write_int(json, "{\"id\":", (int)(terms->id & G_MAXINT));
  ply_wire_write_word(json, ",\"game\":", state->game->name);
  ply_wire_write_int(json, ",\"tick\":", (int)state->tick);
  ply_wire_write_int(json, ",\"you\":", request->seat + 1);
  ply_wire_write_int(json, ",\"seed\":", (int)(ply_rng_next(&rng) >> SEED_SHIFT));
  ply_wire_write_int(json, ",\"width\":", state->width);
  ply_wire_write_int(json, ",\"height\":", state->height);
  state->game->wire->write(state, json);
  write_players(state, json);
  write_rules(&state->rules, json);
  write_options(decision, FALSE, json);
  write_options(decision, TRUE, json);
  if (terms->declaration)
    ply_declaration_write(terms->declaration, terms->params, g_string_append(json, ",\"params\":"));
  if (terms->timeout_ms > 0)
    ply_wire_write_int(json, ",\"timeout\":", terms->timeout_ms);
  else
    g_string_append(json, ",\"timeout\":null");
  g_string_append(json, terms->wants_drawings ? ",\"draw\":true}\n" : ",\"draw\":false}\n");
}

void ply_request_write_end(const PlyState *state, int seat, PlyOutcome outcome, GString *json) {
  ply_wire_write_word(json, "{\"end\":true,\"outcome\":", ply_outcome_name(outcome));
  ply_wire_write_word(json, ",\"game\":", state->game->name);
  ply_wire_write_int(json, ",\"tick\":", (int)state->tick);
  ply_wire_write_int(json, ",\"you\":", seat + 1);
  ply_wire_write_int(json, ",\"score\":", state->players[seat].score);
  g_string_append(json, "}\n");
}

/* Reading. */

/* The generator's state from which ply_rng_next() gives `bits`: each of its steps, undone. */
static guint64 undo_draw(guint64 bits) {
  bits = (bits ^ bits >> 31 ^ bits >> 62) * 0x319642B2D24D8EC3U;
  bits = (bits ^ bits >> 27 ^ bits >> 54) * 0x96DE1B173F119089U;
  return (bits ^ bits >> 30 ^ bits >> 60) - 0x9E3779B97F4A7C15U;
}

/* Undoes ply_rng_stream(), so that a served agent breaks a tie as it would have in the seat. */
static guint64 find_match_seed(int seed, guint32 tick, int seat) {
  guint64 stream = undo_draw((guint64)seed << SEED_SHIFT);
  return undo_draw(undo_draw(stream) ^ ((guint64)tick << 8 | (guint64)ply_stream_of_seat(seat)));
}

/* Leaves `number` as it is when the member is missing. */
static gboolean read_int(json_object *object, const char *name, int min, int max, int *number,
                         GError **error) {
  json_object *value = ply_json_member(object, name);
  return !value || ply_json_to_int(value, min, max, number) ||
         ply_fail(error, _("“%s” must be a whole number from %d to %d."), name, min, max);
}

static gboolean read_rules(json_object *object, PlyParams *rules, GError **error) {
  if (!json_object_is_type(object, json_type_object))
    return !object || ply_fail(error, _("“%s” must be an object, in braces."), "rules");
  struct json_object_iter rule;
  json_object_object_foreachC(object, rule) {
    const char *word = ply_json_text(rule.val);
    if (!ply_params_set(rules, rule.key, word ? word : ply_json_line(rule.val), error))
      return FALSE;
  }
  return TRUE;
}

static gboolean read_setup(json_object *root, PlySetup *setup, GError **error) {
  const char *name = ply_json_text(ply_json_member(root, "game"));
  const PlyGame *game = ply_catalog_find_game(name ? name : "", error);
  if (!game)
    return FALSE;
  *setup = ply_setup_defaults(game);
  return read_int(root, "width", game->min_side, game->max_side, &setup->width, error) &&
         read_int(root, "height", game->min_side, game->max_side, &setup->height, error) &&
         read_rules(ply_json_member(root, "rules"), &setup->rules, error);
}

/* Through the game's own reader of scenarios, which refuses any position that cannot be. */
static PlyState *read_state(json_object *root, GError **error) {
  PlySetup setup;
  g_autoptr(GString) lines = g_string_new(NULL);
  if (!read_setup(root, &setup, error) || !setup.game->wire->read(root, lines, error))
    return NULL;
  g_autoptr(PlyFieldList) sheet = ply_field_list_parse(lines->str, _("position"), error);
  if (!sheet)
    return NULL;
  PlyFields fields = {(const PlyField *)sheet->fields->data, sheet->fields->len};
  return setup.game->read(&setup, fields, &(PlyChance){0}, error);
}

static gboolean read_players(json_object *players, PlyState *state, GError **error) {
  for (int seat = 0; seat < state->n_players; seat++) {
    json_object *player = ply_json_item(players, (gsize)seat);
    json_object *alive = ply_json_member(player, "alive");
    if (!read_int(player, "score", 0, PLY_MAX_TICKS, &state->players[seat].score, error))
      return FALSE;
    if (alive && !ply_json_is_true(alive))
      state->players[seat].outcome = PLY_LOST;
  }
  return TRUE;
}

gboolean ply_bot_request_read(const char *line, gsize length, PlyBotRequest *question,
                              GError **error) {
  g_autoptr(json_object) root = ply_json_parse(line, length, error);
  g_autoptr(PlyState) state = root ? read_state(root, error) : NULL;
  int tick = 0, you = 1, seed = 0;
  if (!state || !read_players(ply_json_member(root, "players"), state, error) ||
      !read_int(root, "tick", 0, PLY_MAX_TICKS, &tick, error) ||
      !read_int(root, "you", 1, state->n_players, &you, error) ||
      !read_int(root, "seed", 0, G_MAXINT, &seed, error))
    return FALSE;
  if (!ply_state_is_playing(state, you - 1))
    return ply_fail(error, _("Player %d has no move to make: its game is over."), you);
  state->tick = (guint32)tick;
  *question = (PlyBotRequest){.state = g_steal_pointer(&state),
                              .seat = you - 1,
                              .seed = find_match_seed(seed, (guint32)tick, you - 1),
                              .wants_drawings = ply_json_is_true(ply_json_member(root, "draw"))};
  return TRUE;
}

void ply_bot_request_clear(PlyBotRequest *question) {
  g_clear_pointer(&question->state, g_free);
}
