#include "model/move.h"

#include "base/text.h"

static const struct {
  const char *name, *arrow, *label, *phrase, *headline;
  char letter;
} moves_table[] = {
    /* TRANSLATORS: the lower-case words stand inside sentences, as in "goes up". */
    {"up", "↑", N_("Up"), NC_("move", "up"), N_("Goes up"), 'U'},
    {"right", "→", N_("Right"), NC_("move", "right"), N_("Goes right"), 'R'},
    {"down", "↓", N_("Down"), NC_("move", "down"), N_("Goes down"), 'D'},
    {"left", "←", N_("Left"), NC_("move", "left"), N_("Goes left"), 'L'},
    {"stay", "•", N_("Stay"), NC_("move", "stay"), N_("Stays"), 'S'},
    {"none", "", N_("No move"), NC_("move", "nothing"), N_("No move"), '-'},
};

const char *ply_move_name(PlyMove move) {
  return moves_table[move].name;
}

char ply_move_letter(PlyMove move) {
  return moves_table[move].letter;
}

const char *ply_move_arrow(PlyMove move) {
  return moves_table[move].arrow;
}

const char *ply_move_label(PlyMove move) {
  return _(moves_table[move].label);
}

const char *ply_move_phrase(PlyMove move) {
  return g_dpgettext2(NULL, "move", moves_table[move].phrase);
}

const char *ply_move_headline(PlyMove move) {
  return _(moves_table[move].headline);
}

static void list_moves(PlyMoveSet moves, const char *(*word)(PlyMove),
                       const char *words[PLY_N_MOVES + 1]) {
  for (PlyMove move = 0; move < PLY_N_MOVES; move++)
    if (ply_moves_have(moves, move))
      *words++ = word(move);
  *words = NULL;
}

char *ply_moves_list(PlyMoveSet moves, const char *(*word)(PlyMove)) {
  const char *words[PLY_N_MOVES + 1];
  list_moves(moves, word, words);
  return ply_text_alternatives(words);
}

char *ply_moves_phrase(PlyMoveSet moves) {
  return ply_moves_list(moves, ply_move_phrase);
}

PlyMove ply_move_from_letter(char letter) {
  PlyMove move = 0;
  while (move < PLY_NO_MOVE && moves_table[move].letter != g_ascii_toupper(letter))
    move++;
  return move;
}

gboolean ply_move_parse(const char *name, PlyMoveSet allowed, PlyMove *move, GError **error) {
  g_autofree char *folded = ply_text_fold(name);
  for (PlyMove candidate = 0; candidate < PLY_N_MOVES; candidate++) {
    if (ply_moves_have(allowed, candidate) && g_str_equal(folded, ply_move_name(candidate))) {
      *move = candidate;
      return TRUE;
    }
  }
  const char *names[PLY_N_MOVES + 1];
  list_moves(allowed, ply_move_name, names);
  return ply_fail_unknown(error, _("“%s” is not a move here"), folded, names);
}

static const char *letter_as_word(PlyMove move) {
  return (const char *const[]){"U", "R", "D", "L", "S"}[move];
}

static gboolean refuse_letter(const char *at, PlyMoveSet allowed, GError **error) {
  g_autofree char *choices = ply_moves_list(allowed, letter_as_word);
  if (*at == '\0')
    return ply_fail(error, _("a count needs a move after it: %s"), choices);
  g_autofree char *letter = g_strndup(at, g_utf8_next_char(at) - at);
  g_autofree char *shown = ply_text_one_line(letter);
  return ply_fail(error, _("“%s” is not a move here; use %s, with optional counts as in 3U2D"),
                  shown, choices);
}

gboolean ply_moves_parse(const char *letters, PlyMoveSet allowed, guint limit, GByteArray *moves,
                         GError **error) {
  for (const char *at = letters; *at != '\0'; at = g_utf8_next_char(at)) {
    if (ply_text_is_blank(g_utf8_get_char(at)))
      continue;
    guint64 count = g_ascii_isdigit(*at) ? g_ascii_strtoull(at, (char **)&at, 10) : 1;
    PlyMove move = ply_move_from_letter(*at);
    if (!ply_moves_have(allowed, move))
      return refuse_letter(at, allowed, error);
    if (count == 0)
      return ply_fail(error, _("a count of moves starts at 1"));
    if (count > limit || moves->len + count > limit)
      return ply_fail(error, _("too many moves; the limit is %u"), limit);
    guint start = moves->len;
    g_byte_array_set_size(moves, start + (guint)count);
    memset(moves->data + start, (int)move, count);
  }
  return TRUE;
}
