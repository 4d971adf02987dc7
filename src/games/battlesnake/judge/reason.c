/* Why a move loses, in words that can be checked on the board. */
#include "games/battlesnake/agents/rivals.h"
#include "games/battlesnake/agents/voronoi/voronoi.h"
#include "games/battlesnake/judge/judge.h"
#include "games/grid/mistakes.h"

static const PlyChoice head_to_head = {"head-to-head", N_("Risks a head-to-head")};
static const PlyChoice trapped = {"trapped", N_("Enters a trap")};
static const PlyChoice starved = {"starved", N_("Runs out of health")};
static const PlyChoice cornered = {"cornered", N_("Gets cornered")};
static const PlyChoice outgrown = {"outgrown", N_("Is outgrown")};
static const PlyChoice ground = {"ground", N_("Gives up ground")};

typedef struct {
  const PlyMistake *mistake;
  const PlyBattle *battle;
  int seat;
  const char *played, *saving; /* to begin a sentence, and inside one */
  PlyFlood *flood;
  PlyDiagnosis *diagnosis;
} Autopsy;

/* Takes `reason`, and returns TRUE. */
static gboolean conclude(const Autopsy *autopsy, const PlyChoice *kind, char *reason) {
  autopsy->diagnosis->kind = kind;
  autopsy->diagnosis->reason = reason;
  return TRUE;
}

static PlyCoord target_of(const Autopsy *autopsy, PlyMove move) {
  return ply_battle_target(autopsy->battle, autopsy->seat, move);
}

static void mark(const Autopsy *autopsy, PlyCoord cell, PlyRole role) {
  PlyShape shape = ply_battle_shape(autopsy->battle, cell, PLY_SHAPE_CELL, role);
  shape.style = role == PLY_ROLE_DANGER ? PLY_STYLE_HATCHED : 0;
  ply_scene_add(autopsy->diagnosis->marks, NULL, &shape);
}

static gboolean diagnose_last_breath(const Autopsy *autopsy) {
  int health = autopsy->battle->snakes[autopsy->seat].health;
  PlyCoord cell = target_of(autopsy, autopsy->mistake->played);
  return ply_battle_health_after(autopsy->battle, health, cell) == 0 &&
         conclude(autopsy, &starved,
                  g_strdup_printf(_("%s costs the last of its %d health; going %s does not."),
                                  autopsy->played, health, autopsy->saving));
}

/* The longest rival that can step into the cell too, or PLY_NO_SEAT. */
static int find_challenger(const PlyBattle *battle, int seat, PlyCoord cell) {
  int rivals[PLY_MAX_PLAYERS], found = PLY_NO_SEAT;
  for (int i = ply_battle_list_rivals(battle, seat, rivals); i-- > 0;)
    if (ply_battle_distance(battle, ply_battle_head(battle, rivals[i]), cell) == 1 &&
        battle->snakes[rivals[i]].length >= battle->snakes[found < 0 ? seat : found].length)
      found = rivals[i];
  return found;
}

static gboolean diagnose_head_to_head(const Autopsy *autopsy) {
  const PlyBattle *battle = autopsy->battle;
  PlyCoord cell = target_of(autopsy, autopsy->mistake->played);
  int rival = find_challenger(battle, autopsy->seat, cell);
  if (rival == PLY_NO_SEAT ||
      ply_battle_is_contested(battle, autopsy->seat, target_of(autopsy, autopsy->mistake->saving)))
    return FALSE;
  mark(autopsy, cell, PLY_ROLE_DANGER);
  return conclude(
      autopsy, &head_to_head,
      g_strdup_printf(_("%s enters %d,%d, where snake %d can meet it head to head, at a "
                        "length of %d against its %d. Going %s avoids that."),
                      autopsy->played, cell.x, cell.y, rival + 1, battle->snakes[rival].length,
                      battle->snakes[autopsy->seat].length, autopsy->saving));
}

/* The cells that it can reach after `move`, were the others only to move on. */
static int flood_after(const Autopsy *autopsy, const PlyBattle *battle, PlyMove move) {
  ply_flood_clear(autopsy->flood, battle);
  ply_flood_start(autopsy->flood, autopsy->seat, PLY_MOVE_BIT(move));
  ply_flood_spread(autopsy->flood);
  return autopsy->flood->n_reached;
}

static void mark_flood(const Autopsy *autopsy) {
  for (int i = 0; i < autopsy->flood->n_reached; i++)
    mark(autopsy, ply_battle_coord(autopsy->battle, autopsy->flood->queue[i]), PLY_ROLE_DANGER);
}

/* In ticks; 0 if the last flood reached none. */
static int time_to_food(const PlyFlood *flood) {
  for (int i = 0; i < flood->n_reached; i++)
    if (flood->battle->tiles[flood->queue[i]].has_food)
      return flood->cells[flood->queue[i]].ring;
  return 0;
}

/* Hunger is left out of it, which has a reason of its own. */
static gboolean diagnose_trap(const Autopsy *autopsy) {
  g_autoptr(PlyBattle) fed = (PlyBattle *)ply_state_copy(&autopsy->battle->state);
  fed->snakes[autopsy->seat].health = PLY_FULL_HEALTH;
  int length = fed->snakes[autopsy->seat].length;
  int large = flood_after(autopsy, fed, autopsy->mistake->saving);
  int small = flood_after(autopsy, fed, autopsy->mistake->played);
  if (small >= large || (small >= length && !ply_battle_constricts(fed)))
    return FALSE;
  mark_flood(autopsy);
  return conclude(autopsy, &trapped,
                  g_strdup_printf(ngettext("%s enters a pocket of %d cell, and no tail will have "
                                           "moved in time to open it. Going %s keeps %d.",
                                           "%s enters a pocket of %d cells, and no tail will have "
                                           "moved in time to open it. Going %s keeps %d.",
                                           small),
                                  autopsy->played, small, autopsy->saving, large));
}

static gboolean diagnose_hunger(const Autopsy *autopsy) {
  flood_after(autopsy, autopsy->battle, autopsy->mistake->saving);
  int ticks = time_to_food(autopsy->flood);
  flood_after(autopsy, autopsy->battle, autopsy->mistake->played);
  if (ticks == 0 || time_to_food(autopsy->flood) > 0 || ply_battle_constricts(autopsy->battle))
    return FALSE;
  mark_flood(autopsy);
  return conclude(autopsy, &starved,
                  g_strdup_printf(ngettext("%s leaves no food within reach of its %d health. Going "
                                           "%s reaches some in %d move.",
                                           "%s leaves no food within reach of its %d health. Going "
                                           "%s reaches some in %d moves.",
                                           ticks),
                                  autopsy->played, autopsy->battle->snakes[autopsy->seat].health,
                                  autopsy->saving, ticks));
}

static const char *word_attack(int cause) {
  if (cause == PLY_DIED_OF_HEAD)
    return _("%s lets the other side force a head-to-head that it cannot win; going %s does not.");
  return cause != 0 ? _("%s lets the other side shut it in; going %s does not.")
                    : _("%s lets the other side force its death; going %s does not.");
}

static void diagnose_forced_end(const Autopsy *autopsy, int cause) {
  const PlyChoice *kind = &cornered;
  const char *sentence = word_attack(cause);
  if (cause == PLY_DIED_OF_HUNGER || cause == PLY_DIED_OF_HAZARD) {
    kind = &starved;
    sentence = cause == PLY_DIED_OF_HUNGER
                   ? _("%s leaves it unable to eat in time; going %s does not.")
                   : _("%s leaves it to run out of health in the hazards; going %s does not.");
  } else if (ply_state_count_playing(&autopsy->battle->state) == 1) {
    kind = &trapped;
    sentence = _("%s leads to a dead end, whatever it plays next; going %s does not.");
  }
  conclude(autopsy, kind, g_strdup_printf(sentence, autopsy->played, autopsy->saving));
}

static int find_forced_end(const Autopsy *autopsy) {
  return ply_battle_find_forced_end(&autopsy->battle->state, autopsy->seat,
                                    autopsy->mistake->played);
}

/* The lines end alike, though a proof may have looked further than they do. */
static void diagnose_unseen_harm(const Autopsy *autopsy) {
  int cause = find_forced_end(autopsy);
  if (cause != 0)
    diagnose_forced_end(autopsy, cause);
  else
    conclude(autopsy, &ground,
             g_strdup_printf(_("%s seems to leave it worse placed than going %s does."),
                             autopsy->played, autopsy->saving));
}

/* The harm shows only some ticks later, so the reason compares the ends of the two lines. */
static void compare_outlooks(const Autopsy *autopsy, const PlyBattle *worse,
                             const PlyBattle *better, int ticks) {
  int seat = autopsy->seat, behind = ply_battle_lead(better, seat) - ply_battle_lead(worse, seat);
  PlyClaims bad = ply_claims_find(autopsy->flood, worse, seat, PLY_DIRECTIONS);
  PlyClaims good = ply_claims_find(autopsy->flood, better, seat, PLY_DIRECTIONS);
  int lost = good.mine - good.theirs - (bad.mine - bad.theirs);
  if (behind > 0 && behind * PLY_MEAL_CELLS >= lost)
    conclude(autopsy, &outgrown,
             g_strdup_printf(_("%s falls behind in length: against the longest rival, it leads to "
                               "%+d, and going %s to %+d."),
                             autopsy->played, ply_battle_lead(worse, seat), autopsy->saving,
                             ply_battle_lead(better, seat)));
  else if (lost > 0)
    conclude(autopsy, &ground,
             ply_grid_word_lost_ground(autopsy->mistake, ticks, bad.mine, bad.theirs, good.mine,
                                       good.theirs));
  else
    diagnose_unseen_harm(autopsy);
}

static void diagnose_outlook(const Autopsy *autopsy) {
  const PlyMistake *mistake = autopsy->mistake;
  g_autoptr(PlyState) worse = ply_state_copy(mistake->match->state);
  g_autoptr(PlyState) better = ply_state_copy(mistake->match->state);
  int ticks = ply_line_play(mistake->refutation, autopsy->seat, worse);
  int cause = worse->players[autopsy->seat].cause;
  ply_line_play(mistake->line, autopsy->seat, better);
  if (!ply_state_is_playing(worse, autopsy->seat) ||
      ply_state_safe_moves(worse, autopsy->seat) == 0)
    diagnose_forced_end(autopsy, cause);
  else
    compare_outlooks(autopsy, ply_battle_of(worse),
                     ply_battle_of(ply_state_is_playing(better, autopsy->seat) ? better : worse),
                     ticks);
}

void ply_battle_diagnose(const PlyMistake *mistake, PlyDiagnosis *diagnosis) {
  if (mistake->saving == PLY_NO_MOVE)
    return;
  const PlyBattle *battle = ply_battle_of(mistake->match->state);
  g_autoptr(PlyFlood) flood = ply_flood_new(battle);
  Autopsy autopsy = {mistake,
                     battle,
                     mistake->seat,
                     ply_move_label(mistake->played),
                     ply_move_phrase(mistake->saving),
                     flood,
                     diagnosis};
  if (mistake->played == mistake->saving) {
    diagnosis->reason = g_strdup_printf(
        _("%s was safe, until the food or the hazards that came next left no way out."),
        autopsy.played);
  } else if (diagnose_last_breath(&autopsy) || ply_grid_diagnose_crash(mistake, diagnosis) ||
             diagnose_trap(&autopsy) || diagnose_head_to_head(&autopsy) ||
             diagnose_hunger(&autopsy)) {
    return;
  } else if (mistake->is_estimate) {
    diagnose_outlook(&autopsy);
  } else {
    diagnose_forced_end(&autopsy, find_forced_end(&autopsy));
  }
}
