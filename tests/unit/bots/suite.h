#pragma once

#include "support/support.h"

#include "bots/bot.h"

/* Going up leads to 2 cells, and going down to 9. Straight on is a wall. */
#define TWO_ROOMS                                                                                  \
  "game: tron\nboard:\n"                                                                           \
  "# . . # 2\n"                                                                                    \
  "> > 1 # #\n"                                                                                    \
  ". . . . #\n"                                                                                    \
  ". . . . .\n"

/* The first player's decision, were `reply` its recorded answer. Quotes are typed as '. */
PlyExplanation *explain_reply(const char *scenario, const char *reply, GError **error);

/* Seats a bot that runs `script` in sh. The match owns it. */
PlyPlayer *seat_script(PlyMatch *match, const char *script, PlyBotSpec spec);

void add_compare_tests(void);
void add_contest_tests(void);
void add_process_tests(void);
void add_reply_tests(void);
void add_request_tests(void);
void add_watcher_tests(void);
