/* How a session checks a player: against tests, a reference or another player. */
#pragma once

#include "support/support.h"

#include "bots/bot.h"
#include "session/session.h"

/* Straight on for two ticks. Then going up leads to 3 cells, and going down to 13. */
#define ROOMS                                                                                      \
  "game: tron\nplayer 2: script moves=L\nboard:\n"                                                 \
  "# # . . # # # #\n"                                                                              \
  "# # # . # # # #\n"                                                                              \
  "> 1 . . # . . .\n"                                                                              \
  "# # # . # # # #\n"                                                                              \
  ". . . . . . # #\n"                                                                              \
  ". . . . . . # #\n"                                                                              \
  "# # # # # # # #\n"                                                                              \
  ". . . . . . . 2\n"

/* Two ticks of lookahead go right and are dead by tick 4. Eight go down. */
#define TRAP(player)                                                                               \
  "game: snake\nseed: 7\nplayer 1: " player "\nboard:\n"                                           \
  ". . . . . .\n"                                                                                  \
  ". > v . . .\n"                                                                                  \
  ". . > v . .\n"                                                                                  \
  "> 1 * v . .\n"                                                                                  \
  "^ . . v . .\n"                                                                                  \
  "^ < < < . .\n"

/* Each test has a folder of its own, and a session that must be freed once it is closed. */
extern char *home;
void add_test(const char *path, const char *scenario, void (*test)(PlySession *session));

/* Waits until no job is left. */
void settle(PlySession *session);

void write_at_home(const char *name, const char *text);

/* A bot that runs `action` in sh for each request. Its code is bot.sh, at home. */
void write_bot(const char *action);
PlyPlayer *seat_bot(PlySession *session, const char *action);
void seat_agent(PlySession *session, const char *text);

void add_bot_tests(void);
void add_folder_tests(void);
void add_lockstep_tests(void);
void add_position_tests(void);
