#include "render/board/roster.h"

/* In type sizes. A board that is narrower than its columns lets them reach past its sides. */
#define LEAST_WIDTH 8.0
#define MOST_WIDTH 14.0
#define GAP 0.7
#define GAUGE_HEIGHT 0.28

/* The player's head, as it is on the board. */
static void draw_number(PlyPen *pen, int seat, gboolean is_out, PlyPoint at, double size) {
  char number[] = {(char)('1' + seat), '\0'};
  PlyColour fill = ply_palette_fill(pen->theme, ply_role_player(seat));
  ply_path_circle(pen->cr, at.x, at.y, 0.75 * size);
  ply_colour_use(pen->cr, ply_colour_mix(ply_palette_tone(pen->theme, PLY_TONE_PAPER), fill,
                                         is_out ? 0.3 : 1));
  ply_ink_fill(pen->cr);
  ply_pen_set(pen, number, (PlyTextStyle){.size = 0.9 * size, .bold = TRUE});
  ply_colour_use(pen->cr, is_out ? ply_palette_text(pen->theme, PLY_ROLE_INK)
                                 : ply_palette_on(pen->theme, ply_role_player(seat)));
  ply_pen_show(pen, at.x, at.y, 0.5, 0.5);
}

static void draw_gauge(PlyPen *pen, int seat, double level, PlyBox box) {
  ply_path_rounded(pen->cr, box, box.height / 2);
  ply_pen_use_tone(pen, PLY_TONE_RULE);
  ply_ink_fill(pen->cr);
  box.width = MAX(level * box.width, box.height);
  ply_path_rounded(pen->cr, box, box.height / 2);
  ply_pen_use_fill(pen, ply_role_player(seat));
  ply_ink_fill(pen->cr);
}

static void draw_entry(PlyCanvas *canvas, int seat, PlyBox box) {
  const PlyRosterEntry *entry = &canvas->scene->surround.roster[seat];
  PlyPen *pen = &canvas->pen;
  double size = canvas->type_size, left = box.x + 1.8 * size, room = box.x + box.width - left;
  gboolean is_out = entry->level == 0;
  draw_number(pen, seat, is_out,
              (PlyPoint){(float)(box.x + 0.75 * size), (float)(box.y + 1.05 * size)}, size);
  ply_pen_set(pen, entry->name, (PlyTextStyle){.size = 0.9 * size, .bold = !is_out, .room = room});
  if (is_out)
    ply_pen_use_tone(pen, PLY_TONE_MUTED);
  else
    ply_pen_use_text(pen, PLY_ROLE_INK);
  ply_pen_show(pen, left, box.y + 0.5 * size, 0, 0.5);
  ply_pen_set(pen, entry->detail, (PlyTextStyle){.size = 0.82 * size, .room = room});
  ply_pen_use_tone(pen, PLY_TONE_MUTED);
  ply_pen_show(pen, left, box.y + 1.55 * size, 0, 0.5);
  if (!is_out)
    draw_gauge(pen, seat, entry->level,
               (PlyBox){left, box.y + 2.2 * size, room, GAUGE_HEIGHT * size});
}

static void draw_under(PlyCanvas *canvas, int count) {
  double size = canvas->type_size, top = canvas->board.y + canvas->board.height + GAP * size;
  int columns = MIN(count, PLY_ROSTER_COLUMNS);
  double width =
      CLAMP((canvas->board.width + GAP * size) / columns, LEAST_WIDTH * size, MOST_WIDTH * size);
  width = MIN(width, canvas->viewport.width / columns);
  double whole = columns * width - GAP * size;
  double left = MIN(canvas->board.x + (canvas->board.width - whole) / 2,
                    canvas->viewport.width - whole - GAP * size / 2);
  for (int seat = 0; seat < count; seat++) {
    int row = seat / columns;
    draw_entry(canvas, seat,
               (PlyBox){left + seat % columns * width, top + row * PLY_ROSTER_ROW_HEIGHT * size,
                        width - GAP * size});
  }
}

static void draw_beside(PlyCanvas *canvas, int count) {
  double size = canvas->type_size, gap = 2 * GAP * size;
  for (int seat = 0; seat < count; seat++)
    draw_entry(canvas, seat,
               (PlyBox){canvas->board.x + canvas->board.width + gap,
                        canvas->board.y + seat * PLY_ROSTER_ROW_HEIGHT * size,
                        PLY_ROSTER_WIDTH * size - gap});
}

/* A zoomed board covers its place. */
static PlyRosterPlace place_of(const PlyCanvas *canvas) {
  gboolean is_shown = canvas->scene->surround.n_players > 0 && !canvas->viewport.is_zoomed;
  return is_shown ? canvas->viewport.roster : PLY_ROSTER_NOWHERE;
}

void ply_roster_draw(PlyCanvas *canvas) {
  int count = canvas->scene->surround.n_players;
  if (place_of(canvas) != PLY_ROSTER_NOWHERE)
    (place_of(canvas) == PLY_ROSTER_BESIDE ? draw_beside : draw_under)(canvas, count);
}

PlyBox ply_roster_leave_out(const PlyCanvas *canvas, PlyBox box) {
  PlyBox board = canvas->board;
  double gap = GAP * canvas->type_size;
  if (place_of(canvas) == PLY_ROSTER_BESIDE)
    box.width = MIN(box.width, board.x + board.width + 2 * gap - box.x);
  else if (place_of(canvas) != PLY_ROSTER_NOWHERE)
    box.height = MIN(box.height, board.y + board.height + gap - box.y);
  return box;
}
