/* The board as shapes, and the roster under it. */
#include "games/battlesnake/battlesnake.h"

#define BODY_WIDTH 0.6F

static const PlyLayer order_layer = {
    "body-order", N_("Body order"),
    N_("The turns until each cell is free, if its snake does not eat"), PLY_ROLE_INK,
    .hidden = TRUE};

static const PlyLayer layers_layer = {
    "hazard-layers", N_("Hazard layers"),
    N_("In the corner: how many layers a hazard has, if more than one"), PLY_ROLE_WALL};

/* As rough ground, which shows through whatever an agent or a bot tints; or as a wall, if nobody
 * can survive it. */
static void describe_hazard(const PlyBattle *battle, PlyCoord cell, PlyScene *scene) {
  int layers = ply_battle_tile(battle, cell)->hazards;
  g_autofree char *count = g_strdup_printf("%d", layers);
  g_autofree char *name =
      g_strdup_printf(ngettext("Hazard, %d layer", "Hazard, %d layers", layers), layers);
  PlyShape hazard = ply_battle_shape(battle, cell, PLY_SHAPE_CELL, PLY_ROLE_WALL);
  PlyShape tag = ply_shape_label(PLY_SHAPE_NUMBER, PLY_ROLE_WALL, PLY_STYLE_AIMED | PLY_STYLE_ROUGH,
                                 PLY_UP, ply_battle_corner(battle, cell), count);
  gboolean is_deadly = ply_battle_health_after(battle, PLY_FULL_HEALTH, cell) == 0;
  hazard.style = is_deadly ? PLY_STYLE_SOLID : PLY_STYLE_ROUGH;
  hazard.strength = 1;
  hazard.text = name;
  ply_scene_add(scene, NULL, &hazard);
  if (layers > 1 && !is_deadly)
    ply_scene_add(scene, &layers_layer, &tag);
}

static void describe_tiles(const PlyBattle *battle, PlyScene *scene) {
  for (int i = 0; i < ply_battle_area(battle); i++) {
    PlyCoord cell = ply_battle_coord(battle, i);
    PlyPoint at = ply_battle_centre(battle, cell);
    if (battle->tiles[i].hazards > 0)
      describe_hazard(battle, cell, scene);
    if (battle->tiles[i].has_food)
      ply_scene_add(
          scene, NULL,
          &(PlyShape){PLY_SHAPE_PRIZE, PLY_ROLE_PRIZE, .x = at.x, at.y, .text = _("Food")});
  }
}

static PlyPoint nudge(PlyPoint point, PlyMove move, float reach) {
  return (PlyPoint){point.x + reach * (float)ply_move_dx(move),
                    point.y + reach * (float)ply_move_dy(move)};
}

static void add_stretch(PlyShape *line, GArray *points, PlyScene *scene) {
  line->points = (const PlyPoint *)points->data;
  line->n_points = points->len;
  ply_scene_add(scene, NULL, line);
  g_array_set_size(points, 0);
}

/* From the tail up to entry `first`. A body that crosses an edge, or has a gap, takes several
 * lines, which are too short to taper. A tail that is stacked, and so will stay, is blunt too. */
static void describe_body(const PlyBattle *battle, int seat, int first, PlyStyle style,
                          PlyScene *scene) {
  const PlyCoord *body = ply_battle_body(battle, seat);
  int stacked = ply_battle_count_stacked(battle, seat);
  g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(PlyPoint));
  g_autofree char *name = g_strdup_printf(_("Body of player %d"), seat + 1);
  PlyShape line = {PLY_SHAPE_BODY, ply_role_player(seat),
                   .style = style | (stacked > 0 ? 0 : PLY_STYLE_TAPERED), .width = BODY_WIDTH,
                   .text = style == 0 ? name : NULL};
  for (int i = MAX(battle->snakes[seat].length - stacked - 1, first); i >= first; i--) {
    PlyPoint centre = ply_battle_centre(battle, body[i]);
    g_array_append_val(points, centre);
    if (i == first || ABS(body[i].x - body[i - 1].x) + ABS(body[i].y - body[i - 1].y) <= 1)
      continue;
    PlyMove across = ply_battle_move_between(battle, body[i], body[i - 1]);
    PlyPoint leaving = nudge(centre, across, 0.2F);
    PlyPoint entering = nudge(ply_battle_centre(battle, body[i - 1]), across, -0.2F);
    g_array_append_vals(points, &leaving, across != PLY_NO_MOVE);
    line.style &= ~PLY_STYLE_TAPERED;
    add_stretch(&line, points, scene);
    g_array_append_vals(points, &entering, across != PLY_NO_MOVE);
  }
  add_stretch(&line, points, scene);
}

/* A snake that has just died is shown where it was, since its head may have left the board. */
static int first_shown(const PlyBattle *battle, int seat) {
  return !ply_battle_is_alive(battle, seat) && battle->snakes[seat].length > 1;
}

static void describe_snake(const PlyBattle *battle, int seat, PlyScene *scene) {
  gboolean is_alive = ply_battle_is_alive(battle, seat);
  PlyStyle style = is_alive ? 0 : PLY_STYLE_GHOST;
  PlyPoint at = ply_battle_locate(&battle->state, seat, PLY_NO_MOVE);
  char number[] = {(char)('1' + seat), '\0'};
  describe_body(battle, seat, first_shown(battle, seat), style, scene);
  ply_scene_add(scene, NULL,
                &(PlyShape){PLY_SHAPE_HEAD, ply_role_player(seat),
                            ply_battle_default_move(&battle->state, seat), .style = style, at.x,
                            at.y, .text = number});
  /* On the edge of the cell that it entered, so that two crashes stay apart. */
  PlyPoint crash = nudge(at, battle->state.players[seat].last_move, 0.6F);
  if (!is_alive)
    ply_scene_add(scene, NULL,
                  &(PlyShape){PLY_SHAPE_CROSS, PLY_ROLE_DANGER, .x = crash.x, crash.y});
}

static void describe_order(const PlyBattle *battle, int seat, PlyScene *scene) {
  int length = battle->snakes[seat].length;
  for (int i = length - 1; i > 0; i--) {
    PlyCoord cell = ply_battle_body(battle, seat)[i];
    PlyShape number = ply_battle_shape(battle, cell, PLY_SHAPE_NUMBER, PLY_ROLE_INK);
    g_autofree char *text = g_strdup_printf("%d", length - i);
    number.text = text;
    if (!ply_coord_equal(cell, ply_battle_head(battle, seat)))
      ply_scene_add(scene, &order_layer, &number);
  }
}

static char *word_condition(const PlyBattle *battle, int seat) {
  const PlyBattlesnake *snake = &battle->snakes[seat];
  int killer = ply_battle_killer(battle, seat);
  if (ply_battle_is_alive(battle, seat))
    /* TRANSLATORS: a snake's health, then its length. There is very little room. */
    return g_strdup_printf(_("♥ %d, %d long"), snake->health, snake->length);
  return killer != PLY_NO_SEAT && killer != seat ? g_strdup_printf(_("Killed by %d"), killer + 1)
                                                 : g_strdup(C_("a player", "Out"));
}

static PlyRosterEntry roster_entry(const PlyBattle *battle, int seat) {
  const PlyBattlesnake *snake = &battle->snakes[seat];
  g_autofree char *unnamed = g_strdup_printf(_("Player %d"), seat + 1);
  g_autofree char *detail = word_condition(battle, seat);
  return (PlyRosterEntry){
      snake->name != NULL ? snake->name : g_intern_string(unnamed), g_intern_string(detail),
      ply_battle_is_alive(battle, seat) ? (float)snake->health / PLY_FULL_HEALTH : 0};
}

void ply_battle_describe(const PlyState *state, int seat, PlyScene *scene) {
  const PlyBattle *battle = ply_battle_of(state);
  scene->surround = (PlySurround){
      .y_is_up = TRUE, .wraps = ply_battle_wraps(battle), .n_players = state->n_players};
  ply_scene_declare(scene, &order_layer);
  describe_tiles(battle, scene);
  for (int each = 0; each < state->n_players; each++)
    if (state->players[each].events & PLY_BATTLE_DEATH)
      describe_snake(battle, each, scene);
  for (int each = 0; each < state->n_players; each++) {
    scene->surround.roster[each] = roster_entry(battle, each);
    if (!ply_battle_is_alive(battle, each))
      continue;
    describe_snake(battle, each, scene);
    describe_order(battle, each, scene);
  }
}

PlyPoint ply_battle_locate(const PlyState *state, int seat, PlyMove move) {
  const PlyBattle *battle = ply_battle_of(state);
  PlyCoord head = ply_battle_body(battle, seat)[first_shown(battle, seat)];
  return ply_battle_centre(battle,
                           move != PLY_NO_MOVE ? ply_battle_step(battle, head, move) : head);
}
