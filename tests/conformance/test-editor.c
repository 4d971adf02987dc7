#include "suite.h"

#include "model/catalog.h"
#include "model/editor.h"

#define MAX_STROKE_POINTS 8

/* A walk from cell to cell that stays on the board, as PlyStroke promises. */
static guint scribble(const PlyState *state, PlyRng *rng, PlyPoint points[MAX_STROKE_POINTS]) {
  int x = ply_rng_below(rng, state->width), y = ply_rng_below(rng, state->height);
  guint count = 0;

  points[count++] = (PlyPoint){x + 0.5F, y + 0.5F};
  for (int steps = ply_rng_below(rng, MAX_STROKE_POINTS); steps > 0; steps--) {
    PlyMove move = ply_rng_below(rng, 4);
    int next_x = x + ply_move_dx(move), next_y = y + ply_move_dy(move);

    if (next_x < 0 || next_x >= state->width || next_y < 0 || next_y >= state->height)
      continue;
    x = next_x;
    y = next_y;
    points[count++] = (PlyPoint){x + 0.5F, y + 0.5F};
  }
  return count;
}

static PlyState *edit_at_random(const PlyState *state, PlyRng *rng, GError **error) {
  const PlyEditor *editor = state->game->editor;
  PlyPoint points[MAX_STROKE_POINTS];
  PlyStroke stroke = {.points = points, .n_points = scribble(state, rng, points)};
  int n_tools = 0;

  if (ply_rng_below(rng, 10) == 0) {
    PlySetup setup = sample_setup(state->game, ply_rng_below(rng, N_SAMPLES));

    setup.n_players = state->n_players;
    return editor->reshape(state, &setup, error);
  }
  while (editor->tools[n_tools].name)
    n_tools++;
  stroke.tool = ply_rng_below(rng, n_tools);
  stroke.seat = between(rng, 0, MIN(state->n_players, state->game->max_players - 1));
  return editor->apply(state, &stroke, error);
}

/* Replaces the match by an edited one, unless the edit is refused, with a reason. */
static gboolean try_edit(PlyMatch **match, PlyRng *rng) {
  g_autoptr(GError) error = NULL;
  PlyState *state = edit_at_random((*match)->state, rng, &error);

  if (!state) {
    g_assert_error(error, PLY_ERROR, PLY_ERROR_INPUT);
    return FALSE;
  }
  g_assert_no_error(error);

  PlyMatch *edited = ply_match_new(state, (*match)->chance.seed);

  for (int seat = 0; seat < state->n_players; seat++)
    ply_match_set_player(edited, seat, (*match)->players[0]);
  ply_match_free(*match);
  *match = edited;
  return TRUE;
}

void test_edits_can_be_saved(gconstpointer data) {
  const PlyGame *game = data;
  Subject subject = {game, ply_catalog_find_agent(game, "random", NULL)};
  PlyRng rng = {1};
  int accepted = 0;

  for (int round = 0; round < 10 * N_SAMPLES; round++) {
    g_autoptr(PlyMatch) match = sample_match(&subject, round % N_SAMPLES, FALSE);

    for (int edit = 0; edit < 12; edit++) {
      /* Games are edited midway too, and after their end. */
      ply_test_play(match, ply_rng_below(&rng, 3));
      if (!try_edit(&match, &rng))
        continue;
      g_autoptr(PlyMatch) reopened = save_and_reopen(match);
      g_autoptr(PlyScene) scene = ply_state_describe(match->state, 0);

      assert_same_position(match, reopened);
      assert_drawable(scene);
      accepted++;
    }
  }
  g_assert_cmpint(accepted, >, 100);
}

void test_plays_edited_boards(gconstpointer data) {
  PlyRng rng = {2};

  for (int sample = 0; sample < N_SAMPLES; sample++) {
    g_autoptr(PlyMatch) match = sample_match(data, sample, FALSE);

    for (int edit = 0; match->state->game->editor && edit < 4; edit++)
      try_edit(&match, &rng);
    g_autoptr(PlyMatch) reopened = save_and_reopen(match);
    g_autoptr(PlyTimeline) played = play_out(match);
    g_autoptr(PlyTimeline) replayed = play_out(reopened);

    assert_same_position(ply_timeline_end(played), ply_timeline_end(replayed));
  }
}
