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

/* The same on TWO_ROOMS, for a reply that must be accepted. */
PlyExplanation *explain(const char *reply);

/* "kind@x,y" for each shape on a layer, as of `step`. */
void assert_drawn(const PlyExplanation *explanation, guint step, const char *layer,
                  const char *expected);

/* A value of each node as of `step`, from the root on, with - for none. NULL names the score. */
void assert_values(const PlyExplanation *explanation, guint step, const char *name,
                   const char *expected);

guint count_node_shapes(const PlyExplanation *explanation, guint32 node);

/* The warnings, one to a line. A pattern of one line allows one warning at most. */
void assert_warned(const PlyExplanation *explanation, const char *pattern);

#define PATIENT ((PlyBotSpec){.timeout_ms = 20000})
#define EACH(action) "while read -r line; do " action "; done"

/* Seats a bot that runs `script` in sh. The match owns it. */
PlyPlayer *seat_script(PlyMatch *match, const char *script, PlyBotSpec spec);

void add_compare_tests(void);
void add_contest_tests(void);
void add_large_reply_tests(void);
void add_node_tests(void);
void add_process_tests(void);
void add_reply_tests(void);
void add_request_tests(void);
void add_slip_tests(void);
void add_watcher_tests(void);
void add_web_tests(void);
