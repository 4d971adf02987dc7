/* Listens to a websocket until it closes. */
#pragma once

#include "bots/transport/http.h"

/* Appends a line to `reply` for each message. The request needs a timeout, which each message has
 * anew, and a `fault`. Its endpoint is not used. */
PlyHttpResult ply_websocket_listen(GUri *address, const PlyHttpRequest *request, GString *reply);
