/* The student fills in each option's flood, ring by ring, and then gives the option its score. */
#include "teach/practice/practice-private.h"

#define DRY (-1)

typedef struct {
  int ring; /* or DRY */
  PlyRole role;
  PlyStyle style;
} FloodedCell;

typedef struct {
  PlyMove option;
  double score;
  const char *sum;    /* the option's last remark, or NULL */
  FloodedCell *cells; /* by place */
  int n_cells, first_ring, last_ring;
  int n_blanks;     /* the cells whose rings are asked for */
  guint first_turn; /* the answers that come before its own */
} Flood;

typedef struct {
  int count;
  Flood floods[PLY_N_MOVES];
  guint n_answers;
} Floods;

static int area_of(const PlyState *state) {
  return state->width * state->height;
}

static void free_floods(gpointer data) {
  Floods *all = data;
  for (int i = 0; i < all->count; i++)
    g_free(all->floods[i].cells);
  g_free(all);
}

/* Reading the trace. */

static Flood *flood_of(Floods *all, const PlyExplanation *explanation, PlyMove move) {
  const PlyOption *option = ply_decision_option(&explanation->decision, move);
  int area = area_of(explanation->match->state);
  if (option == NULL || option->fatal)
    return NULL;
  for (int i = 0; i < all->count; i++)
    if (all->floods[i].option == move)
      return &all->floods[i];
  Flood *flood = &all->floods[all->count++];
  *flood = (Flood){move, option->score, .cells = g_new(FloodedCell, area), .first_ring = G_MAXINT};
  for (int place = 0; place < area; place++)
    flood->cells[place] = (FloodedCell){DRY, PLY_ROLE_REGION};
  return flood;
}

/* What one step shows of a cell. */
typedef struct {
  int n_tints;
  gboolean is_queued;
  PlyRole role;
  PlyStyle style;
} CellView;

static CellView *view_cells(const PlyState *state, const PlyMoment *moment) {
  CellView *views = g_new0(CellView, area_of(state));
  g_autoptr(PlyScene) scene = ply_scene_new(0, 0, TRUE);
  ply_moment_describe(moment, scene);
  for (guint i = 0; i < scene->shapes->len; i++) {
    const PlyShape *shape = ply_scene_shape(scene, i);
    int place = ply_place_of(state, (PlyPoint){shape->x, shape->y});
    if (shape->kind == PLY_SHAPE_CELL && !(shape->style & PLY_STYLE_OUTLINE) && place >= 0)
      views[place] = (CellView){views[place].n_tints + 1, FALSE, shape->role, shape->style};
  }
  for (guint i = 0; i < moment->queue->len; i++) {
    int place = ply_place_of(state, g_array_index(moment->queue, PlyQueued, i).cell);
    if (place != PLY_NO_PLACE)
      views[place].is_queued = TRUE;
  }
  return views;
}

/* A cell is flooded when it is tinted, or taken from the queue. It keeps an owner's colour, but not
 * a region's, which tells the option that is chosen. */
static void read_cell(Flood *flood, int place, CellView before, CellView after, int level) {
  FloodedCell *cell = &flood->cells[place];
  gboolean is_tinted = after.n_tints > before.n_tints;
  if (cell->ring != DRY || after.is_queued || !(is_tinted || before.is_queued))
    return;
  cell->ring = MAX(level, 0);
  if (is_tinted && (after.style & PLY_STYLE_HATCHED ||
                    (after.role >= PLY_ROLE_PLAYER && after.role < PLY_ROLE_REGION)))
    *cell = (FloodedCell){cell->ring, after.role, after.style};
  flood->n_cells++;
  flood->first_ring = MIN(flood->first_ring, cell->ring);
  flood->last_ring = MAX(flood->last_ring, cell->ring);
}

static Floods *read_floods(const PlyExplanation *explanation) {
  const PlyState *state = explanation->match->state;
  Floods *all = g_new0(Floods, 1);
  g_autofree CellView *before = g_new0(CellView, area_of(state));
  for (guint step = 0; step < ply_trace_count_steps(explanation->trace); step++) {
    g_autoptr(PlyMoment) moment = ply_moment_new(explanation->trace, step);
    CellView *after = view_cells(state, moment);
    Flood *flood = flood_of(all, explanation, moment->option);
    for (int place = 0; flood != NULL && place < area_of(state); place++)
      read_cell(flood, place, before[place], after[place], moment->level);
    if (flood != NULL)
      flood->sum = moment->remark;
    g_free(before);
    before = after;
  }
  return all;
}

/* The neighbour in the earliest ring, or PLY_NO_PLACE. */
static int source_of(const Flood *flood, const PlyState *state, int place) {
  int source = PLY_NO_PLACE;
  for (PlyMove way = PLY_UP; way <= PLY_LEFT; way++) {
    int beside = ply_place_beside(state, place, way);
    if (beside != PLY_NO_PLACE && flood->cells[beside].ring != DRY &&
        (source == PLY_NO_PLACE || flood->cells[beside].ring < flood->cells[source].ring))
      source = beside;
  }
  return source;
}

/* It spreads one cell a ring. One that comes all at once can still be counted. */
static gboolean is_flood(const Flood *flood, const PlyState *state) {
  for (int place = 0; place < area_of(state); place++) {
    int ring = flood->cells[place].ring, source = source_of(flood, state, place);
    if (ring > flood->first_ring &&
        (source == PLY_NO_PLACE || flood->cells[source].ring != ring - 1))
      return FALSE;
  }
  return flood->n_cells > 0 && !isnan(flood->score) &&
         (flood->last_ring > flood->first_ring || flood->score == flood->n_cells);
}

/* Counting the same room again teaches nothing, so only its score is asked for. */
static gboolean is_repeat(const Floods *all, const Flood *flood, const PlyState *state) {
  for (const Flood *former = all->floods; former < flood; former++) {
    gboolean is_same = former->score == former->n_cells && flood->score == flood->n_cells;
    for (int place = 0; place < area_of(state); place++)
      is_same &= (former->cells[place].ring == DRY) == (flood->cells[place].ring == DRY);
    if (is_same)
      return TRUE;
  }
  return FALSE;
}

static gboolean lay_out_answers(Floods *all, const PlyState *state) {
  for (Flood *flood = all->floods; flood < all->floods + all->count; flood++) {
    if (!is_flood(flood, state))
      return FALSE;
    for (int place = 0; place < area_of(state); place++)
      flood->n_blanks += flood->cells[place].ring > flood->first_ring;
    if (is_repeat(all, flood, state))
      flood->n_blanks = 0;
    flood->first_turn = all->n_answers;
    all->n_answers += flood->n_blanks + 1;
  }
  return all->count > 0;
}

static gpointer solve(const PlyExplanation *explanation, GCancellable *cancellable,
                      GError **error) {
  if (!explanation->match->state->game->is_grid || !ply_practice_is_small(explanation))
    return NULL;
  Floods *all = read_floods(explanation);
  if (!lay_out_answers(all, explanation->match->state))
    g_clear_pointer(&all, free_floods);
  return all;
}

/* The work so far. */

static const Flood *current_flood(const PlyPractice *practice) {
  const Floods *all = practice->solution;
  const Flood *flood = &all->floods[all->count - 1];
  while (flood->first_turn > practice->answers->len)
    flood--;
  return flood;
}

static gboolean wants_score(const PlyPractice *practice, const Flood *flood) {
  return practice->answers->len >= flood->first_turn + flood->n_blanks;
}

static gboolean is_known(const PlyPractice *practice, const Flood *flood, int place) {
  guint end = MIN(practice->answers->len, flood->first_turn + flood->n_blanks);
  for (guint i = flood->first_turn; i < end; i++)
    if (ply_practice_answer_at(practice, i)->place == place)
      return TRUE;
  return flood->n_blanks > 0 && flood->cells[place].ring == flood->first_ring;
}

static gboolean is_blank(const PlyPractice *practice, const Flood *flood, int place) {
  return flood->cells[place].ring != DRY && !is_known(practice, flood, place);
}

static char *explain_score(const Flood *flood) {
  g_autofree char *score = ply_practice_number(flood->score);
  g_autofree char *sum = ply_text_typeset(g_strdup(flood->sum != NULL ? flood->sum : score));
  if (flood->score != flood->n_cells)
    return g_strdup_printf(_("Going %s scores %s."), ply_move_phrase(flood->option), sum);
  return g_strdup_printf(ngettext("Going %s, the flood covers %d cell.",
                                  "Going %s, the flood covers %d cells.", flood->n_cells),
                         ply_move_phrase(flood->option), flood->n_cells);
}

static char *explain_ring(const Flood *flood, const PlyState *state, int place) {
  int ring = flood->cells[place].ring;
  g_autofree char *name = ply_place_name(state, place);
  if (ring == DRY)
    return g_strdup_printf(_("The flood never reaches %s."), name);
  g_autofree char *source = ply_place_name(state, source_of(flood, state, place));
  return g_strdup_printf(_("%s is first reached from %s, in ring %d, so it is in ring %d."), name,
                         source, ring - 1, ring);
}

static PlyPracticeMark check(PlyPractice *practice, PlyPracticeAnswer answer, char **comment) {
  const Flood *flood = current_flood(practice);
  const PlyState *state = ply_practice_state(practice);
  if (isnan(answer.value)) {
    *comment = g_strdup(_("Type a number first."));
    return PLY_MARK_NONE;
  }
  if (wants_score(practice, flood)) {
    *comment = explain_score(flood);
    practice->marked = PLY_NO_PLACE;
    return ply_practice_is_close(answer.value, flood->score) ? PLY_MARK_RIGHT : PLY_MARK_WRONG;
  }
  if (is_known(practice, flood, answer.place)) {
    *comment = g_strdup(_("That cell has its number already."));
    return PLY_MARK_NONE;
  }
  int ring = flood->cells[answer.place].ring;
  *comment = explain_ring(flood, state, answer.place);
  return ring != DRY && answer.value == ring ? PLY_MARK_RIGHT : PLY_MARK_WRONG;
}

static gboolean next(const PlyPractice *practice, PlyPracticeAnswer *answer) {
  const Flood *flood = current_flood(practice);
  *answer =
      (PlyPracticeAnswer){PLY_NO_PLACE, wants_score(practice, flood) ? flood->score : INFINITY};
  for (int place = 0; place < area_of(ply_practice_state(practice)); place++)
    if (!wants_score(practice, flood) && is_blank(practice, flood, place) &&
        flood->cells[place].ring < answer->value)
      *answer = (PlyPracticeAnswer){place, flood->cells[place].ring};
  return practice->answers->len < ((const Floods *)practice->solution)->n_answers;
}

static double progress(const PlyPractice *practice) {
  return (double)practice->answers->len / ((const Floods *)practice->solution)->n_answers;
}

/* On the nearest blank, whatever its ring. */
static int rest(const PlyPractice *practice) {
  const Flood *flood = current_flood(practice);
  const PlyState *state = ply_practice_state(practice);
  PlyPoint from =
      practice->answers->len > flood->first_turn
          ? ply_place_cell(state,
                           ply_practice_answer_at(practice, practice->answers->len - 1)->place)
          : state->game->locate(state, practice->explanation->seat, flood->option);
  int nearest = PLY_NO_PLACE;
  float least = INFINITY;
  for (int place = 0; !wants_score(practice, flood) && place < area_of(state); place++) {
    PlyPoint cell = ply_place_cell(state, place);
    float distance = fabsf(cell.x - floorf(from.x)) + fabsf(cell.y - floorf(from.y));
    if (is_blank(practice, flood, place) && distance < least) {
      nearest = place;
      least = distance;
    }
  }
  return nearest;
}

/* A flood with owners is worth doing only where two of them meet. */
static gboolean is_contested(const Flood *flood, const PlyState *state) {
  for (int place = 0; place < area_of(state); place++) {
    int source = source_of(flood, state, place);
    if (flood->cells[place].ring == DRY || source == PLY_NO_PLACE)
      continue;
    if (flood->cells[place].role == PLY_ROLE_REGION ||
        flood->cells[place].role != flood->cells[source].role)
      return TRUE;
  }
  return FALSE;
}

/* There is a choice to make, and no option is a mere hole. */
static double interest(const PlyPractice *practice) {
  const Floods *all = practice->solution;
  gboolean scores_differ = FALSE, are_wide = TRUE;
  for (int i = 0; i < all->count; i++) {
    scores_differ |= all->floods[i].score != all->floods[0].score;
    are_wide &= all->floods[i].n_cells >= 3;
  }
  return (2.0 * scores_differ + 2 * (all->n_answers >= 12 && all->n_answers <= 28) + are_wide +
          is_contested(&all->floods[0], ply_practice_state(practice))) /
         6;
}

static gboolean has_rings(const Floods *all) {
  return all->n_answers > (guint)all->count;
}

static char *rule(const PlyPractice *practice) {
  const Floods *all = practice->solution;
  gboolean scores_are_counts = TRUE;
  for (int i = 0; i < all->count; i++)
    scores_are_counts &= all->floods[i].score == all->floods[i].n_cells;
  const char *scoring = scores_are_counts
                            ? _("An option’s score is the number of cells that its flood covers.")
                            : _("Then score the option as the player’s code says.");
  if (!has_rings(all))
    return g_strdup(scoring);
  return g_strjoin(
      " ",
      _("Flood the board for each option. The first ring is given. Number every other cell that "
        "the flood reaches: its ring is one more than the least ring beside it."),
      scoring, NULL);
}

static char *ask_score(const Flood *flood) {
  return g_strdup_printf(_("What is the score of going %s?"), ply_move_phrase(flood->option));
}

static char *prompt(const PlyPractice *practice) {
  const Flood *flood = current_flood(practice);
  if (wants_score(practice, flood))
    return ask_score(flood);
  g_autofree char *name = ply_place_name(ply_practice_state(practice), practice->cursor);
  return g_strdup_printf(_("Going %s, which ring is %s in?"), ply_move_phrase(flood->option), name);
}

static void ask(const PlyPractice *practice, GStrvBuilder *questions) {
  const Floods *all = practice->solution;
  for (int i = 0; i < all->count; i++)
    ply_practice_add_question(questions, ask_score(&all->floods[i]),
                              explain_score(&all->floods[i]));
}

static void describe_flood(const PlyPractice *practice, const Flood *flood, PlyScene *scene) {
  const PlyState *state = ply_practice_state(practice);
  for (int place = 0; place < area_of(state); place++)
    if (is_known(practice, flood, place)) {
      ply_place_tint(scene, state, place, flood->cells[place].role, flood->cells[place].style);
      g_autofree char *ring = g_strdup_printf("%d", flood->cells[place].ring);
      PlyShape number = ply_shape_label(PLY_SHAPE_NUMBER, PLY_ROLE_INK, 0, PLY_NO_MOVE,
                                        ply_place_cell(state, place), ring);
      ply_scene_add(scene, NULL, &number);
    }
}

/* A flood with no rings to ask for is shown by an arrow, over the last that had some. */
static void describe(const PlyPractice *practice, PlyScene *scene) {
  const Floods *all = practice->solution;
  const PlyState *state = ply_practice_state(practice);
  const Flood *flood = current_flood(practice), *drawn = flood;
  int seat = practice->explanation->seat;
  while (drawn->n_blanks == 0 && drawn > all->floods)
    drawn--;
  describe_flood(practice, drawn, scene);
  if (flood->n_blanks > 0 || ply_practice_is_done(practice))
    return;
  PlyShape arrow = ply_shape_label(PLY_SHAPE_BADGE, PLY_ROLE_FOCUS, PLY_STYLE_STRONG, flood->option,
                                   state->game->locate(state, seat, flood->option),
                                   ply_move_arrow(flood->option));
  ply_scene_add(scene, NULL, &arrow);
}

static void list_boards(const PlyPractice *practice, GPtrArray *boards) {
  const Floods *all = practice->solution;
  for (const Flood *flood = all->floods; flood < all->floods + all->count; flood++) {
    if (flood->n_blanks == 0)
      continue;
    PlyScene *scene = ply_practice_bare_board(practice);
    describe_flood(practice, flood, scene);
    g_autofree char *caption = g_strdup_printf(_("Going %s"), ply_move_phrase(flood->option));
    scene->caption = g_string_chunk_insert(scene->strings, caption);
    g_ptr_array_add(boards, scene);
  }
}

const PlyPracticeClass ply_flood_class = {solve,  free_floods, interest, check,
                                          next,   progress,    rest,     rule,
                                          prompt, ask,         describe, list_boards};
