/* The games that a web server is told of, one at a time. Each has an id of its own, a /start, a
 * /move for each of a run of positions, and an /end. A visit belongs to one thread at a time. */
#pragma once

#include "bots/transport/site.h"
#include "model/wire.h"

typedef struct {
  PlySite *site;
  const PlyWebProtocol *protocol;
  int timeout_ms; /* 0 for none */
  GString *json;
  /* The game that is under way, if any. */
  char *game_id;
  PlyState *position; /* the last that it was sent */
  int seat;
} PlyVisit;

/* Takes `site`. */
PlyVisit *ply_visit_new(PlySite *site, const PlyWebProtocol *protocol, int timeout_ms);

/* A game that is under way is ended first, in the background. Our own exit waits for that. */
void ply_visit_free(PlyVisit *visit);

/* Whether this position comes next in the game that is under way. */
gboolean ply_visit_goes_on(const PlyVisit *visit, const PlyState *state, int seat);

/* Ends any game that is under way, and starts one from here. */
PlyHttpResult ply_visit_start(PlyVisit *visit, const PlyState *state, int seat,
                              GCancellable *cancellable, GError **error);

/* `terms` needs only its latencies and shouts. `extra` is one more member for the request. */
PlyHttpResult ply_visit_move(PlyVisit *visit, const PlyState *state, PlyWebTerms terms,
                             const char *extra, GCancellable *cancellable, GError **error);

/* Does nothing unless a game is under way. A NULL `state` abandons it at its last position. */
void ply_visit_end(PlyVisit *visit, const PlyState *state, GCancellable *cancellable);
