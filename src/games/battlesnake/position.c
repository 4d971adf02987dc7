/* Reading a position. position-write.c writes it. */
#include "games/battlesnake/position.h"

#include "base/text.h"
#include "games/grid/picture.h"

const PlyKey ply_battle_keys[] = {
    {"board", PLY_KEY_PICTURE},
    {"hazards", PLY_KEY_PICTURE},
    {"food"},
    {"map"},
    {"snake", PLY_KEY_SEATED},
    {"id", PLY_KEY_SEATED},
    {"health", PLY_KEY_SEATED},
    {"body", PLY_KEY_SEATED},
    {"stacked", PLY_KEY_SEATED},
    {NULL},
};

static const PlyLegend legend = {
    ".*" PLY_BATTLE_ARROWS "12345678",
    N_("use . for free, * for food, 1 to 8 for the heads and ^ > v < for their bodies"),
    PLY_BATTLE_MAX_SIDE};

static int line_of(const PlyField *field, int row) {
  return g_array_index(field->rows, PlyRow, row).line;
}

/* A picture's first row is the top one. */
static char *mark_at(const PlyPicture *picture, PlyCoord cell) {
  return &picture->marks->str[(picture->height - 1 - cell.y) * picture->width + cell.x];
}

static PlyCoord cell_of(const PlyPicture *picture, const char *mark) {
  int index = (int)(mark - picture->marks->str);
  return (PlyCoord){(gint8)(index % picture->width),
                    (gint8)(picture->height - 1 - index / picture->width)};
}

static gboolean find_piece_behind(const PlyBattle *battle, const PlyPicture *picture,
                                  PlyCoord *piece) {
  for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++) {
    PlyCoord behind = ply_battle_step(battle, *piece, ply_move_turn(move, 2));
    if (ply_battle_contains(battle, behind.x, behind.y) &&
        *mark_at(picture, behind) == PLY_BATTLE_ARROWS[move]) {
      *piece = behind;
      return TRUE;
    }
  }
  return FALSE;
}

/* Takes the snake out of the picture, so that any arrow that is left belongs to none. */
static void lift_snake(PlyBattle *battle, PlyPicture *picture, int seat) {
  const char *head = strchr(picture->marks->str, '1' + seat);
  if (head == NULL)
    return;
  PlyCoord piece = cell_of(picture, head);
  do {
    ply_battle_append(battle, seat, piece);
    *mark_at(picture, piece) = '.';
  } while (find_piece_behind(battle, picture, &piece));
}

static gboolean lift_all(PlyBattle *battle, PlyPicture *picture, GError **error) {
  for (int seat = 0; seat < battle->state.n_players; seat++) {
    if (!ply_picture_refuse_twice(picture, (char)('1' + seat), error))
      return FALSE;
    lift_snake(battle, picture, seat);
  }
  for (const char *mark = picture->marks->str; *mark != '\0'; mark++) {
    PlyCoord cell = cell_of(picture, mark);
    ply_battle_tile(battle, cell)->has_food = *mark == '*';
    if (strchr(PLY_BATTLE_ARROWS, *mark) != NULL)
      return ply_fail_at(error, picture->field->source,
                         line_of(picture->field, picture->height - 1 - cell.y),
                         _("the piece on %d,%d is in no snake; each piece must point at the next "
                           "one towards its head, and only one at each"),
                         cell.x, cell.y);
  }
  return TRUE;
}

static int count_seats(const PlyPicture *picture, PlyFields fields) {
  int count = 1;
  for (int seat = 0; seat < PLY_MAX_PLAYERS; seat++)
    if (strchr(picture->marks->str, '1' + seat) != NULL ||
        ply_fields_find_seat(fields, "body", seat) || ply_fields_find_seat(fields, "ended", seat))
      count = seat + 1;
  return count;
}

static PlyBattle *read_board(PlySetup setup, PlyFields fields, guint64 seed, GError **error) {
  g_autoptr(GString) marks = g_string_new(NULL);
  PlyPicture picture = {ply_fields_find(fields, "board"), marks};
  const PlyField *culprit = picture.field ? picture.field : ply_fields_find(fields, "game");
  g_autoptr(PlyBattle) battle = NULL;
  if (picture.field == NULL) {
    battle = (PlyBattle *)ply_state_start(&setup, seed, error);
  } else if (ply_picture_read(&picture, &legend, error)) {
    setup = (PlySetup){setup.game, picture.width, picture.height, count_seats(&picture, fields),
                       setup.rules};
    battle = ply_setup_validate(&setup, error) ? ply_battle_new(&setup) : NULL;
  } else {
    return NULL;
  }
  if (battle == NULL && culprit != NULL)
    ply_field_locate(culprit, error);
  if (battle == NULL || (picture.field != NULL && !lift_all(battle, &picture, error)))
    return NULL;
  return g_steal_pointer(&battle);
}

static gboolean read_hazard_row(PlyBattle *battle, const char *text, int y, GError **error) {
  g_auto(GStrv) words = ply_text_words(text);
  if ((int)g_strv_length(words) != battle->state.width)
    return ply_fail(error, _("give this row %d cells, as the board has, with spaces between them"),
                    battle->state.width);
  for (gint8 x = 0; words[x] != NULL; x++) {
    int layers = 0;
    if (!g_str_equal(words[x], ".") &&
        !ply_text_to_int(words[x], 0, PLY_BATTLE_MAX_LAYERS, &layers, error))
      return FALSE;
    ply_battle_tile(battle, (PlyCoord){x, (gint8)y})->hazards = layers;
  }
  return TRUE;
}

static gboolean read_hazards(PlyBattle *battle, const PlyField *field, GError **error) {
  int height = battle->state.height;
  if (field == NULL)
    return TRUE;
  if (*field->value != '\0' || field->rows == NULL || (int)field->rows->len != height)
    return ply_field_fail(field, error, _("draw %d rows of hazards on the lines below this one"),
                          height);
  for (int row = 0; row < height; row++) {
    g_autoptr(GError) cause = NULL;
    if (!read_hazard_row(battle, g_array_index(field->rows, PlyRow, row).text, height - 1 - row,
                         &cause))
      return ply_fail_at(error, field->source, line_of(field, row), "%s", cause->message);
  }
  return TRUE;
}

/* Adds the cells to a snake's body, or for PLY_NO_SEAT puts food on them. */
static gboolean read_cells(PlyBattle *battle, const PlyField *field, int seat, GError **error) {
  g_auto(GStrv) words = ply_text_words(field != NULL ? field->value : "");
  if (seat != PLY_NO_SEAT && (int)g_strv_length(words) > ply_battle_max_length(battle))
    return ply_field_fail(field, error, _("a snake on this board is %d long at most"),
                          ply_battle_max_length(battle));
  for (char **word = words; *word != NULL; word++) {
    PlyCoord cell;
    if (!ply_battle_parse_cell(battle, *word, &cell, error))
      return ply_field_locate(field, error);
    if (seat != PLY_NO_SEAT)
      ply_battle_append(battle, seat, cell);
    else
      ply_battle_tile(battle, cell)->has_food = TRUE;
  }
  return TRUE;
}

static const char *text_of(const PlyField *field) {
  return field != NULL ? ply_battle_intern(field->value) : NULL;
}

/* The outcome itself is read later, with those of any game. */
static gboolean is_dead(const PlyField *ended) {
  return ended != NULL && g_ascii_strncasecmp(ended->value, "won", strlen("won")) != 0;
}

static gboolean read_body(PlyBattle *battle, PlyFields fields, int seat, GError **error) {
  const PlyField *body = ply_fields_find_seat(fields, "body", seat);
  int *length = &battle->snakes[seat].length, stacked = 0;
  if (body != NULL && *length > 0)
    return ply_field_fail(body, error, _("snake %d is on the board already; remove this line"),
                          seat + 1);
  if (!read_cells(battle, body, seat, error))
    return FALSE;
  if (*length == 0)
    return is_dead(ply_fields_find_seat(fields, "ended", seat)) ||
           ply_field_fail(ply_fields_find(fields, "board"), error,
                          _("there is no head %d on the board; number the heads from 1"), seat + 1);
  if (!ply_field_to_int(ply_fields_find_seat(fields, "stacked", seat), 0,
                        ply_battle_max_length(battle) - *length, &stacked, error))
    return FALSE;
  while (stacked-- > 0)
    ply_battle_append(battle, seat, ply_battle_body(battle, seat)[*length - 1]);
  return TRUE;
}

PlyState *ply_battle_read(const PlySetup *setup, PlyFields fields, PlyChance *chance,
                          GError **error) {
  g_autoptr(PlyBattle) battle = read_board(*setup, fields, chance->seed, error);
  if (battle == NULL || !read_hazards(battle, ply_fields_find(fields, "hazards"), error) ||
      !read_cells(battle, ply_fields_find(fields, "food"), PLY_NO_SEAT, error))
    return NULL;
  ply_battle_set_map(battle, text_of(ply_fields_find(fields, "map")));
  for (int seat = 0; seat < battle->state.n_players; seat++) {
    PlyBattlesnake *snake = &battle->snakes[seat];
    snake->name = text_of(ply_fields_find_seat(fields, "snake", seat));
    snake->id = text_of(ply_fields_find_seat(fields, "id", seat));
    if (!read_body(battle, fields, seat, error) ||
        !ply_field_to_int(ply_fields_find_seat(fields, "health", seat), 1, PLY_FULL_HEALTH,
                          &snake->health, error))
      return NULL;
  }
  return (PlyState *)g_steal_pointer(&battle);
}
