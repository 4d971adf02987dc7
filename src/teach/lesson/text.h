/* Turns Markdown into plain styled text: a link becomes its words and address, a picture its
 * description, and HTML the characters that it is written with. */
#pragma once

#include "base/base.h"

#include <cmark.h>

/* Appends one block, as Pango markup and as plain words. Either may be NULL. */
void ply_lesson_text_append(cmark_node *block, GString *markup, GString *prose);
