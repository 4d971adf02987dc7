#include "session/playback/people.h"

#include "model/catalog.h"

/* In ticks a second. A small grid leaves less time to turn. */
#define SMALL_BOARD_SPEED 4
#define TURN_SPEED 8
#define REAL_TIME_SPEED 60
#define SMALL_BOARD_SIDE 16

guint ply_seats_of_people(const PlyMatch *match) {
  guint seats = 0;
  for (int seat = 0; seat < match->state->n_players; seat++)
    seats |= match->players[seat]->agent->is_human ? 1U << seat : 0;
  return seats;
}

gboolean ply_has_person_playing(const PlyMatch *match) {
  for (int seat = 0; seat < match->state->n_players; seat++)
    if (match->players[seat]->agent->is_human && ply_state_is_playing(match->state, seat))
      return TRUE;
  return FALSE;
}

gboolean ply_session_is_persons_turn(PlySession *session) {
  return ply_has_person_playing(ply_session_get_match(session)) &&
         (ply_session_is_at_end(session) || ply_session_has_trial(session));
}

int ply_seat_to_watch(const PlyMatch *match) {
  int agent = PLY_NO_SEAT;
  for (int seat = 0; seat < match->state->n_players; seat++) {
    if (match->players[seat]->agent->is_external)
      return seat;
    if (agent == PLY_NO_SEAT && !match->players[seat]->agent->is_human)
      agent = seat;
  }
  return agent != PLY_NO_SEAT ? agent : 0;
}

int ply_playable_speed(const PlyState *state) {
  if (state->game->is_real_time)
    return REAL_TIME_SPEED;
  return MAX(state->width, state->height) <= SMALL_BOARD_SIDE ? SMALL_BOARD_SPEED : TURN_SPEED;
}

static PlyPlayer *new_person(const PlyGame *game) {
  const PlyAgent *const *agent = ply_catalog_agents(game);
  while (!(*agent)->is_human)
    agent++;
  return ply_player_new(*agent, NULL);
}

/* Where a person last took that seat, or else the start. */
static guint32 find_start(const PlyTimeline *timeline, int seat) {
  const GArray *seatings = ply_timeline_seatings(timeline);
  for (guint i = seatings->len; i-- > 0;) {
    const PlySeating *seating = &g_array_index(seatings, PlySeating, i);
    if (seating->seat == seat && seating->player->agent->is_human &&
        seating->from < ply_timeline_last(timeline))
      return seating->from;
  }
  return ply_timeline_first(timeline);
}

/* A recording keeps its future, and a test its player: there the person plays on a branch. */
static gboolean make_room(PlySession *session, GError **error) {
  const PlyScenario *scenario = ply_session_get_scenario(session);
  g_autofree char *name = g_strdup_printf(_("You from tick %u"), ply_session_get_tick(session));
  gboolean is_test = scenario->branch == 0 && scenario->expectations->len > 0;
  return (ply_session_is_at_end(session) && !is_test) || ply_session_fork(session, name, error);
}

gboolean ply_session_take_seat(PlySession *session, int seat, GError **error) {
  if (!ply_state_is_playing(ply_session_get_match(session)->state, seat))
    ply_session_seek(session, find_start(ply_session_get_timeline(session), seat));
  if (!ply_state_is_playing(ply_session_get_match(session)->state, seat))
    return ply_fail(error, _("Player %d is out of this game. Start a new one to play."), seat + 1);
  if (!make_room(session, error))
    return FALSE;
  if (!ply_session_get_match(session)->players[seat]->agent->is_human) {
    g_autoptr(PlyPlayer) person = new_person(ply_session_get_game(session));
    PlyScenario *scenario = ply_session_begin_edit(session, NULL);
    ply_timeline_set_player(ply_scenario_branch(scenario, scenario->branch)->timeline, seat,
                            person);
    ply_session_end_edit(session, PLY_CHANGED_PLAYERS);
  }
  return TRUE;
}

/* The next after the watched one that is still in the game, or else simply the next. */
static int find_opponent(const PlyState *state, int watched) {
  for (int i = 1; i < state->n_players; i++)
    if (ply_state_is_playing(state, (watched + i) % state->n_players))
      return (watched + i) % state->n_players;
  return (watched + 1) % state->n_players;
}

/* One that is still in the game comes first. */
static int find_person(const PlyMatch *match) {
  guint people = ply_seats_of_people(match);
  for (int seat = 0; seat < match->state->n_players; seat++)
    if (people & 1U << seat && ply_state_is_playing(match->state, seat))
      return seat;
  return g_bit_nth_lsf(people, -1);
}

gboolean ply_session_join_game(PlySession *session, GError **error) {
  int watched = ply_session_get_seat(session);
  if (ply_seats_of_people(ply_session_get_match(session)) != 0)
    return ply_session_take_seat(session, find_person(ply_session_get_match(session)), error);
  if (!ply_state_is_playing(ply_session_get_match(session)->state, watched))
    ply_session_seek(session, 0);
  return ply_session_take_seat(
      session, find_opponent(ply_session_get_match(session)->state, watched), error);
}
