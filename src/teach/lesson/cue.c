/* Reads cues. */
#include "teach/lesson/cue.h"

#include "base/text.h"

static const PlyKey keys[PLY_N_CUE_KINDS] = {
    [PLY_CUE_PLAYER] = {"player", PLY_KEY_SEATED | PLY_KEY_REPEATS},
    [PLY_CUE_SEAT] = {"seat", PLY_KEY_REPEATS},
    [PLY_CUE_TICK] = {"tick", PLY_KEY_REPEATS},
    [PLY_CUE_PLAY] = {"play", PLY_KEY_SEATED | PLY_KEY_REPEATS},
    [PLY_CUE_STEP] = {"step"},
    [PLY_CUE_NODE] = {"node"},
    [PLY_CUE_LAYERS] = {"layers"},
    [PLY_CUE_GIVEN] = {"given"},
    [PLY_CUE_BOARD] = {"board"},
    [PLY_CUE_PANELS] = {"panels"},
    [PLY_CUE_BESIDE] = {"beside"},
    [PLY_CUE_EXPECT] = {"expect", PLY_KEY_SEATED | PLY_KEY_REPEATS},
    [PLY_CUE_HOLDS] = {"holds", PLY_KEY_REPEATS},
    [PLY_CUE_WON] = {"won", PLY_KEY_REPEATS},
    [PLY_CUE_MISSED] = {"missed", PLY_KEY_REPEATS},
};

static void clear_cue(gpointer data) {
  PlyCue *cue = data;
  g_free(cue->text);
  g_free(cue->hint);
  g_clear_pointer(&cue->player, ply_player_unref);
  g_clear_pointer(&cue->condition, ply_condition_free);
  g_clear_pointer(&cue->moves, g_byte_array_unref);
  g_strfreev(cue->words);
}

GArray *ply_cues_new(void) {
  return ply_array_new(sizeof(PlyCue), clear_cue);
}

PlyCueContext ply_cue_context_of(const PlyScenario *scenario) {
  const PlyMatch *end = ply_timeline_end(ply_scenario_branch(scenario, scenario->branch)->timeline);
  PlyCueContext context = {end->state->game, end->state->n_players,
                           ply_scenario_default_seat(scenario)};
  for (int seat = 0; seat < context.n_players; seat++)
    context.agents[seat] = end->players[seat]->agent;
  return context;
}

static gboolean parse_player(PlyCue *cue, const char *value, const PlyGame *game, GError **error) {
  cue->player = ply_player_parse(game, value, error);
  if (cue->player != NULL && cue->player->agent->is_external)
    return ply_fail(error, _("a lesson cannot seat a bot; name a built-in agent"));
  return cue->player != NULL;
}

static gboolean parse_tick(PlyCue *cue, const char *value, GError **error) {
  cue->is_relative = *value == '+';
  cue->number = PLY_TICK_END;
  return g_str_equal(value, "end") ||
         ply_text_to_int(value + cue->is_relative, 0, PLY_MAX_TICKS, &cue->number, error);
}

static gboolean parse_moves(PlyCue *cue, const char *value, const PlyGame *game, GError **error) {
  cue->moves = g_byte_array_new();
  return ply_moves_parse(value, game->moves, PLY_CUE_MAX_TICKS, cue->moves, error);
}

static gboolean parse_condition(PlyCue *cue, const char *value, const PlyCueContext *context,
                                GError **error) {
  cue->condition = ply_condition_parse(value, context->game, context->agents[context->seat], error);
  return cue->condition != NULL;
}

static GStrv split_list(const char *value) {
  return g_str_equal(value, "none") ? g_new0(char *, 1)
                                    : g_regex_split_simple("[ ,]+", value, 0, 0);
}

static gboolean parse_panels(PlyCue *cue, const char *value, GError **error) {
  static const char *const names[] = {"player", "decision", "algorithm", "tree",
                                      "time",   "curve",    NULL};
  G_STATIC_ASSERT(PLY_SHOW_CURVE == 1 << (G_N_ELEMENTS(names) - 2)); /* a name for each bit */
  g_auto(GStrv) words = split_list(value);
  for (char **word = words; *word != NULL; word++) {
    if (!g_strv_contains(names, *word))
      return ply_fail_unknown(error, _("there is no panel “%s”"), *word, names);
    for (int i = 0; names[i] != NULL; i++)
      cue->number |= g_str_equal(names[i], *word) << i;
  }
  return TRUE;
}

static gboolean parse_rate(PlyCue *cue, const char *value, GError **error) {
  g_auto(GStrv) parts = g_regex_split_simple(
      "^([0-9.]+) ?%? ?(?:±|\\+/?-) ?([0-9.]+) ?%? in ([0-9]+) games?$", value, 0, 0);
  if (g_strv_length(parts) < 4 || !ply_text_to_number(parts[1], &cue->percent) ||
      !ply_text_to_number(parts[2], &cue->margin))
    return ply_fail(error, _("write a rate like this: %s"), "88% ± 2 in 500 games");
  return ply_text_to_int(parts[3], 1, PLY_CUE_MAX_GAMES, &cue->number, error);
}

static gboolean parse_value(PlyCue *cue, const char *value, PlyCueContext *context,
                            GError **error) {
  switch (cue->kind) {
  case PLY_CUE_PLAYER:
  case PLY_CUE_BESIDE:
    return parse_player(cue, value, context->game, error);
  case PLY_CUE_SEAT:
    return ply_text_to_int(value, 1, context->n_players, &cue->number, error);
  case PLY_CUE_TICK:
    return parse_tick(cue, value, error);
  case PLY_CUE_PLAY:
    return parse_moves(cue, value, context->game, error);
  case PLY_CUE_NODE:
    return g_str_equal(value, "all") || parse_moves(cue, value, context->game, error);
  case PLY_CUE_STEP:
    return ply_text_to_int(value, 1, G_MAXINT, &cue->number, NULL) ||
           parse_condition(cue, value, context, error);
  case PLY_CUE_LAYERS:
  case PLY_CUE_GIVEN:
    cue->words = split_list(value);
    return TRUE;
  case PLY_CUE_BOARD:
    return g_str_equal(value, "none") ||
           ply_fail(error,
                    _("only “board: none” can stand here; draw a board in a ```scenario block"));
  case PLY_CUE_PANELS:
    return parse_panels(cue, value, error);
  case PLY_CUE_EXPECT:
    return ply_expectation_parse(&cue->expectation, context->game, value, error);
  case PLY_CUE_HOLDS:
    return parse_condition(cue, value, context, error);
  default:
    return parse_rate(cue, value, error);
  }
}

static char *hint_of(const PlyField *field) {
  if (field->comments == NULL)
    return NULL;
  g_auto(GStrv) lines = g_regex_split_simple("\\s*^//\\s*", field->comments, G_REGEX_MULTILINE, 0);
  g_autofree char *joined = g_strjoinv(" ", lines);
  return ply_text_trim(joined);
}

static gboolean parse_cue(PlyCue *cue, const PlyField *field, PlyCueContext *context,
                          GError **error) {
  g_autofree char *value = ply_text_fold(field->value);
  while (!g_str_equal(keys[cue->kind].name, field->key))
    cue->kind++;
  cue->line = field->line;
  cue->seat = field->seat;
  cue->hint = hint_of(field);
  cue->text = g_strdup_printf("%s: %s", field->key, field->value);
  if (cue->seat >= context->n_players)
    return ply_fail(error, _("players are numbered from 1 to %d"), context->n_players);
  if (!parse_value(cue, value, context, error))
    return FALSE;
  if (cue->kind == PLY_CUE_SEAT)
    context->seat = cue->number - 1;
  if (cue->kind == PLY_CUE_PLAYER)
    context->agents[cue->seat != PLY_NO_SEAT ? cue->seat : context->seat] = cue->player->agent;
  return TRUE;
}

gboolean ply_cues_parse(GArray *cues, PlyFields fields, PlyCueSet set, PlyCueContext *context,
                        GError **error) {
  PlyKey allowed[PLY_N_CUE_KINDS + 1] = {0};
  for (int kind = 0, count = 0; kind < PLY_N_CUE_KINDS; kind++)
    if (kind < PLY_CUE_STEP || set == (kind < PLY_CUE_EXPECT ? PLY_CUES_DISPLAY : PLY_CUES_CLAIM))
      allowed[count++] = keys[kind];
  if (!ply_fields_validate(fields, (const PlyKey *const[]){allowed, NULL}, error))
    return FALSE;
  for (guint i = 0; i < fields.count; i++) {
    g_array_set_size(cues, cues->len + 1);
    if (!parse_cue(&g_array_index(cues, PlyCue, cues->len - 1), &fields.items[i], context, error))
      return ply_field_locate(&fields.items[i], error);
  }
  return TRUE;
}
