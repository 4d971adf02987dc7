/* Tron's table, and its lines in a scenario. */
#include "games/tron/tron.h"

#include "games/grid/picture.h"
#include "games/tron/bugs/bugs.h"
#include "games/tron/judge/judge.h"

static const PlyKey keys[] = {
    {"board", PLY_KEY_PICTURE}, {"heading", PLY_KEY_SEATED}, {"to fill"}, {NULL}};

static gboolean read_heading(PlyGrid *grid, int seat, const PlyField *field, GError **error) {
  PlyBody *body = &grid->bodies[seat];
  PlyMove heading = PLY_NO_MOVE;
  if (field == NULL)
    return TRUE;
  if (seat >= grid->state.n_players)
    return ply_field_fail(field, error, _("there is no player %d on the board"), seat + 1);
  if (!ply_move_parse(field->value, PLY_DIRECTIONS, &heading, error))
    return ply_field_locate(field, error);
  if (body->length > 1 && heading != body->heading)
    return ply_field_fail(field, error,
                          _("the trail of player %d already heads %s; remove this line"), seat + 1,
                          ply_move_phrase(body->heading));
  body->heading = heading;
  return TRUE;
}

/* A lone player that has cut itself off still owes the cells that it could reach at the start. */
static gboolean read_goal(PlyGrid *grid, const PlyField *field, GError **error) {
  int to_fill = ply_tron_count_room(grid, 0);
  if (field != NULL && grid->state.n_players > 1)
    return ply_field_fail(field, error, _("“to fill” is for a lone player; remove this line"));
  if (!ply_field_to_int(field, to_fill, ply_grid_count_free(grid), &to_fill, error))
    return FALSE;
  ply_tron_set_goal(grid, to_fill);
  return TRUE;
}

static PlyState *read_position(const PlySetup *setup, PlyFields fields, PlyChance *chance,
                               GError **error) {
  g_autoptr(PlyGrid) grid = ply_grid_read(setup, fields, chance->seed, FALSE, error);
  if (grid == NULL)
    return NULL;
  for (int seat = 0; seat < PLY_GRID_MAX_PLAYERS; seat++)
    if (!read_heading(grid, seat, ply_fields_find_seat(fields, "heading", seat), error))
      return NULL;
  if (!read_goal(grid, ply_fields_find(fields, "to fill"), error))
    return NULL;
  return (PlyState *)g_steal_pointer(&grid);
}

static void write_position(const PlyState *state, GString *out) {
  const PlyGrid *grid = ply_grid_of(state);
  ply_grid_write(grid, out);
  for (int seat = 0; seat < state->n_players; seat++) {
    const PlyBody *body = &grid->bodies[seat];
    if (body->length == 1 && body->heading != PLY_NO_MOVE)
      g_string_append_printf(out, "heading %d: %s\n", seat + 1, ply_move_name(body->heading));
  }
  if (state->n_players == 1 && grid->counter != ply_tron_count_room(grid, 0))
    g_string_append_printf(out, "to fill: %d\n", grid->counter);
}

static double watch_room(const PlyState *state, int seat) {
  return ply_tron_count_room(ply_grid_of(state), seat);
}

static const PlyWatch watches[] = {
    {N_("room"), N_("The free cells that the head can reach"), watch_room},
    {"length", N_("The cells in the trail, with the head"), ply_grid_watch_length},
    {N_("free"), N_("The free cells on the board"), ply_grid_watch_free},
    {NULL},
};

static const PlyChoice causes[] = {
    PLY_GRID_CAUSES,
    {"own-trail", N_("hit its own trail")},
    {"trail", N_("hit another player’s trail")},
    {"head-on", N_("met another player head-on")},
    {"filled", N_("filled every cell")},
    {NULL},
};
G_STATIC_ASSERT(G_N_ELEMENTS(causes) == PLY_TRON_FILLED + 1);

static const PlyEvent events[] = {PLY_GRID_EVENTS, {NULL}};

static const PlyBugList *const bug_lists[] = {&ply_flood_fill_bugs, &ply_voronoi_bugs,
                                              &ply_minimax_bugs, &ply_alpha_beta_bugs, NULL};

const PlyGame ply_tron_game = {
    .name = "tron",
    .label = N_("Tron"),
    .is_grid = TRUE,
    .moves = PLY_DIRECTIONS,
    .default_width = 25,
    .default_height = 25,
    .min_side = 1,
    .max_side = PLY_GRID_MAX_SIDE,
    .default_players = 2,
    .min_players = 1,
    .max_players = PLY_GRID_MAX_PLAYERS,
    .default_agents = {"flood-fill"},
    .causes = causes,
    .watches = watches,
    .keys = keys,
    .events = events,
    .editor = &ply_tron_editor,
    .judge = &ply_tron_judge,
    .evaluation = &ply_tron_evaluation,
    .practice = &ply_tron_practice,
    .bug_lists = bug_lists,
    .wire = &ply_tron_wire,
    .formats = ply_tron_formats,
    .start = ply_tron_start,
    .read = read_position,
    .write = write_position,
    .options = ply_grid_options,
    .is_fatal = ply_tron_is_fatal,
    .move_set = ply_tron_move_set,
    .advance = ply_tron_advance,
    .describe = ply_tron_describe,
    .locate = ply_grid_locate,
};
