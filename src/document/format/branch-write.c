#include "document/format/branch-io.h"

#include "document/format/quote.h"

#define LINE_WIDTH 80

/* The lines of one repeating key, each filled before the next is begun. */
typedef struct {
  char *key;
  GString *text;
  gsize line_start;
} KeyLines;

typedef struct {
  KeyLines moves, memories, efforts;
  GString *earlier, *output;
  PlyMove run_move;
  guint run_length;
} SeatLines;

static KeyLines list_new(const char *key, int seat) {
  char *full = seat == PLY_NO_SEAT ? g_strdup(key) : g_strdup_printf("%s %d", key, seat + 1);
  return (KeyLines){full, g_string_new(NULL)};
}

static void list_add(KeyLines *list, const char *separator, const char *entry) {
  GString *text = list->text;
  if (text->len > 0 && text->len - list->line_start + strlen(entry) < LINE_WIDTH) {
    g_string_append(text, separator);
  } else {
    if (text->len > 0)
      g_string_append_c(text, '\n');
    list->line_start = text->len;
    g_string_append_printf(text, "%s: ", list->key);
  }
  g_string_append(text, entry);
}

/* Both free what they move to `out`. */
static void flush_text(GString *text, GString *out) {
  g_string_append_len(out, text->str, (gssize)text->len);
  g_string_free(text, TRUE);
}

static void flush_list(KeyLines *list, GString *out) {
  if (list->text->len > 0)
    g_string_append_c(list->text, '\n');
  flush_text(list->text, out);
  g_free(list->key);
}

static void end_run(SeatLines *lines) {
  char entry[16] = {ply_move_letter(lines->run_move)};
  if (lines->run_length > 1)
    g_snprintf(entry, sizeof entry, "%u%c", lines->run_length, ply_move_letter(lines->run_move));
  if (lines->run_length > 0)
    list_add(&lines->moves, "", entry);
  lines->run_length = 0;
}

static void add_move(SeatLines *lines, PlyMove move) {
  if (move != lines->run_move)
    end_run(lines);
  lines->run_move = move;
  lines->run_length++;
}

static char *format_memory(const PlyMemory *memory) {
  int count = PLY_MEMORY_SLOTS;
  while (count > 1 && memory->slots[count - 1] == 0)
    count--;
  GString *text = g_string_new(NULL);
  for (int slot = 0; slot < count; slot++)
    g_string_append_printf(text, slot ? ",%d" : "%d", memory->slots[slot]);
  return g_string_free(text, FALSE);
}

/* Whether the seat's memory must be written: it differs from what a reader would assume, which is
 * `memory` if `player`'s agent is still there, and otherwise zeros. */
static gboolean is_memory_new(const PlyMatch *match, int seat, const PlyPlayer *player,
                              const PlyMemory *memory) {
  static const PlyMemory blank;
  gboolean is_kept = player && player->agent == match->players[seat]->agent;
  return memcmp(&match->memory[seat], is_kept ? memory : &blank, sizeof blank) != 0;
}

static void append_player(GString *out, const char *key, int seat, const PlyPlayer *player) {
  g_autofree char *text = ply_player_format(player);
  g_string_append_printf(out, "%s %d: %s", key, seat + 1, text);
}

static void append_ticked_text(GString *out, guint32 tick, const char *text, gssize length) {
  g_string_append_printf(out, length == 0 || !*text ? "%u" : "%u ", tick);
  ply_quote_append(out, text, length);
  g_string_append_c(out, '\n');
}

static void add_turn(PlyBranchWriter *writer, SeatLines *lines, int seat, guint32 tick,
                     const PlyTurn *turn) {
  add_move(lines, turn->move);
  if (turn->effort) {
    g_autofree char *entry = g_strdup_printf("%u=%u", tick, MIN(turn->effort, G_MAXINT32));
    list_add(&lines->efforts, " ", entry);
  }
  if (turn->output) {
    gsize before = lines->output->len;
    g_string_append_printf(lines->output, "output %d: ", seat + 1);
    append_ticked_text(lines->output, tick, g_bytes_get_data(turn->output, NULL),
                       (gssize)g_bytes_get_size(turn->output));
    if (writer->bytes_to_cut > 0 || writer->lines_to_cut > 0) {
      writer->lines_to_cut -= MIN(writer->lines_to_cut, 1);
      writer->bytes_to_cut -= MIN(writer->bytes_to_cut, lines->output->len - before);
      g_string_truncate(lines->output, before);
    }
  }
}

/* `before` is the match one tick earlier, of which only players and memory are read. */
static void add_changes(PlyBranchWriter *writer, SeatLines *lines, int seat, const PlyMatch *before,
                        const PlyMatch *at) {
  const PlyPlayer *player = before->players[seat];
  if (player != at->players[seat] && !ply_player_equal(player, at->players[seat])) {
    append_player(lines->earlier, "earlier", seat, player);
    g_string_append_printf(lines->earlier, " until %u\n", at->state->tick);
    writer->changes++;
  }
  if (is_memory_new(at, seat, player, &before->memory[seat])) {
    g_autofree char *memory = format_memory(&at->memory[seat]);
    g_autofree char *entry = g_strdup_printf("%u=%s", at->state->tick, memory);
    list_add(&lines->memories, " ", entry);
  }
}

static gboolean walk(PlyBranchWriter *writer, const PlyTimeline *timeline, const PlyMatch *start,
                     SeatLines *lines, GError **error) {
  g_autoptr(PlyMatch) at = ply_match_copy(start);
  int n_players = at->state->n_players;
  while (at->state->tick < ply_timeline_last(timeline)) {
    for (int seat = 0; seat < n_players; seat++) {
      PlyTurn turn;
      if (ply_timeline_get_turn(timeline, at, seat, &turn) &&
          ply_moves_have(at->state->game->moves, turn.move))
        add_turn(writer, &lines[seat], seat, at->state->tick, &turn);
      else if (ply_state_is_playing(at->state, seat))
        return ply_fail(error, _("player %d has no move at tick %u"), seat + 1, at->state->tick);
    }
    /* The timeline keeps the players alive. */
    PlyMatch before = *at;
    ply_timeline_replay(timeline, at);
    for (int seat = 0; seat < n_players; seat++)
      add_changes(writer, &lines[seat], seat, &before, at);
    if (before.chance.seed != at->chance.seed) {
      g_string_append_printf(writer->out, "seeded: %" G_GUINT64_FORMAT " until %u\n",
                             before.chance.seed, at->state->tick);
      writer->changes++;
    }
  }
  return TRUE;
}

static void write_draws(GString *out, const PlyMatch *start, const PlyMatch *base) {
  const char *key = start->state->game->draws_key;
  const PlyDrawSyntax *syntax = start->state->game->draw_syntax;
  g_autoptr(GBytes) draws = ply_chance_coming(&start->chance);
  g_autoptr(GBytes) inherited = base ? ply_chance_coming(&base->chance) : g_bytes_new(NULL, 0);
  if (!key || g_bytes_equal(draws, inherited))
    return;
  gsize count = g_bytes_get_size(draws) / sizeof(PlyDraw);
  if (count == 0)
    g_string_append_printf(out, "%s:\n", key);
  const PlyDraw *draw = g_bytes_get_data(draws, NULL);
  KeyLines list = list_new(key, PLY_NO_SEAT);
  for (gsize i = 0; i < count; i++) {
    g_autofree char *entry = ply_draw_format(syntax, draw[i]);
    if (syntax)
      g_string_append_printf(out, "%s: %s\n", key, entry);
    else
      list_add(&list, " ", entry);
  }
  flush_list(&list, out);
}

static void write_failures(GString *out, const PlyTimeline *timeline, guint32 from) {
  const GArray *failures = ply_timeline_failures(timeline);
  for (guint i = 0; i < failures->len; i++) {
    const PlyFailure *failure = &g_array_index(failures, PlyFailure, i);
    if (failure->tick < from)
      continue;
    g_string_append_printf(out, "failure %d: ", failure->seat + 1);
    append_ticked_text(out, failure->tick, failure->message, -1);
  }
}

static void write_bookmarks(GString *out, const PlyBranch *branch) {
  for (guint i = 0; i < branch->bookmarks->len; i++) {
    const PlyBookmark *bookmark = &g_array_index(branch->bookmarks, PlyBookmark, i);
    if (bookmark->tick < ply_timeline_first(branch->timeline) ||
        bookmark->tick > ply_timeline_last(branch->timeline))
      continue;
    g_string_append(out, "bookmark: ");
    append_ticked_text(out, bookmark->tick, bookmark->note, -1);
  }
}

void ply_branch_write_players(PlyBranchWriter *writer, const PlyBranch *branch,
                              const PlyMatch *start, const PlyMatch *base) {
  const PlyMatch *end = ply_timeline_end(branch->timeline);
  if (!base || base->chance.seed != end->chance.seed)
    g_string_append_printf(writer->out, "seed: %" G_GUINT64_FORMAT "\n", end->chance.seed);
  for (int seat = 0; seat < end->state->n_players; seat++) {
    if (!base || !ply_player_equal(base->players[seat], end->players[seat])) {
      append_player(writer->out, "player", seat, end->players[seat]);
      g_string_append_c(writer->out, '\n');
    }
    if (is_memory_new(start, seat, base ? base->players[seat] : NULL,
                      base ? &base->memory[seat] : NULL)) {
      g_autofree char *memory = format_memory(&start->memory[seat]);
      g_string_append_printf(writer->out, "memory %d: %s\n", seat + 1, memory);
    }
  }
}

gboolean ply_branch_write_play(PlyBranchWriter *writer, const PlyBranch *branch,
                               const PlyMatch *start, const PlyMatch *base, GError **error) {
  int n_players = start->state->n_players;
  SeatLines lines[PLY_MAX_PLAYERS];
  for (int seat = 0; seat < n_players; seat++)
    lines[seat] = (SeatLines){list_new("moves", seat), list_new("memories", seat),
                              list_new("efforts", seat), g_string_new(NULL), g_string_new(NULL)};

  write_draws(writer->out, start, base);
  gboolean is_whole = walk(writer, branch->timeline, start, lines, error);
  for (int seat = 0; seat < n_players; seat++) {
    end_run(&lines[seat]);
    flush_text(lines[seat].earlier, writer->out);
    flush_list(&lines[seat].moves, writer->out);
  }
  write_bookmarks(writer->out, branch);
  write_failures(writer->out, branch->timeline, start->state->tick);
  for (int seat = 0; seat < n_players; seat++) {
    flush_list(&lines[seat].memories, writer->out);
    flush_list(&lines[seat].efforts, writer->out);
    flush_text(lines[seat].output, writer->out);
  }
  return is_whole;
}
