#include "model/game.h"

#include "base/text.h"

PlySetup ply_setup_defaults(const PlyGame *game) {
  return (PlySetup){game, game->default_width, game->default_height, game->default_players,
                    ply_params_defaults(game->rules)};
}

PlySetup ply_setup_of(const PlyState *state) {
  return (PlySetup){state->game, state->width, state->height, state->n_players, state->rules};
}

gboolean ply_setup_validate(const PlySetup *setup, GError **error) {
  const PlyGame *game = setup->game;
  if (MIN(setup->width, setup->height) < game->min_side ||
      MAX(setup->width, setup->height) > game->max_side)
    return ply_fail(error, _("%s cannot be played on %dx%d; each side must be from %d to %d"),
                    _(game->label), setup->width, setup->height, game->min_side, game->max_side);
  if (setup->n_players >= game->min_players && setup->n_players <= game->max_players)
    return TRUE;
  if (game->min_players == game->max_players)
    return ply_fail(
        error, ngettext("%s has %d player, not %d", "%s has %d players, not %d", game->min_players),
        _(game->label), game->min_players, setup->n_players);
  return ply_fail(error, _("%s has %d to %d players, not %d"), _(game->label), game->min_players,
                  game->max_players, setup->n_players);
}

static gboolean parse_draw(const PlyState *state, const char *text, PlyDraw *draw, GError **error) {
  int first = 0;
  int second = 0;
  if (!ply_text_to_pair(text, &first, &second, error))
    return FALSE;
  if (ABS(first) > G_MAXINT16 || ABS(second) > G_MAXINT16)
    return ply_fail(error, _("%d,%d is far outside the board"), first, second);
  *draw = (PlyDraw){first, second};
  return state->game->check_draw(state, *draw, error);
}

gboolean ply_draws_check_order(const PlyGame *game, const PlyDraw *draws, gsize count,
                               GError **error) {
  for (gsize i = 1; game->draw_syntax != NULL && i < count; i++)
    if (draws[i].first <= draws[i - 1].first)
      return ply_fail(error, _("tick %d comes after tick %d; give each tick once, in order"),
                      draws[i].first, draws[i - 1].first);
  return TRUE;
}

static GBytes *parse_own_draws(const PlyState *state, const char *text, GError **error) {
  g_autoptr(GArray) draws = g_array_new(FALSE, FALSE, sizeof(PlyDraw));
  g_auto(GStrv) entries = g_strsplit(text, ";", -1);
  for (char **entry = entries; *entry != NULL; entry++) {
    PlyDraw draw;
    if (*g_strstrip(*entry) == '\0')
      continue;
    if (!state->game->draw_syntax->parse(*entry, &draw, error) ||
        !state->game->check_draw(state, draw, error))
      return NULL;
    g_array_append_val(draws, draw);
  }
  if (!ply_draws_check_order(state->game, (PlyDraw *)draws->data, draws->len, error))
    return NULL;
  return g_bytes_new(draws->data, draws->len * sizeof(PlyDraw));
}

/* Word by word, since a recording may hold millions. */
GBytes *ply_draws_parse(const PlyState *state, const char *text, GError **error) {
  if (state->game->draw_syntax != NULL)
    return parse_own_draws(state, text, error);
  g_autoptr(GByteArray) draws = g_byte_array_new();
  g_autofree char *folded = ply_text_fold(text);
  for (char *word = folded; *word != '\0';) {
    char *end = word + 1;
    while (*end != '\0' && (*end != ' ' || end[-1] == ',' || end[1] == ','))
      end++;
    char *next = end + (*end != '\0');
    *end = '\0';
    PlyDraw draw;
    if (!parse_draw(state, word, &draw, error))
      return NULL;
    g_byte_array_append(draws, (const guint8 *)&draw, sizeof draw);
    word = next;
  }
  return g_byte_array_free_to_bytes(g_steal_pointer(&draws));
}

gpointer ply_state_alloc(const PlySetup *setup, gsize size) {
  PlyState *state = g_malloc0(size);
  state->game = setup->game;
  state->size = size;
  state->width = setup->width;
  state->height = setup->height;
  state->n_players = setup->n_players;
  state->rules = setup->rules;
  for (int seat = 0; seat < PLY_MAX_PLAYERS; seat++)
    state->players[seat].last_move = PLY_NO_MOVE;
  return state;
}

PlyState *ply_state_start(const PlySetup *setup, guint64 seed, GError **error) {
  PlyRng rng = ply_rng_stream(seed, 0, PLY_STREAM_START);
  return ply_setup_validate(setup, error) ? setup->game->start(setup, &rng, error) : NULL;
}

PlyState *ply_state_copy(const PlyState *state) {
  return g_memdup2(state, state->size);
}

void ply_state_advance(PlyState *state, const PlyMove moves[PLY_MAX_PLAYERS], PlyChance *chance) {
  PlyMove played[PLY_MAX_PLAYERS];
  ply_moves_clear(played);
  for (int seat = 0; seat < state->n_players; seat++)
    played[seat] = ply_state_note_move(
        state, seat, ply_state_is_playing(state, seat) ? moves[seat] : PLY_NO_MOVE);
  ply_state_play_noted(state, played, chance);
}

gboolean ply_state_is_over(const PlyState *state) {
  for (int seat = 0; seat < state->n_players; seat++)
    if (ply_state_is_playing(state, seat))
      return FALSE;
  return TRUE;
}

PlyMoveSet ply_state_safe_moves(const PlyState *state, int seat) {
  PlyMove options[PLY_N_MOVES];
  PlyMoveSet safe = 0;
  for (int i = state->game->options(state, seat, options) - 1; i >= 0; i--)
    if (!state->game->is_fatal(state, seat, options[i]))
      safe |= PLY_MOVE_BIT(options[i]);
  return safe;
}

PlyScene *ply_state_describe(const PlyState *state, int seat) {
  PlyScene *scene = ply_scene_new((float)state->width, (float)state->height, state->game->is_grid);
  state->game->describe(state, seat, scene);
  return scene;
}

const char *ply_outcome_headline(PlyOutcome outcome) {
  static const char *const headlines[PLY_N_OUTCOMES] = {N_("Playing"), N_("Won"), N_("Lost"),
                                                        N_("Drawn"), N_("Stalled")};
  return _(headlines[outcome]);
}

const char *ply_outcome_name(PlyOutcome outcome) {
  return (const char *const[]){"running", "won", "lost", "drawn", "stalled"}[outcome];
}

char *ply_state_fate(const PlyState *state, int seat) {
  static const char *const sentences[PLY_N_OUTCOMES][2] = {
      [PLY_WON] = {N_("Player %d won."), N_("Player %d won: %s.")},
      [PLY_LOST] = {N_("Player %d lost."), N_("Player %d lost: %s.")},
      [PLY_DRAWN] = {N_("Player %d drew."), N_("Player %d drew: %s.")},
      [PLY_STALLED] = {N_("Player %d stalled."), N_("Player %d stalled: %s.")},
  };
  const PlyStatus *status = &state->players[seat];
  if (status->outcome == PLY_RUNNING)
    return NULL;
  if (status->cause == 0)
    return g_strdup_printf(_(sentences[status->outcome][0]), seat + 1);
  return g_strdup_printf(_(sentences[status->outcome][1]), seat + 1,
                         _(state->game->causes[status->cause - 1].label));
}

char *ply_state_readout(const PlyState *state) {
  GString *text = g_string_new(NULL);
  g_string_printf(text, _("%s, %d by %d, tick %u."), _(state->game->label), state->width,
                  state->height, state->tick);
  for (int seat = 0; seat < state->n_players; seat++) {
    PlyPoint place = state->game->locate(state, seat, PLY_NO_MOVE);
    g_string_append_c(text, ' ');
    g_string_append_printf(text, _("Player %d is at %d,%d."), seat + 1, (int)place.x,
                           ply_state_row(state, (int)place.y));
  }
  return g_string_free(text, FALSE);
}

char *ply_state_fates(const PlyState *state) {
  GString *fates = g_string_new(NULL);
  for (int seat = 0; seat < state->n_players; seat++) {
    g_autofree char *fate = ply_state_fate(state, seat);
    if (fate != NULL)
      g_string_append_printf(fates, "%s%s", fates->len > 0 ? " " : "", fate);
  }
  return g_string_free(fates, fates->len == 0);
}

char *ply_state_scoreline(const PlyState *state) {
  if (state->game->score_label == NULL)
    return NULL;
  g_autoptr(GString) scores = g_string_new(NULL);
  for (int seat = 0; seat < state->n_players; seat++)
    g_string_append_printf(scores, "%s%d", seat > 0 ? " – " : "", state->players[seat].score);
  /* TRANSLATORS: as in "Points: 4". */
  return g_strdup_printf(C_("score", "%s: %s"), _(state->game->score_label), scores->str);
}
