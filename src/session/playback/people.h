/* The seats that people hold, and how a person takes one. */
#pragma once

#include "session/session.h"

/* As bits. */
guint ply_seats_of_people(const PlyMatch *match);
gboolean ply_has_person_playing(const PlyMatch *match);
/* Whether the next tick is a person's to play, rather than the recording's. */
gboolean ply_session_is_persons_turn(PlySession *session);

/* Whose decisions the user most likely wants explained: a bot's, else an agent's. */
int ply_seat_to_watch(const PlyMatch *match);

/* The most ticks a second at which a person can steer. */
int ply_playable_speed(const PlyState *state);

/* Seats a person from the tick on screen; or, if that player is out, from the start. */
gboolean ply_session_take_seat(PlySession *session, int seat, GError **error);

/* Seats a person against the watched player, or in its place if it plays alone. A person who has a
 * seat already keeps it. */
gboolean ply_session_join_game(PlySession *session, GError **error);
