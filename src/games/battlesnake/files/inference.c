#include "games/battlesnake/files/inference.h"

#include "games/battlesnake/rules.h"

/* What makes a move that fits less likely, from the least to the most. */
enum { DOUBT_TURN = 1, DOUBT_FATAL = 16, DOUBT_BACK = 512, DOUBT_FOOD = 8192 };

typedef struct {
  const PlyBattle *now;
  const PlyBattle *next; /* NULL if only the winner, or one snake that died, is known */
  int winner, victim;
  int seats[PLY_MAX_PLAYERS]; /* in `next` */
  PlyMove known[PLY_MAX_PLAYERS];
  PlyMove trial[PLY_MAX_PLAYERS];
  PlyBattle *after;
  int least_doubt;
  PlyInference *best;
} MoveSearch;

char *ply_battle_name(const PlyBattle *battle, int seat) {
  const char *name = battle->snakes[seat].name;
  return name != NULL ? g_strdup_printf(_("snake %d (%s)"), seat + 1, name)
                      : g_strdup_printf(_("snake %d"), seat + 1);
}

/* Names may repeat, so they count only where there is no id. */
int ply_battle_find_again(const PlyBattle *battle, int seat, const PlyBattle *other) {
  const PlyBattlesnake *snake = &battle->snakes[seat];
  for (int i = 0; i < other->state.n_players; i++) {
    int each = (seat + i) % other->state.n_players;
    if (other->snakes[each].id == snake->id &&
        (snake->id != NULL || other->snakes[each].name == snake->name))
      return each;
  }
  return PLY_NO_SEAT;
}

int ply_record_find_winner(const PlySavedGame *record, const PlyBattle *battle) {
  return ply_api_find_seat(battle, ply_api_member(record->result, "winnerId"));
}

static PlyMove step_to(const PlyBattle *now, int seat, PlyCoord head) {
  return ply_battle_move_between(now, ply_battle_head(now, seat), head);
}

/* The command line draws `you` anew for each turn, from the dead too, and shows their last move. */
static PlyMove find_in_later_turns(const PlyBattle *now, int seat, const PlySavedGame *record,
                                   guint next) {
  int x = 0, y = 0;
  for (guint i = next; i <= record->turns->len; i++) {
    json_object *you = i < record->turns->len ? ply_record_turn(record, i)->you : record->obituary;
    if (ply_api_find_seat(now, ply_api_member(you, "id")) == seat &&
        ply_api_to_cell(ply_json_item(ply_api_member(you, "body"), 0), &x, &y))
      return step_to(now, seat, (PlyCoord){(gint8)x, (gint8)y});
  }
  return PLY_NO_MOVE;
}

static gboolean survives(const MoveSearch *search, int seat) {
  if (search->next == NULL)
    return seat == search->winner;
  return search->seats[seat] != PLY_NO_SEAT &&
         ply_battle_is_alive(search->next, search->seats[seat]);
}

static gboolean has_same_body(const MoveSearch *search, int seat) {
  int length = search->after->snakes[seat].length, later = search->seats[seat];
  return length == search->next->snakes[later].length &&
         memcmp(ply_battle_body(search->after, seat), ply_battle_body(search->next, later),
                length * sizeof(PlyCoord)) == 0;
}

/* A sentence with a %s for the snake, or NULL if the trial leaves it as the file does. */
static const char *find_misfit(const MoveSearch *search, int seat) {
  gboolean lives = ply_battle_is_alive(search->after, seat);
  if (search->victim != PLY_NO_SEAT && seat != search->victim)
    return NULL;
  if (lives != survives(search, seat))
    return lives ? _("%s is gone, though no move would kill it")
                 : _("%s lives on after a move that kills it");
  if (!lives || search->next == NULL)
    return NULL;
  if (!has_same_body(search, seat))
    return _("the body of %s is not what its move leaves");
  if (search->after->snakes[seat].health != search->next->snakes[search->seats[seat]].health)
    return _("the health of %s is not what its move leaves");
  return NULL;
}

static int find_misfit_seat(const MoveSearch *search) {
  for (int seat = 0; seat < search->now->state.n_players; seat++)
    if (find_misfit(search, seat) != NULL)
      return seat;
  return PLY_NO_SEAT;
}

/* Some maps take food away, but a snake that ate it as it died is the likelier cause. */
static int doubt_of_food(const MoveSearch *search) {
  int doubt = 0;
  for (int i = 0; search->next != NULL && i < ply_battle_area(search->now); i++)
    if (search->now->tiles[i].has_food &&
        search->after->tiles[i].has_food != search->next->tiles[i].has_food)
      doubt += DOUBT_FOOD;
  return doubt;
}

static gboolean is_guessed(const MoveSearch *search, int seat) {
  return ply_battle_is_alive(search->now, seat) && search->known[seat] == PLY_NO_MOVE;
}

static int doubt_of_move(const PlyBattle *now, int seat, PlyMove move) {
  PlyMove heading = ply_battle_heading(now, seat);
  if (heading != PLY_NO_MOVE && move == ply_move_turn(heading, 2))
    return DOUBT_BACK;
  return DOUBT_FATAL * ply_battle_is_fatal(&now->state, seat, move) +
         DOUBT_TURN * (move != heading);
}

/* Turning back nearly always fits, so it counts among those that fit only if nothing else does. */
static void weigh_trial(MoveSearch *search) {
  PlyInference *best = search->best;
  int n_players = search->now->state.n_players, doubt = doubt_of_food(search);
  for (int seat = 0; seat < n_players; seat++)
    if (is_guessed(search, seat))
      doubt += doubt_of_move(search->now, seat, search->trial[seat]) +
               DOUBT_FATAL * !ply_battle_is_alive(search->after, seat);
  if (doubt / DOUBT_BACK > search->least_doubt / DOUBT_BACK)
    return;
  if (doubt / DOUBT_BACK < search->least_doubt / DOUBT_BACK)
    *best = (PlyInference){0};
  if (doubt < search->least_doubt)
    memcpy(best->moves, search->trial, sizeof best->moves);
  search->least_doubt = MIN(search->least_doubt, doubt);
  for (int seat = 0; seat < n_players; seat++) {
    if (!is_guessed(search, seat))
      continue;
    best->fitting[seat] |= PLY_MOVE_BIT(search->trial[seat]);
    best->causes[seat] |= 1U << search->after->state.players[seat].cause;
  }
}

static void play_trial(MoveSearch *search) {
  memcpy(search->after, search->now, search->now->state.size);
  ply_state_advance(&search->after->state, search->trial, NULL);
}

static void try_moves(MoveSearch *search, int seat) {
  if (seat == search->now->state.n_players) {
    play_trial(search);
    if (find_misfit_seat(search) == PLY_NO_SEAT)
      weigh_trial(search);
    return;
  }
  for (PlyMove move = PLY_UP; move <= (is_guessed(search, seat) ? PLY_LEFT : PLY_UP); move++) {
    search->trial[seat] = is_guessed(search, seat) ? move : search->known[seat];
    try_moves(search, seat + 1);
  }
}

static gboolean refuse(const MoveSearch *search, int seat, const char *sentence, GError **error) {
  g_autofree char *name = ply_battle_name(search->now, seat);
  g_autofree char *reason = g_strdup_printf(sentence, name);
  return ply_fail(error, _("turn %u does not follow from turn %u by the rules: %s"),
                  search->now->state.tick + 1, search->now->state.tick, reason);
}

static gboolean read_known_move(MoveSearch *search, int seat, const PlySavedGame *record,
                                guint next) {
  int later = search->seats[seat] =
      search->next != NULL ? ply_battle_find_again(search->now, seat, search->next) : PLY_NO_SEAT;
  if (!ply_battle_is_alive(search->now, seat))
    return TRUE;
  search->known[seat] = later != PLY_NO_SEAT
                            ? step_to(search->now, seat, ply_battle_head(search->next, later))
                            : find_in_later_turns(search->now, seat, record, next);
  return search->known[seat] != PLY_NO_MOVE || search->next == NULL || !survives(search, seat);
}

static gboolean has_newcomer(const PlyBattle *now, const PlyBattle *next) {
  for (int seat = 0; next != NULL && seat < next->state.n_players; seat++)
    if (ply_battle_is_alive(next, seat) && ply_battle_find_again(next, seat, now) == PLY_NO_SEAT)
      return TRUE;
  return FALSE;
}

gboolean ply_infer_moves(const PlyBattle *now, const PlySavedGame *record, guint next,
                         PlyInference *inference, GError **error) {
  g_autoptr(PlyBattle) after = (PlyBattle *)ply_state_copy(&now->state);
  MoveSearch search = {now,
                       next < record->turns->len ? ply_record_turn(record, next)->battle : NULL,
                       ply_record_find_winner(record, now),
                       .after = after,
                       .least_doubt = G_MAXINT,
                       .best = inference};
  search.victim = search.next == NULL
                      ? ply_api_find_seat(now, ply_api_member(record->obituary, "id"))
                      : PLY_NO_SEAT;
  ply_moves_clear(search.known);
  if (has_newcomer(now, search.next))
    return ply_fail(error, _("turn %u has a snake that was not in the game before"),
                    now->state.tick + 1);
  for (int seat = 0; seat < now->state.n_players; seat++)
    if (!read_known_move(&search, seat, record, next))
      return refuse(&search, seat, _("the head of %s does not move by one cell"), error);
  try_moves(&search, 0);
  if (search.least_doubt < G_MAXINT)
    return TRUE;
  int misfit = find_misfit_seat(&search);
  return refuse(&search, misfit, find_misfit(&search, misfit), error);
}
