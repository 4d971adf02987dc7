/* The JSON of Battlesnake's API and of its viewer's frames, as people really save it. Keys match in
 * any letter case, and little is required. Each `notice`, which may be NULL, gains a sentence for
 * whatever had to be mended or assumed. */
#pragma once

#include "games/battlesnake/battle.h"
#include "model/wire.h"

#define PLY_API_TIMEOUT_MS 500

/* What holds for a whole game. */
typedef struct {
  PlySetup setup; /* its size is 0x0 until it is known */
  const char *map;
  int timeout_ms;
  gboolean has_ruleset, has_damage; /* they were stated */
} PlyApiGame;

/* game.c */

json_object *ply_api_member(json_object *object, const char *name);

/* FALSE unless it is a whole number, or a string that holds one. */
gboolean ply_api_to_int(json_object *value, int *number);

/* Adds a sentence, unless it is there already. */
void ply_api_notice(GString *notice, const char *format, ...) G_GNUC_PRINTF(2, 3);

PlyApiGame ply_api_game_defaults(void);

/* From a request's `game`, or the viewer's `Game`. It may be NULL. */
gboolean ply_api_read_game(json_object *object, PlyApiGame *game, GString *notice, GError **error);

/* From the `width` and `height` of `object`. */
gboolean ply_api_read_size(json_object *object, PlyApiGame *game, GError **error);

/* The `turn` of a request or a frame, which is 0 if it has none. */
gboolean ply_api_read_turn(json_object *object, guint32 *tick, GError **error);

/* board.c */

/* From a request's `board`, or a frame. Snakes that are dead are PLY_LOST, with their bodies. */
PlyBattle *ply_api_read_board(const PlyApiGame *game, json_object *board, GString *notice,
                              GError **error);

/* FALSE unless it is a cell. It may be far off the board. */
gboolean ply_api_to_cell(json_object *value, int *x, int *y);

/* The seat of that snake, by its id, or else its name, or else its head; or PLY_NO_SEAT. */
int ply_api_find_seat(const PlyBattle *battle, json_object *snake);

/* The lines of a scenario that give this position, all but its rules and its tick. */
void ply_api_write_position(const PlyBattle *battle, GString *scenario);

/* request.c */

extern const PlyProtocol ply_api_protocol;

/* The members `food` and `hazards`, each after a comma. */
void ply_api_write_tiles(const PlyBattle *battle, void (*write)(GString *json, PlyCoord cell),
                         GString *json);

/* `game` arrives with what is known so far. */
PlyBattle *ply_api_read_request(json_object *request, PlyApiGame *game, GString *notice,
                                GError **error);
