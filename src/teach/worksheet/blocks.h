/* A lesson's text, on paper. */
#pragma once

#include "teach/worksheet/printer.h"

/* `blocks` holds PlyTextBlocks, and may be NULL. A key has the choices ticked, and explained. */
void ply_printer_put_blocks(PlyPrinter *printer, const GArray *blocks);
