#include "document/format/position-io.h"

#include "base/text.h"
#include "document/format/branch-io.h"

#define MAX_POINTS 1000000000

const PlyKey ply_position_keys[] = {
    {"rules"},
    {"size"},
    {"players"},
    {"tick"},
    {"points", PLY_KEY_SEATED},
    {"ended", PLY_KEY_SEATED},
    {0},
};

/* Each line is checked as it is read, so that an error is given its own line. */
static gboolean read_setup(PlySetup *setup, PlyFields fields, GError **error) {
  const PlyGame *game = setup->game;
  const PlyField *rules = ply_fields_find(fields, "rules");
  const PlyField *size = ply_fields_find(fields, "size");
  if (rules && !ply_params_parse(&setup->rules, rules->value, error))
    return ply_field_locate(rules, error);
  if (size && !(ply_text_to_size(size->value, &setup->width, &setup->height, error) &&
                ply_setup_validate(setup, error)))
    return ply_field_locate(size, error);
  return ply_field_to_int(ply_fields_find(fields, "players"), game->min_players, game->max_players,
                          &setup->n_players, error);
}

static gboolean has_game_keys(const PlyGame *game, PlyFields fields) {
  for (const PlyKey *key = game->keys; key && key->name; key++)
    if (ply_fields_find(fields, key->name))
      return TRUE;
  return FALSE;
}

/* Reading a position may take one draw, before there is a state to check the draws against. */
static GBytes *first_draw(const PlyGame *game, PlyFields fields) {
  for (const PlyField *field = fields.items; field < fields.items + fields.count; field++) {
    if (g_strcmp0(field->key, game->draws_key) != 0 || !*field->value)
      continue;
    g_auto(GStrv) words = ply_text_words(field->value);
    int first, second;
    if (!words[0] || !ply_text_to_pair(words[0], &first, &second, NULL))
      return NULL;
    PlyDraw draw = {(gint16)first, (gint16)second};
    return g_bytes_new(&draw, sizeof draw);
  }
  return NULL;
}

static PlyState *start_state(const PlySetup *setup, PlyFields fields, guint64 seed,
                             GError **error) {
  PlyState *state = ply_state_start(setup, seed, error);
  const char *const suspects[] = {"size", "players", "rules", "game"};
  const PlyField *field = NULL;
  for (int i = 0; !state && !field; i++)
    field = ply_fields_find(fields, suspects[i]);
  if (field)
    ply_field_locate(field, error);
  return state;
}

static gboolean check_against_picture(const PlyState *state, const PlySetup *setup,
                                      PlyFields fields, GError **error) {
  const PlyField *size = ply_fields_find(fields, "size");
  const PlyField *players = ply_fields_find(fields, "players");
  if (size && (state->width != setup->width || state->height != setup->height))
    return ply_field_fail(size, error, _("the board is %dx%d, not %dx%d; remove this line"),
                          state->width, state->height, setup->width, setup->height);
  if (players && state->n_players != setup->n_players)
    return ply_field_fail(players, error,
                          ngettext("the board has %d player, not %d; remove this line",
                                   "the board has %d players, not %d; remove this line",
                                   state->n_players),
                          state->n_players, setup->n_players);
  return TRUE;
}

gboolean ply_position_check_seats(const PlyState *state, PlyFields fields, GError **error) {
  for (const PlyField *field = fields.items; field < fields.items + fields.count; field++)
    if (field->seat >= state->n_players)
      return ply_field_fail(field, error,
                            ngettext("there is no player %d: this game has %d player",
                                     "there is no player %d: this game has %d players",
                                     state->n_players),
                            field->seat + 1, state->n_players);
  return TRUE;
}

static gboolean parse_outcome(const char *word, PlyStatus *status, GError **error) {
  const char *names[PLY_N_OUTCOMES] = {0};
  for (int outcome = PLY_WON; outcome < PLY_N_OUTCOMES; outcome++) {
    names[outcome - PLY_WON] = ply_outcome_name(outcome);
    if (g_str_equal(word, ply_outcome_name(outcome))) {
      status->outcome = outcome;
      return TRUE;
    }
  }
  return ply_fail_unknown(error, _("there is no outcome “%s”"), word, names);
}

static gboolean parse_cause(const char *word, const PlyGame *game, PlyStatus *status,
                            GError **error) {
  g_autoptr(GPtrArray) names = g_ptr_array_new();
  for (const PlyChoice *cause = game->causes; cause && cause->name; cause++) {
    g_ptr_array_add(names, (gpointer)cause->name);
    if (g_str_equal(word, cause->name)) {
      status->cause = names->len;
      return TRUE;
    }
  }
  g_ptr_array_add(names, NULL);
  return ply_fail_unknown(error, _("this game has no cause “%s”"), word,
                          (const char *const *)names->pdata);
}

/* "lost wall" */
static gboolean read_ending(const PlyField *field, const PlyGame *game, PlyStatus *status,
                            GError **error) {
  g_autofree char *outcome = ply_text_fold(field->value);
  char *cause = strchr(outcome, ' ');
  if (cause)
    *cause++ = '\0';
  status->cause = 0;
  if (parse_outcome(outcome, status, error) && (!cause || parse_cause(cause, game, status, error)))
    return TRUE;
  return ply_field_locate(field, error);
}

static gboolean read_progress(PlyState *state, PlyFields fields, GError **error) {
  int tick = 0;
  if (!ply_field_to_int(ply_fields_find(fields, "tick"), 0, PLY_MAX_TICKS, &tick, error))
    return FALSE;
  state->tick = (guint32)tick;
  for (int seat = 0; seat < state->n_players; seat++) {
    PlyStatus *status = &state->players[seat];
    const PlyField *points = ply_fields_find_seat(fields, "points", seat);
    const PlyField *ended = ply_fields_find_seat(fields, "ended", seat);
    if (!ply_field_to_int(points, 0, MAX_POINTS, &status->score, error) ||
        (ended && !read_ending(ended, state->game, status, error)))
      return FALSE;
  }
  return TRUE;
}

PlyMatch *ply_position_read(const PlyGame *game, PlyFields fields, gboolean *is_standard,
                            GError **error) {
  PlySetup setup = ply_setup_defaults(game);
  gboolean is_drawn = has_game_keys(game, fields);
  if (!read_setup(&setup, fields, error))
    return NULL;
  g_autoptr(GBytes) script = first_draw(game, fields);
  PlyChance chance = {.seed = 1, .script = script};
  const PlyField *seed = ply_fields_find(fields, "seed");
  if (seed && !ply_text_to_seed(seed->value, &chance.seed, error)) {
    ply_field_locate(seed, error);
    return NULL;
  }

  g_autoptr(PlyState) state = is_drawn ? game->read(&setup, fields, &chance, error)
                                       : start_state(&setup, fields, chance.seed, error);
  if (!state || !check_against_picture(state, &setup, fields, error) ||
      !ply_position_check_seats(state, fields, error) || !read_progress(state, fields, error))
    return NULL;
  g_autoptr(GBytes) draws = ply_branch_read_draws(fields, state, error);
  if (!draws)
    return NULL;

  *is_standard = !is_drawn && state->tick == 0 && !ply_fields_find(fields, "points") &&
                 !ply_fields_find(fields, "ended");
  gsize taken = MIN(chance.used * sizeof(PlyDraw), g_bytes_get_size(draws));
  g_autoptr(GBytes) coming = g_bytes_new_from_bytes(draws, taken, g_bytes_get_size(draws) - taken);
  PlyMatch *match = ply_match_new(g_steal_pointer(&state), chance.seed);
  ply_match_set_coming(match, coming);
  return match;
}

void ply_state_write(const PlyState *state, GString *out) {
  if (state->tick > 0)
    g_string_append_printf(out, "tick: %u\n", state->tick);
  state->game->write(state, out);
  for (int seat = 0; seat < state->n_players; seat++)
    if (state->players[seat].score != 0)
      g_string_append_printf(out, "points %d: %d\n", seat + 1, state->players[seat].score);
  for (int seat = 0; seat < state->n_players; seat++) {
    const PlyStatus *status = &state->players[seat];
    if (status->outcome == PLY_RUNNING)
      continue;
    g_string_append_printf(out, "ended %d: %s", seat + 1, ply_outcome_name(status->outcome));
    if (status->cause)
      g_string_append_printf(out, " %s", state->game->causes[status->cause - 1].name);
    g_string_append_c(out, '\n');
  }
}

gboolean ply_position_equal(const PlyState *a, const PlyState *b) {
  g_autoptr(GString) first = g_string_new(NULL);
  g_autoptr(GString) second = g_string_new(NULL);
  ply_state_write(a, first);
  ply_state_write(b, second);
  return g_string_equal(first, second) && ply_params_equal(&a->rules, &b->rules);
}

static gboolean is_standard_start(const PlyMatch *match) {
  PlySetup setup = ply_setup_of(match->state);
  g_autoptr(PlyState) standard = ply_state_start(&setup, match->chance.seed, NULL);
  return standard && ply_position_equal(match->state, standard);
}

void ply_position_write(const PlyMatch *match, gboolean may_be_standard, GString *out) {
  const PlyState *state = match->state;
  g_autofree char *rules = ply_params_format(&state->rules, TRUE);
  if (*rules)
    g_string_append_printf(out, "rules: %s\n", rules);
  if (state->n_players != state->game->default_players)
    g_string_append_printf(out, "players: %d\n", state->n_players);
  if (may_be_standard && is_standard_start(match))
    g_string_append_printf(out, "size: %dx%d\n", state->width, state->height);
  else
    ply_state_write(state, out);
}
