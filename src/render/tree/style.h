/* How a node looks, in the forms that draw each one by itself. */
#pragma once

#include "render/pen.h"
#include "render/tree/slots.h"

typedef struct {
  PlyColour fill, rim, text;
  gboolean is_bold, is_dashed;
} PlyNodeStyle;

PlyNodeStyle ply_node_style(const PlyDiagram *diagram, guint32 slot, PlyTheme theme);

/* Fills and strokes the current path. `weight` is the width of a thin line. */
void ply_node_paint(cairo_t *cr, PlyNodeStyle style, double weight);

/* The colour of the player whose move leads to the slot. */
PlyRole ply_slot_role(const PlyDiagram *diagram, guint32 slot);

/* A highlighter's stroke behind a node that was found. */
void ply_node_draw_glow(const PlyPen *pen, PlyBox box, double margin);

/* On the corner of a node that takes a prize. */
void ply_node_draw_prize(const PlyPen *pen, PlyBox box, double radius);

/* An exclamation mark in a disc, for a node that has a problem. For one that hides another's, the
 * disc is hollow. */
void ply_node_draw_alarm(const PlyPen *pen, PlyAlarm alarm, gboolean is_folded, double x, double y,
                         double radius);

/* Sets a text, a little smaller if that is what it takes to fit, and else cut short. */
PlyBox ply_pen_set_to_fit(PlyPen *pen, const char *text, PlyTextStyle type, double room);
