/* The lists that are typed in a grading's form, or an autograder's. Each item is trimmed, and an
 * empty one is left out. */
#pragma once

#include <gtk/gtk.h>

GStrv ply_form_split(const char *text, const char *separators);
GStrv ply_form_lines(GtkTextBuffer *buffer);
