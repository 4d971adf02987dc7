#include "document/format/branch-io.h"

#include "base/text.h"
#include "document/format/quote.h"

#define SEATED_LIST (PLY_KEY_SEATED | PLY_KEY_REPEATS)

const PlyKey ply_branch_keys[] = {
    {"seed"},
    {"seeded", PLY_KEY_REPEATS},
    {"player", PLY_KEY_SEATED},
    {"earlier", SEATED_LIST},
    {"memory", PLY_KEY_SEATED},
    {"moves", SEATED_LIST},
    {"memories", SEATED_LIST},
    {"efforts", SEATED_LIST},
    {"output", SEATED_LIST},
    {"failure", SEATED_LIST},
    {"bookmark", PLY_KEY_REPEATS},
    {0},
};

/* Something that a line says about one tick. */
typedef struct {
  const PlyField *field;
  guint32 tick;
  union {
    PlyMemory memory;
    int effort;
    guint length; /* of the part of the value that comes before "until", or before the text */
  };
} TickNote;

/* The notes of one key and seat, sorted by tick, and the next one that play will reach. */
typedef struct {
  GArray *notes;
  guint next;
} Track;

typedef enum { EARLIER, MEMORIES, EFFORTS, OUTPUT, FAILURE, SEEDED, BOOKMARK, N_TRACKS } TrackKind;

typedef struct {
  PlyTimeline *timeline;
  PlyFields fields;
  const PlyGame *game;
  int n_players;
  guint32 last;
  GByteArray *moves[PLY_MAX_PLAYERS];
  Track tracks[N_TRACKS][PLY_MAX_PLAYERS];
  PlyPlayer *final_players[PLY_MAX_PLAYERS];
  guint64 final_seed;
} BranchReader;

static void reader_clear(BranchReader *reader) {
  for (int seat = 0; seat < PLY_MAX_PLAYERS; seat++) {
    g_clear_pointer(&reader->moves[seat], g_byte_array_unref);
    g_clear_pointer(&reader->final_players[seat], ply_player_unref);
    for (TrackKind kind = 0; kind < N_TRACKS; kind++)
      g_clear_pointer(&reader->tracks[kind][seat].notes, g_array_unref);
  }
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BranchReader, reader_clear)

static const TickNote *peek(const Track *track) {
  gboolean has_more = track->notes && track->next < track->notes->len;
  return has_more ? &g_array_index(track->notes, TickNote, track->next) : NULL;
}

static const TickNote *take(Track *track, guint32 tick) {
  const TickNote *note = peek(track);
  if (!note || note->tick != tick)
    return NULL;
  track->next++;
  return note;
}

static gboolean append_draws(const PlyGame *game, GByteArray *all, GBytes *draws, GError **error) {
  guint last = MAX(all->len / sizeof(PlyDraw), 1) - 1;
  g_byte_array_append(all, g_bytes_get_data(draws, NULL), g_bytes_get_size(draws));
  return all->len == 0 || ply_draws_check_order(game, (const PlyDraw *)all->data + last,
                                                all->len / sizeof(PlyDraw) - last, error);
}

GBytes *ply_branch_read_draws(PlyFields fields, const PlyState *state, GError **error) {
  g_autoptr(GByteArray) all = g_byte_array_new();
  for (const PlyField *field = fields.items; field < fields.items + fields.count; field++) {
    if (g_strcmp0(field->key, state->game->draws_key) != 0 || !*field->value)
      continue;
    g_autoptr(GBytes) draws = ply_draws_parse(state, field->value, error);
    if (!draws || !append_draws(state->game, all, draws, error)) {
      ply_field_locate(field, error);
      return NULL;
    }
  }
  return g_byte_array_free_to_bytes(g_steal_pointer(&all));
}

static gboolean read_moves(BranchReader *reader, PlyFileQuota *quota, GError **error) {
  guint32 first = ply_timeline_last(reader->timeline);
  guint limit = MIN(quota->ticks, PLY_MAX_TICKS - first);
  guint longest = 0;
  for (int seat = 0; seat < reader->n_players; seat++)
    reader->moves[seat] = g_byte_array_new();
  for (guint i = 0; i < reader->fields.count; i++) {
    const PlyField *field = &reader->fields.items[i];
    if (!g_str_equal(field->key, "moves"))
      continue;
    GByteArray *moves = reader->moves[ply_field_seat(field)];
    if (!ply_moves_parse(field->value, reader->game->moves, limit, moves, error))
      return ply_field_locate(field, error);
    longest = MAX(longest, moves->len);
  }
  quota->ticks -= longest;
  reader->last = first + longest;
  return TRUE;
}

static gboolean parse_memory(const char *text, PlyMemory *memory, GError **error) {
  g_auto(GStrv) numbers = g_strsplit(text, ",", PLY_MEMORY_SLOTS + 1);
  guint count = g_strv_length(numbers);
  if (count == 0 || count > PLY_MEMORY_SLOTS)
    return ply_fail(error, _("a memory is one to %d numbers, written like “8,0,3”"),
                    PLY_MEMORY_SLOTS);
  *memory = (PlyMemory){0};
  for (guint i = 0; i < count; i++) {
    g_autofree char *number = ply_text_trim(numbers[i]);
    if (!ply_text_to_int(number, G_MININT32, G_MAXINT32, &memory->slots[i], error))
      return FALSE;
  }
  return TRUE;
}

static gboolean add_note(BranchReader *reader, TrackKind kind, TickNote note, const char *tick_text,
                         GError **error) {
  /* Efforts and output belong to a move, and the rest to the position that a move led to. */
  gboolean is_of_move = kind == EFFORTS || kind == OUTPUT;
  int min = (int)ply_timeline_last(reader->timeline) + !is_of_move;
  int max = (int)reader->last - is_of_move;
  if (kind == FAILURE)
    min--;
  if (kind == BOOKMARK)
    min = (int)ply_timeline_first(reader->timeline);
  if (min > max)
    return ply_fail(error, _("“%s” is about recorded moves, and there are none; remove this line"),
                    note.field->key);
  int tick;
  if (!ply_text_to_int(tick_text, min, max, &tick, error))
    return FALSE;
  note.tick = (guint32)tick;

  Track *track = &reader->tracks[kind][ply_field_seat(note.field)];
  if (!track->notes)
    track->notes = g_array_new(FALSE, FALSE, sizeof(TickNote));
  if (track->notes->len > (guint)(max - min))
    return ply_fail(error, _("“%s” is given twice for one tick; keep one"), note.field->key);
  g_array_append_val(track->notes, note);
  return TRUE;
}

/* "… until 40" */
static gboolean read_until(BranchReader *reader, TrackKind kind, const PlyField *field,
                           GError **error) {
  g_autofree char *lower = g_ascii_strdown(field->value, -1);
  const char *until = g_strrstr(lower, "until");
  if (!until)
    return ply_fail(error, _("this line must end with a tick, like “until 40”"));
  g_autofree char *tick = ply_text_trim(until + strlen("until"));
  return add_note(reader, kind, (TickNote){field, .length = until - lower}, tick, error);
}

/* "12=8,1 15=9" */
static gboolean read_list(BranchReader *reader, TrackKind kind, const PlyField *field,
                          GError **error) {
  g_auto(GStrv) words = ply_text_words(field->value);
  for (char **word = words; *word; word++) {
    char *value = strchr(*word, '=');
    if (!value)
      return ply_fail(error, _("each entry here is a tick and a value, written like “12=8”"));
    *value++ = '\0';
    TickNote note = {field};
    gboolean is_read = kind == MEMORIES
                           ? parse_memory(value, &note.memory, error)
                           : ply_text_to_int(value, 0, G_MAXINT32, &note.effort, error);
    if (!is_read || !add_note(reader, kind, note, *word, error))
      return FALSE;
  }
  return TRUE;
}

/* "12 Any text" */
static gboolean read_text(BranchReader *reader, TrackKind kind, const PlyField *field,
                          GError **error) {
  const char *end = field->value;
  while (*end && !ply_text_is_blank(g_utf8_get_char(end)))
    end = g_utf8_next_char(end);
  g_autofree char *tick = g_strndup(field->value, end - field->value);
  return add_note(reader, kind, (TickNote){field, .length = end - field->value}, tick, error);
}

static const struct {
  const char *key;
  gboolean (*read)(BranchReader *reader, TrackKind kind, const PlyField *field, GError **error);
} track_keys[N_TRACKS] = {
    [EARLIER] = {"earlier", read_until},  [MEMORIES] = {"memories", read_list},
    [EFFORTS] = {"efforts", read_list},   [OUTPUT] = {"output", read_text},
    [FAILURE] = {"failure", read_text},   [SEEDED] = {"seeded", read_until},
    [BOOKMARK] = {"bookmark", read_text},
};

static int compare_notes(gconstpointer a, gconstpointer b) {
  return (int)((const TickNote *)a)->tick - (int)((const TickNote *)b)->tick;
}

static gboolean sort_track(GArray *notes, GError **error) {
  g_array_sort(notes, compare_notes);
  for (guint i = 1; i < notes->len; i++) {
    const TickNote *note = &g_array_index(notes, TickNote, i);
    if (note->tick == note[-1].tick)
      return ply_field_fail(note->field, error, _("“%s” is given twice for one tick; keep one"),
                            note->field->key);
  }
  return TRUE;
}

static gboolean read_track(BranchReader *reader, TrackKind kind, PlyFileQuota *quota,
                           GError **error) {
  for (guint i = 0; i < reader->fields.count; i++) {
    const PlyField *field = &reader->fields.items[i];
    if (!g_str_equal(field->key, track_keys[kind].key))
      continue;
    if ((kind == EARLIER || kind == SEEDED) && quota->changes-- == 0)
      return ply_field_fail(field, error, _("a file holds %d changes of player or seed at most"),
                            PLY_MAX_CHANGES);
    if (!track_keys[kind].read(reader, kind, field, error))
      return ply_field_locate(field, error);
  }
  for (int seat = 0; seat < reader->n_players; seat++)
    if (reader->tracks[kind][seat].notes && !sort_track(reader->tracks[kind][seat].notes, error))
      return FALSE;
  return TRUE;
}

/* Reads the seed and the players at the end of the branch. Any that is not given stays as it was at
 * the fork. */
static gboolean read_final_players(BranchReader *reader, GError **error) {
  const PlyMatch *start = ply_timeline_end(reader->timeline);
  const PlyField *seed = ply_fields_find(reader->fields, "seed");
  reader->final_seed = start->chance.seed;
  if (seed && !ply_text_to_seed(seed->value, &reader->final_seed, error))
    return ply_field_locate(seed, error);
  for (int seat = 0; seat < reader->n_players; seat++) {
    const PlyField *player = ply_fields_find_seat(reader->fields, "player", seat);
    reader->final_players[seat] = player ? ply_player_parse(reader->game, player->value, error)
                                         : ply_player_ref(start->players[seat]);
    if (!reader->final_players[seat])
      return ply_field_locate(player, error);
  }
  return TRUE;
}

static char *text_before_until(const TickNote *note) {
  g_autofree char *text = g_strndup(note->field->value, note->length);
  return ply_text_trim(text);
}

static gboolean set_next_player(BranchReader *reader, int seat, GError **error) {
  const TickNote *note = peek(&reader->tracks[EARLIER][seat]);
  g_autofree char *text = note ? text_before_until(note) : NULL;
  g_autoptr(PlyPlayer) player = note ? ply_player_parse(reader->game, text, error)
                                     : ply_player_ref(reader->final_players[seat]);
  if (!player)
    return ply_field_locate(note->field, error);
  ply_timeline_set_player(reader->timeline, seat, player);
  return TRUE;
}

static gboolean set_next_seed(BranchReader *reader, GError **error) {
  const TickNote *note = peek(&reader->tracks[SEEDED][0]);
  g_autofree char *text = note ? text_before_until(note) : NULL;
  guint64 seed = reader->final_seed;
  if (note && !ply_text_to_seed(text, &seed, error))
    return ply_field_locate(note->field, error);
  ply_timeline_set_seed(reader->timeline, seed);
  return TRUE;
}

static gboolean set_start(BranchReader *reader, GError **error) {
  for (int seat = 0; seat < reader->n_players; seat++) {
    if (!set_next_player(reader, seat, error))
      return FALSE;
    const PlyField *field = ply_fields_find_seat(reader->fields, "memory", seat);
    PlyMemory memory;
    if (field && !parse_memory(field->value, &memory, error))
      return ply_field_locate(field, error);
    if (field)
      ply_timeline_set_memory(reader->timeline, seat, &memory);
  }
  return set_next_seed(reader, error);
}

/* The last `moves` line of a seat, or of any if it has none. */
static const PlyField *moves_field(const BranchReader *reader, int seat) {
  const PlyField *found = ply_fields_find(reader->fields, "moves");
  for (guint i = 0; i < reader->fields.count; i++) {
    const PlyField *field = &reader->fields.items[i];
    if (g_str_equal(field->key, "moves") && ply_field_seat(field) == seat)
      found = field;
  }
  return found;
}

static gboolean check_lengths(const BranchReader *reader, guint played, GError **error) {
  const PlyState *state = ply_timeline_end(reader->timeline)->state;
  for (int seat = 0; seat < reader->n_players; seat++)
    if (!ply_state_is_playing(state, seat) && reader->moves[seat]->len > played)
      return ply_field_fail(
          moves_field(reader, seat), error,
          _("the game ends for player %d at tick %u, but its moves go on; keep the first %u"),
          seat + 1, state->tick, played);
  for (int seat = 0; seat < reader->n_players; seat++)
    if (ply_state_is_playing(state, seat) && reader->moves[seat]->len <= played)
      return ply_field_fail(moves_field(reader, seat), error,
                            _("the moves of player %d stop at tick %u, while another’s go on; "
                              "give everyone who is playing as many"),
                            seat + 1, state->tick);
  return TRUE;
}

static GBytes *output_of(const TickNote *note) {
  char *text = ply_unquote(note->field->value + note->length);
  return g_bytes_new_take(text, strlen(text));
}

static gboolean play_tick(BranchReader *reader, guint played, GError **error) {
  const PlyMatch *end = ply_timeline_end(reader->timeline);
  guint32 now = end->state->tick;
  const TickNote *memories[PLY_MAX_PLAYERS] = {0};
  g_auto(PlyTick) tick = {0};
  for (int seat = 0; seat < PLY_MAX_PLAYERS; seat++)
    tick.turns[seat].move = PLY_NO_MOVE;
  for (int seat = 0; seat < reader->n_players; seat++) {
    const GByteArray *moves = reader->moves[seat];
    const TickNote *effort = take(&reader->tracks[EFFORTS][seat], now);
    const TickNote *output = take(&reader->tracks[OUTPUT][seat], now);
    memories[seat] = take(&reader->tracks[MEMORIES][seat], now + 1);
    tick.turns[seat] = (PlyTurn){
        .move = played < moves->len ? moves->data[played] : PLY_NO_MOVE,
        .effort = effort ? effort->effort : 0,
        .memory = memories[seat] ? memories[seat]->memory : end->memory[seat],
        .output = output ? output_of(output) : NULL,
    };
  }
  ply_timeline_append(reader->timeline, &tick);

  for (int seat = 0; seat < reader->n_players; seat++) {
    if (!take(&reader->tracks[EARLIER][seat], now + 1))
      continue;
    if (!set_next_player(reader, seat, error))
      return FALSE;
    if (memories[seat])
      ply_timeline_set_memory(reader->timeline, seat, &memories[seat]->memory);
  }
  return !take(&reader->tracks[SEEDED][0], now + 1) || set_next_seed(reader, error);
}

static void add_failures(BranchReader *reader) {
  for (int seat = 0; seat < reader->n_players; seat++) {
    const TickNote *note =
        take(&reader->tracks[FAILURE][seat], ply_timeline_last(reader->timeline));
    g_autofree char *message = note ? ply_unquote(note->field->value + note->length) : NULL;
    if (note)
      ply_timeline_add_failure(reader->timeline, seat, message);
  }
}

static void add_bookmarks(const GArray *notes, PlyBranch *branch) {
  for (guint i = 0; notes && i < notes->len; i++) {
    const TickNote *note = &g_array_index(notes, TickNote, i);
    g_autofree char *text = ply_unquote(note->field->value + note->length);
    ply_branch_set_bookmark(branch, note->tick, text);
  }
}

gboolean ply_branch_read(PlyBranch *branch, PlyFields fields, PlyFileQuota *quota, GError **error) {
  const PlyState *state = ply_timeline_end(branch->timeline)->state;
  g_auto(BranchReader) reader = {branch->timeline, fields, state->game, state->n_players};
  if (!read_final_players(&reader, error) || !read_moves(&reader, quota, error))
    return FALSE;
  for (TrackKind kind = 0; kind < N_TRACKS; kind++)
    if (!read_track(&reader, kind, quota, error))
      return FALSE;
  if (!set_start(&reader, error))
    return FALSE;
  for (guint played = 0; ply_timeline_last(branch->timeline) < reader.last; played++) {
    add_failures(&reader);
    if (!check_lengths(&reader, played, error) || !play_tick(&reader, played, error))
      return FALSE;
  }
  add_failures(&reader);
  add_bookmarks(reader.tracks[BOOKMARK][0].notes, branch);
  return TRUE;
}
