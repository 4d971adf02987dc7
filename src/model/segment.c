#include "model/segment.h"

#define MIN_TICKS 128
#define KEYFRAME_BYTES_A_TICK 8
#define MOVE_BITS 4
/* Output is dropped a segment at a time, so none may hold much of it. */
#define MAX_OUTPUT_BYTES (PLY_MAX_FILE_BYTES / 32)

/* Kinds below PLY_MEMORY_SLOTS are those slots. */
enum { NOTE_EFFORT = PLY_MEMORY_SLOTS, NOTE_DRAW };

typedef struct {
  guint32 offset : 24; /* in ticks from the keyframe */
  guint32 seat : 4;
  guint32 kind : 4;
} Place;

G_STATIC_ASSERT(PLY_NO_MOVE < 1 << MOVE_BITS);
G_STATIC_ASSERT(PLY_MAX_TICKS <= 1 << 24 && PLY_MAX_PLAYERS <= 1 << 4 && NOTE_DRAW < 1 << 4);

typedef struct {
  Place place;
  gint32 value;
} Note;

typedef struct {
  Place place;
  GBytes *bytes;
} Output;

static gconstpointer element_at(GArray *array, guint index) {
  return array->data + (gsize)index * g_array_get_element_size(array);
}

static const Place *place_at(GArray *entries, guint index) {
  return element_at(entries, index);
}

/* How many notes, or outputs, come before `offset`. */
static guint count_before(GArray *entries, guint offset) {
  guint low = 0;
  guint high = entries ? entries->len : 0;
  while (low < high) {
    guint middle = (low + high) / 2;
    if (place_at(entries, middle)->offset < offset)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static gboolean is_at(GArray *entries, guint index, guint offset) {
  return entries && index < entries->len && place_at(entries, index)->offset == offset;
}

static void add_note(PlySegment *segment, Note note) {
  if (!segment->notes)
    segment->notes = g_array_new(FALSE, FALSE, sizeof(Note));
  g_array_append_val(segment->notes, note);
}

static void clear_output(gpointer output) {
  g_bytes_unref(((Output *)output)->bytes);
}

static void add_output(PlySegment *segment, Output output) {
  if (!segment->outputs)
    segment->outputs = ply_array_new(sizeof(Output), clear_output);
  segment->output_bytes += g_bytes_get_size(g_bytes_ref(output.bytes));
  g_array_append_val(segment->outputs, output);
}

PlySegment *ply_segment_new(const PlyMatch *match, guint first_draw) {
  PlySegment *segment = g_new0(PlySegment, 1);
  g_atomic_ref_count_init(&segment->references);
  segment->first = match->state->tick;
  segment->first_draw = first_draw;
  segment->keyframe = ply_match_copy(match);
  g_clear_pointer(&segment->keyframe->chance.script, g_bytes_unref);
  segment->moves = g_array_new(FALSE, FALSE, (match->state->n_players + 1) / 2);
  return segment;
}

static PlySegment *copy_moves(const PlySegment *segment, guint length) {
  PlySegment *copy = ply_segment_new(segment->keyframe, segment->first_draw);
  g_array_append_vals(copy->moves, segment->moves->data, length);
  for (guint i = 0, count = count_before(segment->notes, length); i < count; i++)
    add_note(copy, g_array_index(segment->notes, Note, i));
  return copy;
}

PlySegment *ply_segment_without_output(const PlySegment *segment) {
  return copy_moves(segment, segment->moves->len);
}

PlySegment *ply_segment_until(const PlySegment *segment, guint32 tick) {
  guint length = tick - segment->first;
  PlySegment *copy = copy_moves(segment, length);
  for (guint i = 0, count = count_before(segment->outputs, length); i < count; i++)
    add_output(copy, g_array_index(segment->outputs, Output, i));
  return copy;
}

PlySegment *ply_segment_ref(PlySegment *segment) {
  g_atomic_ref_count_inc(&segment->references);
  return segment;
}

void ply_segment_unref(PlySegment *segment) {
  if (!g_atomic_ref_count_dec(&segment->references))
    return;
  ply_match_free(segment->keyframe);
  g_array_unref(segment->moves);
  g_clear_pointer(&segment->notes, g_array_unref);
  g_clear_pointer(&segment->outputs, g_array_unref);
  g_free(segment);
}

gboolean ply_segment_is_shared(PlySegment *segment) {
  return !g_atomic_ref_count_compare(&segment->references, 1);
}

gboolean ply_segment_is_full(const PlySegment *segment) {
  gsize worth = segment->keyframe->state->size / KEYFRAME_BYTES_A_TICK;
  return segment->moves->len >= MAX(MIN_TICKS, worth) || segment->output_bytes >= MAX_OUTPUT_BYTES;
}

static void add_extras(PlySegment *segment, int seat, const PlyMemory *before,
                       const PlyTurn *turn) {
  guint offset = segment->moves->len;
  for (int slot = 0; slot < PLY_MEMORY_SLOTS; slot++)
    if (turn->memory.slots[slot] != before->slots[slot])
      add_note(segment, (Note){{offset, seat, slot}, turn->memory.slots[slot]});
  if (turn->effort)
    add_note(segment, (Note){{offset, seat, NOTE_EFFORT}, (gint32)turn->effort});
  if (turn->output)
    add_output(segment, (Output){{offset, seat}, turn->output});
}

void ply_segment_add_tick(PlySegment *segment, const PlyMatch *before, const PlyTick *tick) {
  guint8 moves[PLY_MAX_PLAYERS / 2] = {0};
  for (int seat = 0; seat < before->state->n_players; seat++) {
    gboolean plays = ply_state_is_playing(before->state, seat);
    moves[seat / 2] |= (plays ? tick->turns[seat].move : PLY_NO_MOVE) << (seat % 2 * MOVE_BITS);
    if (plays)
      add_extras(segment, seat, &before->memory[seat], &tick->turns[seat]);
  }
  g_array_append_vals(segment->moves, moves, 1);
}

void ply_segment_add_draw(PlySegment *segment, guint number) {
  add_note(segment, (Note){{segment->moves->len - 1, 0, NOTE_DRAW}, (gint32)number});
}

static PlyMove move_at(const PlySegment *segment, guint offset, int seat) {
  if (seat >= segment->keyframe->state->n_players)
    return PLY_NO_MOVE;
  const guint8 *moves = element_at(segment->moves, offset);
  return (moves[seat / 2] >> (seat % 2 * MOVE_BITS)) % (1 << MOVE_BITS);
}

int ply_segment_get_tick(const PlySegment *segment, const PlyMatch *at, PlyTick *tick) {
  guint offset = at->state->tick - segment->first;
  for (int seat = 0; seat < PLY_MAX_PLAYERS; seat++)
    tick->turns[seat] =
        (PlyTurn){.move = move_at(segment, offset, seat), .memory = at->memory[seat]};

  int draw = -1;
  for (guint i = count_before(segment->notes, offset); is_at(segment->notes, i, offset); i++) {
    const Note *note = &g_array_index(segment->notes, Note, i);
    PlyTurn *turn = &tick->turns[note->place.seat];
    if (note->place.kind == NOTE_DRAW)
      draw = note->value;
    else if (note->place.kind == NOTE_EFFORT)
      turn->effort = (guint32)note->value;
    else
      turn->memory.slots[note->place.kind] = note->value;
  }
  for (guint i = count_before(segment->outputs, offset); is_at(segment->outputs, i, offset); i++) {
    const Output *output = &g_array_index(segment->outputs, Output, i);
    tick->turns[output->place.seat].output = output->bytes;
  }
  return draw;
}

guint ply_segment_count_draws(const PlySegment *segment, guint32 tick) {
  guint draws = segment->first_draw;
  for (guint i = 0, count = count_before(segment->notes, tick - segment->first); i < count; i++)
    draws += place_at(segment->notes, i)->kind == NOTE_DRAW;
  return draws;
}
