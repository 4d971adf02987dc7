/* Finds and starts a bot's program, with errors that tell its author how to put things right. */
#pragma once

#include "os/child.h"

gboolean ply_program_find(const PlyChildSpec *spec, GError **error);

/* `warn` may be NULL. */
PlyChild *ply_program_start(const PlyChildSpec *spec, PlyWarnFunc warn, GError **error);
