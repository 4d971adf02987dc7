/* A bot's reply, turned into the same decision and trace that a built-in agent makes. Only a wrong
 * move voids it: anything else that is wrong is left out, with a warning. */
#pragma once

#include "base/json.h"
#include "bots/protocol/warnings.h"
#include "model/agent.h"

/* `root` is what ply_reply_parse() gave. The warnings are the same with or without a trace, except
 * for those about the trace's own limits. */
gboolean ply_reply_read(json_object *root, const PlyRequest *request, PlyDecision *decision,
                        PlyWarnings *warnings, GError **error);
