#include "games/battlesnake/spawn.h"

#include "base/text.h"

typedef enum { ADD_FOOD, REMOVE_FOOD, ADD_HAZARD, REMOVE_HAZARD, N_CHANGES } Change;
static const char *const change_names[] = {"food", "no-food", "hazard", "no-hazard", NULL};

/* Chance. */

static gboolean is_on_map(const PlyBattle *battle, const char *map) {
  return g_strcmp0(battle->map, map) == 0;
}

static int count_missing_food(const PlyBattle *battle) {
  int minimum = ply_state_rule(&battle->state, PLY_BATTLE_MINIMUM_FOOD);
  return is_on_map(battle, "empty") ? 0 : MAX(minimum - ply_battle_count_food(battle), 0);
}

gboolean ply_battle_lacks_food(const PlyBattle *battle) {
  return count_missing_food(battle) > 0;
}

/* Food avoids bodies and the cells next to a head, though not across an edge. */
static void mark_taken(const PlyBattle *battle, int seat, guint8 *taken) {
  const PlyCoord *body = ply_battle_body(battle, seat);
  for (int i = 0; i < battle->snakes[seat].length; i++)
    taken[ply_battle_index(battle, body[i])] = TRUE;
  for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++) {
    PlyCoord next = {(gint8)(body->x + ply_move_dx(move)), (gint8)(body->y + ply_move_dy(move))};
    if (ply_battle_contains(battle, next.x, next.y))
      taken[ply_battle_index(battle, next)] = TRUE;
  }
}

void ply_battle_drop_food(PlyBattle *battle, PlyRng *rng) {
  guint8 taken[PLY_BATTLE_MAX_AREA] = {0};
  int cells[PLY_BATTLE_MAX_AREA], count = 0;
  for (int seat = 0; seat < battle->state.n_players; seat++)
    if (ply_battle_is_alive(battle, seat))
      mark_taken(battle, seat, taken);
  for (int i = 0; i < ply_battle_area(battle); i++)
    if (!taken[i] && !battle->tiles[i].has_food)
      cells[count++] = i;
  if (count > 0)
    battle->tiles[cells[ply_rng_below(rng, count)]].has_food = TRUE;
}

/* The engine's test is strict, so that a chance of 15 comes up 14 times in 100. */
static int count_new_food(const PlyBattle *battle, PlyRng *rng) {
  int chance = ply_state_rule(&battle->state, PLY_BATTLE_FOOD_CHANCE);
  if (ply_battle_lacks_food(battle) || is_on_map(battle, "empty"))
    return count_missing_food(battle);
  return ply_rng_below(rng, 100) < chance - 1;
}

static gboolean is_time_to_shrink(const PlyBattle *battle) {
  guint32 period = (guint32)ply_state_rule(&battle->state, PLY_BATTLE_SHRINK_EVERY);
  return (ply_battle_ruleset(battle) == PLY_RULESET_ROYALE || is_on_map(battle, "royale")) &&
         battle->state.tick % period == 0;
}

/* The safe rectangle loses its outermost row or column on one side, unless that is its last. */
static void shrink(PlyBattle *battle, PlyMove side) {
  int reaches[PLY_BATTLE_MAX_AREA] = {0}, nearest = G_MAXINT, farthest = G_MININT;
  for (int i = 0; i < ply_battle_area(battle); i++) {
    PlyCoord cell = ply_battle_coord(battle, i);
    reaches[i] = cell.x * ply_move_dx(side) - cell.y * ply_move_dy(side);
    if (battle->tiles[i].hazards == 0) {
      nearest = MIN(nearest, reaches[i]);
      farthest = MAX(farthest, reaches[i]);
    }
  }
  for (int i = 0; nearest < farthest && i < ply_battle_area(battle); i++)
    if (reaches[i] == farthest)
      battle->tiles[i].hazards = MAX(battle->tiles[i].hazards, 1);
}

static void spawn_at_random(PlyBattle *battle, PlyChance *chance) {
  PlyRng rng = ply_chance_rng(chance, battle->state.tick);
  int n_food = count_new_food(battle, &rng);
  if (n_food == 0 && !is_time_to_shrink(battle))
    return;
  g_autoptr(PlyBattle) before = (PlyBattle *)ply_state_copy(&battle->state);
  if (is_time_to_shrink(battle))
    shrink(battle, (PlyMove)ply_rng_below(&rng, 4));
  while (n_food-- > 0)
    ply_battle_drop_food(battle, &rng);
  ply_chance_commit(chance, ply_spawn_between(before, battle));
}

/* A branch may eat its last food sooner than the recording did. The seed alone decides where the
 * new one falls, so it takes no draw from the script. */
static void replenish(PlyBattle *battle, const PlyChance *chance) {
  PlyRng rng = ply_chance_rng(chance, battle->state.tick);
  for (int missing = count_missing_food(battle); missing > 0; missing--)
    ply_battle_drop_food(battle, &rng);
}

/* Changes as text. */

static void change_tile(PlyBattle *battle, Change change, PlyCoord cell) {
  PlyTile *tile = ply_battle_tile(battle, cell);
  if (change == ADD_FOOD || change == REMOVE_FOOD)
    tile->has_food = change == ADD_FOOD && ply_battle_owner(battle, cell) == PLY_NO_SEAT;
  else
    tile->hazards =
        CLAMP(tile->hazards + (change == ADD_HAZARD ? 1 : -1), 0, PLY_BATTLE_MAX_LAYERS);
}

/* "3,4", or the rectangle "0,0-0,10". With no `changed`, it is only checked. */
static gboolean change_area(const PlyBattle *battle, Change change, char *text, PlyBattle *changed,
                            GError **error) {
  char *second = strchr(text + 1, '-');
  PlyCoord from, to;
  if (second != NULL && second[-1] != ',')
    *second++ = '\0';
  else
    second = text;
  if (!ply_battle_parse_cell(battle, text, &from, error) ||
      !ply_battle_parse_cell(battle, second, &to, error))
    return FALSE;
  for (int y = MIN(from.y, to.y); changed != NULL && y <= MAX(from.y, to.y); y++)
    for (int x = MIN(from.x, to.x); x <= MAX(from.x, to.x); x++)
      change_tile(changed, change, (PlyCoord){(gint8)x, (gint8)y});
  return TRUE;
}

static Change find_change(const char *word) {
  Change change = 0;
  while (change < N_CHANGES && !g_str_equal(word, change_names[change]))
    change++;
  return change;
}

static gboolean make_changes(const PlyBattle *battle, PlyDraw draw, PlyBattle *changed,
                             GError **error) {
  g_auto(GStrv) words = g_strsplit(g_quark_to_string((GQuark)draw.second), " ", -1);
  Change change = N_CHANGES;
  for (char **word = words; *word != NULL; word++) {
    if (g_ascii_isalpha(**word))
      change = find_change(*word);
    if (change == N_CHANGES)
      return ply_fail_unknown(error, _("there is no change “%s”"), *word, change_names);
    if (!g_ascii_isalpha(**word) && !change_area(battle, change, *word, changed, error))
      return FALSE;
  }
  return TRUE;
}

void ply_battle_spawn(PlyBattle *battle, PlyChance *chance) {
  PlyDraw draw;
  if (!ply_chance_scripted(chance, &draw)) {
    spawn_at_random(battle, chance);
  } else if ((guint32)draw.first > battle->state.tick) {
    replenish(battle, chance);
  } else {
    make_changes(battle, draw, battle, NULL);
    ply_chance_commit(chance, draw);
  }
}

/* Takes one off each count in a straight run from `first`, the longer of a row and a column. */
static void write_run(const PlyBattle *battle, int *counts, int first, GString *text) {
  PlyCoord from = ply_battle_coord(battle, first);
  int width = battle->state.width, across = 1, upward = 1;
  while (from.x + across < width && counts[first + across] > 0)
    across++;
  while (from.y + upward < battle->state.height && counts[first + upward * width] > 0)
    upward++;
  int length = MAX(across, upward), stride = across >= upward ? 1 : width;
  for (int i = 0; i < length; i++)
    counts[first + i * stride]--;
  PlyCoord to = ply_battle_coord(battle, first + (length - 1) * stride);
  g_string_append_printf(text, " %d,%d", from.x, from.y);
  if (length > 1)
    g_string_append_printf(text, "-%d,%d", to.x, to.y);
}

static int count_changes(PlyTile before, PlyTile after, Change change) {
  int gain =
      change <= REMOVE_FOOD ? after.has_food - before.has_food : after.hazards - before.hazards;
  return change == ADD_FOOD || change == ADD_HAZARD ? gain : -gain;
}

PlyDraw ply_spawn_between(const PlyBattle *before, const PlyBattle *after) {
  g_autoptr(GString) text = g_string_new(NULL);
  int counts[PLY_BATTLE_MAX_AREA] = {0};
  for (Change change = 0; change < N_CHANGES; change++) {
    gsize start = text->len;
    for (int i = 0; i < ply_battle_area(before); i++)
      counts[i] = count_changes(before->tiles[i], after->tiles[i], change);
    for (int i = 0; i < ply_battle_area(before); i++) {
      if (counts[i] > 0 && text->len == start)
        ply_append_sentence(text, "%s", change_names[change]);
      while (counts[i] > 0)
        write_run(before, counts, i, text);
    }
  }
  return (PlyDraw){(gint32)before->state.tick, (gint32)g_quark_from_string(text->str)};
}

gboolean ply_spawn_check(const PlyState *state, PlyDraw draw, GError **error) {
  return make_changes(ply_battle_of(state), draw, NULL, error);
}

/* "12 food 3,4", or a tick alone. */
static gboolean parse_spawn(const char *text, PlyDraw *draw, GError **error) {
  g_auto(GStrv) words = ply_text_words(text);
  int tick = 0;
  if (words[0] == NULL || !ply_text_to_int(words[0], 1, PLY_MAX_TICKS, &tick, NULL))
    return ply_fail(error, _("a spawn is a tick and what then appears, like “12 food 3,4”"));
  g_autofree char *changes = g_strjoinv(" ", words + 1);
  *draw = (PlyDraw){tick, (gint32)g_quark_from_string(changes)};
  return TRUE;
}

static char *format_spawn(PlyDraw draw) {
  return g_strchomp(g_strdup_printf("%d %s", draw.first, g_quark_to_string((GQuark)draw.second)));
}

const PlyDrawSyntax ply_spawn_syntax = {
    parse_spawn, format_spawn,
    N_("By tick, such as “12 food 2,3; 25 hazard 0,0-0,10”. After them, the seed takes over.")};
