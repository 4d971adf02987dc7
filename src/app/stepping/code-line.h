/* A line of pseudo-code. It wraps under its own indent and a little more, which no label can. */
#pragma once

#include <gtk/gtk.h>

#define PLY_TYPE_CODE_LINE (ply_code_line_get_type())
G_DECLARE_FINAL_TYPE(PlyCodeLine, ply_code_line, PLY, CODE_LINE, GtkWidget)

GtkWidget *ply_code_line_new(const char *text);
