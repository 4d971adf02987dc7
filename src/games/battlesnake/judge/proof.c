/* One search answers two questions: whether a snake can stay alive against every reply, and whether
 * it can also come out of danger. If it cannot do the first, its move loses. If it can do the
 * second, its move saves. In between, nothing is proven. */
#include "games/battlesnake/agents/rivals.h"
#include "games/battlesnake/agents/voronoi/voronoi.h"
#include "games/battlesnake/judge/judge.h"

#define MAX_TICKS 60
/* Below this health, a snake needs a meal within reach to be out of danger. */
#define HUNGRY_HEALTH 20
/* With more health than this, a search to the point of starving would not finish. */
#define STARVING_HEALTH 14
/* What a turn costs in nodes, and how many cells of a flood cost one. */
#define TURN_COST 4
#define CELLS_A_NODE 4
/* What a move that seems to save gets, to show a loss beyond that horizon. */
#define SECOND_LOOK_NODES 100000
#define ENDING_NODES 1000000

/* In ticks, by the number of rivals. */
typedef struct {
  int safe;   /* a move saves if the snake can be out of danger after this many */
  int utmost; /* a loss is looked for within this many */
} Horizons;
static const Horizons horizons[] = {{12, 16}, {6, 13}, {3, 10}};

typedef struct {
  int me;
  gboolean seeks_safety; /* otherwise it is enough to be alive */
  PlyEffort effort;
  PlyFlood *flood;
  PlyBattle *boards[MAX_TICKS + 1]; /* by ticks from the root, which is the first */
} SurvivalSearch;

static gboolean holds(SurvivalSearch *search, int ply, int horizon);

/* Where the search stops. */

static gboolean owns_food(const PlyFlood *flood, int seat) {
  for (int i = 0; i < flood->n_reached; i++)
    if (flood->battle->tiles[flood->queue[i]].has_food &&
        flood->cells[flood->queue[i]].owners == 1U << seat)
      return TRUE;
  return FALSE;
}

/* A constrictor never gets a cell back, so it needs more of them than the others have. */
static gboolean is_out_of_danger(SurvivalSearch *search, const PlyBattle *battle) {
  const PlyBattlesnake *snake = &battle->snakes[search->me];
  PlyClaims claims = ply_claims_find(search->flood, battle, search->me, PLY_DIRECTIONS);
  search->effort.spent += ply_battle_area(battle) / CELLS_A_NODE;
  if (ply_battle_constricts(battle))
    return claims.mine > claims.theirs;
  return claims.mine >= snake->length &&
         (snake->health >= HUNGRY_HEALTH || owns_food(search->flood, search->me));
}

/* Only a hint to search on: a pocket or a last few points of health leave few lines to try. */
static gboolean seems_doomed(SurvivalSearch *search, const PlyBattle *battle) {
  const PlyBattlesnake *snake = &battle->snakes[search->me];
  ply_flood_clear(search->flood, battle);
  ply_flood_start(search->flood, search->me, PLY_DIRECTIONS);
  ply_flood_spread(search->flood);
  search->effort.spent += ply_battle_area(battle) / CELLS_A_NODE;
  return search->flood->n_reached < snake->length ||
         (snake->health <= STARVING_HEALTH && !owns_food(search->flood, search->me));
}

/* The order of moves. */

/* The snake would rather have room and keep away; its rivals would rather close in. */
static int appeal_of(const PlyBattle *battle, int seat, PlyMove move, int me) {
  PlyCoord cell = ply_battle_target(battle, seat, move);
  if (ply_battle_is_fatal(&battle->state, seat, move))
    return G_MININT;
  if (seat != me)
    return -ply_battle_distance(battle, cell, ply_battle_head(battle, me));
  int appeal = ply_battle_is_contested(battle, me, cell) ? -8 : 0;
  for (PlyMove way = PLY_UP; way <= PLY_LEFT; way++) {
    PlyCoord next = ply_battle_step(battle, cell, way);
    appeal += ply_battle_contains(battle, next.x, next.y) &&
              ply_battle_owner(battle, next) == PLY_NO_SEAT;
  }
  return appeal;
}

/* A rival gains nothing by a fatal move, while the snake may get a draw from one. */
static int list_moves(const PlyBattle *battle, int seat, int me, PlyMove moves[PLY_N_MOVES]) {
  int count = ply_battle_options(&battle->state, seat, moves), appeals[PLY_N_MOVES];
  for (int i = 0; i < count; i++) {
    PlyMove move = moves[i];
    int appeal = appeal_of(battle, seat, move, me), place = i;
    for (; place > 0 && appeals[place - 1] < appeal; place--) {
      moves[place] = moves[place - 1];
      appeals[place] = appeals[place - 1];
    }
    moves[place] = move;
    appeals[place] = appeal;
  }
  while (seat != me && count > 1 && appeals[count - 1] == G_MININT)
    count--;
  return count;
}

/* The search. */

typedef struct {
  PlyMove moves[PLY_MAX_PLAYERS][PLY_N_MOVES];
  int counts[PLY_MAX_PLAYERS];
  int total; /* of the ways to combine them */
} RivalMoves;

/* Of several rivals, those that are too far to meet the snake in time make one move only. */
static RivalMoves list_replies(const PlyBattle *battle, int me, int ticks_left) {
  RivalMoves replies = {.total = 1};
  gboolean is_crowded = ply_state_count_playing(&battle->state) > 2;
  for (int seat = 0; seat < battle->state.n_players; seat++) {
    replies.counts[seat] = 1;
    if (seat == me || !ply_state_is_playing(&battle->state, seat))
      continue;
    int count = list_moves(battle, seat, me, replies.moves[seat]);
    int apart =
        ply_battle_distance(battle, ply_battle_head(battle, seat), ply_battle_head(battle, me));
    replies.counts[seat] = is_crowded && apart > 2 * MAX(ticks_left, 1) ? 1 : count;
    replies.total *= replies.counts[seat];
  }
  return replies;
}

static void play(SurvivalSearch *search, int ply, PlyMove move, const RivalMoves *replies,
                 int reply) {
  const PlyState *state = &search->boards[ply]->state;
  PlyMove moves[PLY_MAX_PLAYERS];
  for (int seat = 0; seat < state->n_players; reply /= replies->counts[seat++])
    moves[seat] = seat == search->me ? move : replies->moves[seat][reply % replies->counts[seat]];
  if (search->boards[ply + 1] == NULL)
    search->boards[ply + 1] = g_malloc(state->size);
  ply_state_advance(memcpy(search->boards[ply + 1], state, state->size), moves, NULL);
  search->effort.spent += TURN_COST;
}

static gboolean withstands(SurvivalSearch *search, int ply, int horizon, PlyMove move,
                           const RivalMoves *replies) {
  for (int reply = 0; reply < replies->total; reply++) {
    play(search, ply, move, replies, reply);
    if (!holds(search, ply + 1, horizon))
      return FALSE;
  }
  return TRUE;
}

static PlyMove find_holding_move(SurvivalSearch *search, int ply, int horizon) {
  PlyMove moves[PLY_N_MOVES];
  RivalMoves replies = list_replies(search->boards[ply], search->me, horizon - ply);
  for (int i = 0, count = list_moves(search->boards[ply], search->me, search->me, moves);
       i < count && !ply_effort_is_over(&search->effort); i++)
    if (withstands(search, ply, horizon, moves[i], &replies))
      return moves[i];
  return PLY_NO_MOVE;
}

/* Once the effort is spent its answer means nothing. */
static gboolean holds(SurvivalSearch *search, int ply, int horizon) {
  const PlyBattle *battle = search->boards[ply];
  if (!ply_state_is_playing(&battle->state, search->me))
    return battle->state.players[search->me].outcome != PLY_LOST;
  if (ply >= horizon && search->seeks_safety)
    return is_out_of_danger(search, battle);
  if (ply == MAX_TICKS || (ply >= horizon && !seems_doomed(search, battle)))
    return TRUE;
  return find_holding_move(search, ply, horizon) != PLY_NO_MOVE;
}

/* The questions. */

static gboolean proves(SurvivalSearch *search, PlyMove move, PlyProspect prospect, int horizon) {
  RivalMoves replies = list_replies(search->boards[0], search->me, horizon);
  search->seeks_safety = prospect == PLY_SAVES;
  return withstands(search, 0, horizon, move, &replies) == search->seeks_safety &&
         !ply_effort_is_over(&search->effort);
}

static gboolean loses_within(SurvivalSearch *search, PlyMove move, int least, int most) {
  for (int horizon = least; horizon <= most && !ply_effort_is_over(&search->effort); horizon++)
    if (proves(search, move, PLY_LOSES, horizon))
      return TRUE;
  return FALSE;
}

/* How a move that saves goes on, against rivals that close in. */
static void keep_line(SurvivalSearch *search, PlyMove move, int horizon, PlyLine *line) {
  for (int ply = 0; move != PLY_NO_MOVE; ply++) {
    const PlyState *state = &search->boards[ply]->state;
    RivalMoves replies = list_replies(search->boards[ply], search->me, horizon - ply);
    for (int seat = 0; seat < state->n_players; seat++)
      if (ply_state_is_playing(state, seat))
        ply_line_add(line, seat, seat == search->me ? move : replies.moves[seat][0]);
    play(search, ply, move, &replies, 0);
    gboolean goes_on =
        ply + 1 < horizon && ply_state_is_playing(&search->boards[ply + 1]->state, search->me);
    move = goes_on ? find_holding_move(search, ply + 1, horizon) : PLY_NO_MOVE;
  }
}

static Horizons horizons_of(const PlyState *state) {
  return horizons[MIN(ply_state_count_playing(state) - 1, 2)];
}

static SurvivalSearch search_new(const PlyState *state, int seat, PlyEffort effort) {
  return (SurvivalSearch){seat,
                          .effort = effort,
                          ply_flood_new(ply_battle_of(state)),
                          {(PlyBattle *)ply_state_copy(state)}};
}

static void search_clear(SurvivalSearch *search) {
  ply_flood_free(search->flood);
  for (int ply = 0; ply <= MAX_TICKS; ply++)
    g_free(search->boards[ply]);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SurvivalSearch, search_clear)

static PlyProspect judge_move(SurvivalSearch *search, PlyMove move, PlyLine *line) {
  Horizons reach = horizons_of(&search->boards[0]->state);
  if (loses_within(search, move, 1, reach.safe))
    return PLY_LOSES;
  gboolean saves = proves(search, move, PLY_SAVES, reach.safe);
  guint64 limit = search->effort.limit;
  if (saves)
    search->effort.limit =
        MIN((search->effort.spent + limit) / 2, search->effort.spent + SECOND_LOOK_NODES);
  gboolean loses = loses_within(search, move, reach.safe + 1, reach.utmost);
  search->effort.limit = limit;
  if (loses || !saves)
    return loses ? PLY_LOSES : PLY_UNKNOWN;
  if (ply_line_length(line, search->me) == 0)
    keep_line(search, move, reach.safe, line);
  return PLY_SAVES;
}

/* Each move has a share of what is left, so that a hard one does not starve an easy one. */
void ply_battle_rule(const PlyCase *question, PlyJudgement *judgement) {
  g_auto(SurvivalSearch) search = search_new(question->state, question->seat, *question->effort);
  guint64 limit = question->effort->limit;
  int n_left = ply_moves_count(question->moves);
  for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++) {
    if (!ply_moves_have(question->moves, move))
      continue;
    search.effort.limit =
        search.effort.spent + (limit - MIN(limit, search.effort.spent)) / (guint64)n_left--;
    judgement->rulings[move] = ply_ruling_proven(judge_move(&search, move, &judgement->line));
  }
  question->effort->spent = search.effort.spent;
}

/* A failed withstands() leaves the board after the reply that refutes the move. The snake then
 * holds out for as long as it can. */
int ply_battle_find_forced_end(const PlyState *state, int seat, PlyMove move) {
  g_auto(SurvivalSearch) search = search_new(state, seat, (PlyEffort){0, ENDING_NODES});
  int horizon = 1;
  while (horizon < horizons_of(state).utmost && !proves(&search, move, PLY_LOSES, horizon))
    horizon++;
  for (int ply = 0; ply < MAX_TICKS; ply++) {
    RivalMoves replies = list_replies(search.boards[ply], seat, horizon - ply);
    if (withstands(&search, ply, horizon, move, &replies) || ply_effort_is_over(&search.effort))
      return 0;
    const PlyBattle *next = search.boards[ply + 1];
    if (!ply_state_is_playing(&next->state, seat))
      return next->state.players[seat].cause;
    PlyMove moves[PLY_N_MOVES], lasting = find_holding_move(&search, ply + 1, horizon - 1);
    list_moves(next, seat, seat, moves);
    move = lasting != PLY_NO_MOVE ? lasting : moves[0];
  }
  return 0;
}
