/* A game as its file holds it: a position for each turn, and no moves. */
#pragma once

#include "games/battlesnake/api/api.h"

#define PLY_MAX_RECORDED_TURNS 10000

typedef struct {
  PlyBattle *battle;
  json_object *snakes; /* borrowed: the list from which its seats were read */
  json_object *you;    /* borrowed; may be NULL */
  int line;
} PlyRecordedTurn;

typedef struct {
  PlyApiGame game;
  GArray *turns;       /* PlyRecordedTurn, one after another */
  json_object *result; /* borrowed: the line that names the winner, or NULL */
  /* Borrowed: a snake that died on the move after the last turn, as it then lay; or NULL. */
  json_object *obituary;
  GString *notice;
} PlySavedGame;

PlySavedGame ply_record_new(void);
void ply_record_clear(PlySavedGame *record);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PlySavedGame, ply_record_clear)

static inline PlyRecordedTurn *ply_record_turn(const PlySavedGame *record, guint index) {
  return &g_array_index(record->turns, PlyRecordedTurn, index);
}

/* Each adds a turn. A frame has no size, so the record must have one by then. */
gboolean ply_record_add_request(PlySavedGame *record, json_object *request, int line,
                                GError **error);
gboolean ply_record_add_frame(PlySavedGame *record, json_object *frame, int line, GError **error);

/* If the record has no size yet: the least of the usual ones that holds these json_objects. */
void ply_record_guess_size(PlySavedGame *record, const GPtrArray *frames);

/* Puts the turns in order, and drops those that repeat. */
void ply_record_sort(PlySavedGame *record);
