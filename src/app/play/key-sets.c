#include "app/play/key-sets.h"

#include "app/kit/arrow-keys.h"
#include "session/playback/people.h"

enum { LEFT_HAND, ARROWS, RIGHT_HAND, KEYPAD, N_SETS };

/* By move. X11 and Wayland both number the keys as the kernel does, plus 8. */
static const guint codes[N_SETS][4] = {
    [LEFT_HAND] = {25, 40, 39, 38},
    [RIGHT_HAND] = {31, 46, 45, 44},
    [KEYPAD] = {80, 85, 84, 83},
};

gboolean ply_keys_may_steer(PlyContext *context, GdkModifierType modifiers) {
  return !(modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK)) &&
         !ply_context_focus_is_in(context, GTK_TYPE_EDITABLE) &&
         !ply_context_focus_is_in(context, GTK_TYPE_TEXT_VIEW) &&
         !ply_context_focus_is_in(context, GTK_TYPE_POPOVER);
}

/* The seat of the first person, the second, and so on; or PLY_NO_SEAT. */
static int find_person(const PlyMatch *match, int rank) {
  for (int seat = 0; seat < match->state->n_players; seat++)
    if (match->players[seat]->agent->is_human && rank-- == 0)
      return seat;
  return PLY_NO_SEAT;
}

static PlyMove read_in_set(int set, guint key, guint code) {
  if (set == ARROWS)
    return ply_move_of_arrow_key(key);
  for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++)
    if (codes[set][move] == code)
      return move;
  return PLY_NO_MOVE;
}

PlyMove ply_key_sets_read(const PlyMatch *match, guint key, guint code, int *seat) {
  gboolean is_alone = __builtin_popcount(ply_seats_of_people(match)) == 1;
  for (int set = 0; set < N_SETS; set++) {
    PlyMove move = read_in_set(set, key, code);
    *seat = find_person(match, is_alone && set == ARROWS ? 0 : set);
    if (move != PLY_NO_MOVE && *seat != PLY_NO_SEAT)
      return move;
  }
  return PLY_NO_MOVE;
}

static gunichar letter_on(GdkDisplay *display, guint code) {
  guint key = 0;
  gdk_display_translate_key(display, code, 0, 0, &key, NULL, NULL, NULL);
  gunichar letter = gdk_keyval_to_unicode(key);
  return g_unichar_isgraph(letter) ? g_unichar_toupper(letter) : '?';
}

static char *name_set(int set, PlyMoveSet moves, GdkDisplay *display) {
  static const PlyMove order[] = {PLY_UP, PLY_LEFT, PLY_DOWN, PLY_RIGHT};
  GString *name = g_string_new(NULL);
  for (gsize i = 0; i < G_N_ELEMENTS(order); i++) {
    if (!ply_moves_have(moves, order[i]))
      continue;
    if (name->len > 0)
      g_string_append(name, "\u00A0");
    if (set == ARROWS)
      g_string_append(name, ply_move_arrow(order[i]));
    else if (set == KEYPAD)
      g_string_append_c(name, "8456"[i]);
    else
      g_string_append_unichar(name, letter_on(display, codes[set][order[i]]));
  }
  return g_string_free(name, FALSE);
}

char *ply_key_sets_describe(const PlyMatch *match, GdkDisplay *display) {
  PlyMoveSet moves = match->state->game->moves;
  int count = __builtin_popcount(ply_seats_of_people(match));
  if (count == 1) {
    g_autofree char *arrows = name_set(ARROWS, moves, display);
    g_autofree char *letters = name_set(LEFT_HAND, moves, display);
    return g_strdup_printf(_("Steer player %d with %s or %s."), find_person(match, 0) + 1, arrows,
                           letters);
  }
  GString *text = g_string_new(NULL);
  for (int set = 0; set < MIN(count, N_SETS); set++) {
    g_autofree char *keys = name_set(set, moves, display);
    g_string_append(text, set > 0 ? " " : "");
    g_string_append_printf(text, _("Player %d has %s."), find_person(match, set) + 1, keys);
  }
  return g_string_free(text, FALSE);
}
