#include "games/battlesnake/agents/rivals.h"

static gboolean is_rival(const PlyBattle *battle, int seat, int other) {
  return other != seat && ply_battle_is_alive(battle, other);
}

int ply_battle_distance(const PlyBattle *battle, PlyCoord a, PlyCoord b) {
  int dx = ABS(a.x - b.x), dy = ABS(a.y - b.y);
  if (!ply_battle_wraps(battle))
    return dx + dy;
  return MIN(dx, battle->state.width - dx) + MIN(dy, battle->state.height - dy);
}

static int gap(const PlyBattle *battle, int seat, int other) {
  return ply_battle_distance(battle, ply_battle_head(battle, seat), ply_battle_head(battle, other));
}

int ply_battle_list_rivals(const PlyBattle *battle, int seat, int rivals[PLY_MAX_PLAYERS]) {
  int count = 0;
  for (int other = 0; other < battle->state.n_players; other++) {
    if (!is_rival(battle, seat, other))
      continue;
    int place = count++;
    for (; place > 0 && gap(battle, seat, rivals[place - 1]) > gap(battle, seat, other); place--)
      rivals[place] = rivals[place - 1];
    rivals[place] = other;
  }
  return count;
}

int ply_battle_lead(const PlyBattle *battle, int seat) {
  int longest = 0;
  for (int other = 0; other < battle->state.n_players; other++)
    if (is_rival(battle, seat, other))
      longest = MAX(longest, battle->snakes[other].length);
  return longest > 0 ? battle->snakes[seat].length - longest : 0;
}

int ply_battle_count_threats(const PlyBattle *battle, int seat, PlyCoord cell) {
  int count = 0;
  for (int other = 0; other < battle->state.n_players; other++)
    count += is_rival(battle, seat, other) &&
             battle->snakes[other].length >= battle->snakes[seat].length &&
             ply_battle_distance(battle, ply_battle_head(battle, other), cell) == 1;
  return count;
}
