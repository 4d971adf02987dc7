/* Hopcroft and Tarjan's depth-first search: when nothing found beyond a cell touches anything found
 * before it, that cell is a cut, and what was found since is a chamber. */
#include "games/tron/agents/expert/chambers.h"

typedef enum { FOR_ROOM, FOR_HOLD, FOR_MAP } Purpose;

/* Two running counts of what no chamber has taken yet: cells by colour, or edges and fences. */
typedef struct {
  int a, b;
} Counts;

/* A cell on the way from the head to the one being visited. */
struct PlyVisit {
  int cell;
  guint32 low;   /* the earliest visit touched by what lies beyond it */
  Counts before; /* as they stood when the search went on from it */
};

/* The best of what lies beyond a cut cell. It waits for the chamber before it to be complete. */
struct PlyChain {
  int cut;
  guint32 number; /* of the cut's visit */
  int colour;     /* the cut's */
  int plain;      /* room, or edges that touch no front */
  int fronted;    /* edges that do; 0 if none */
};

typedef struct {
  PlySurveyor *surveyor;
  PlyChain *chains_end;
  int *doors;
  guint8 *is_cut;
} Survey;

#define SPECIALISED static inline __attribute__((always_inline))

void ply_surveyor_init(PlySurveyor *surveyor, const PlyGrid *grid) {
  int n_cells = ply_grid_n_cells(grid);
  *surveyor = (PlySurveyor){grid->stride,
                            n_cells,
                            g_new(guint32, n_cells),
                            PLY_MARK_OPEN,
                            g_new(PlyVisit, n_cells),
                            g_new(PlyChain, n_cells)};
  for (int cell = 0; cell < n_cells; cell++)
    surveyor->marks[cell] = ply_grid_is_free(grid, cell) ? PLY_MARK_OPEN : PLY_MARK_CLOSED;
}

void ply_surveyor_clear(PlySurveyor *surveyor) {
  g_free(surveyor->marks);
  g_free(surveyor->visits);
  g_free(surveyor->chains);
}

/* Takes the numbers for one survey, and returns the first that is past them. */
static guint32 take_numbers(PlySurveyor *surveyor) {
  if (surveyor->floor < (guint32)surveyor->n_cells) {
    for (int cell = 0; cell < surveyor->n_cells; cell++)
      surveyor->marks[cell] = MAX(surveyor->marks[cell], PLY_MARK_OPEN);
    surveyor->floor = PLY_MARK_OPEN;
  }
  surveyor->floor -= surveyor->n_cells;
  return surveyor->floor + surveyor->n_cells;
}

/* The next chain that leaves the chamber whose first visit was `first`, or NULL. */
SPECIALISED const PlyChain *take_exit(Survey *survey, guint32 first) {
  gboolean has_exit =
      survey->chains_end > survey->surveyor->chains && survey->chains_end[-1].number >= first;
  return has_exit ? --survey->chains_end : NULL;
}

SPECIALISED void add_room(Survey *survey, PlyChain *chain, guint32 first, Counts cells) {
  int like = chain->colour ? cells.b : cells.a, unlike = chain->colour ? cells.a : cells.b;
  int to_like = 2 * MIN(unlike, like), to_unlike = 2 * MIN(unlike, like + 1) - 1;
  chain->plain = MAX(to_like, to_unlike);
  for (const PlyChain *exit; (exit = take_exit(survey, first)) != NULL;)
    chain->plain =
        MAX(chain->plain, (exit->colour == chain->colour ? to_like : to_unlike) + exit->plain);
}

SPECIALISED void add_hold(Survey *survey, PlyChain *chain, guint32 first, Counts counts) {
  int stride = survey->surveyor->stride, edges = counts.a, staying = edges;
  for (const PlyChain *exit; (exit = take_exit(survey, first)) != NULL;) {
    staying = MAX(staying, edges + exit->plain);
    if (exit->fronted == 0)
      continue;
    int crossing = edges == 1 ? 1
                              : ABS(exit->cut % stride - chain->cut % stride) +
                                    ABS(exit->cut / stride - chain->cut / stride);
    chain->fronted = MAX(chain->fronted, 2 * crossing - 1 + exit->fronted);
  }
  if (counts.b > 0)
    chain->fronted = MAX(chain->fronted, staying);
  else
    chain->plain = staying;
}

/* Spreads the door's name over the cells visited since it, save those in chambers further on. */
static void name_chamber(Survey *survey, int door, guint32 stale) {
  const guint32 *marks = survey->surveyor->marks;
  const int steps[] = {1, -1, survey->surveyor->stride, -survey->surveyor->stride};
  g_autoptr(GArray) cells = g_array_new(FALSE, FALSE, sizeof(int));
  g_array_append_val(cells, door);
  survey->doors[door] = door;
  for (guint i = 0; i < cells->len; i++) {
    for (int side = 0; side < 4; side++) {
      int next = g_array_index(cells, int, i) + steps[side];
      if (marks[next] > marks[door] && marks[next] < stale && survey->doors[next] == 0) {
        survey->doors[next] = door;
        g_array_append_val(cells, next);
      }
    }
  }
}

SPECIALISED void close_chamber(Survey *survey, Purpose purpose, const PlyVisit *cut, int door,
                               Counts counts, guint32 stale) {
  const PlySurveyor *surveyor = survey->surveyor;
  PlyChain chain = {cut->cell, surveyor->marks[cut->cell], (int)(cut - surveyor->visits) & 1};
  if (purpose == FOR_ROOM) {
    add_room(survey, &chain, surveyor->marks[door], counts);
  } else if (purpose == FOR_HOLD) {
    add_hold(survey, &chain, surveyor->marks[door], counts);
  } else {
    name_chamber(survey, door, stale);
    survey->is_cut[cut->cell] = cut != surveyor->visits;
  }
  *survey->chains_end++ = chain;
}

/* The first neighbour that is open and not yet visited, or 0. */
SPECIALISED int find_fresh(const guint32 *marks, int stride, int cell, guint32 stale) {
  guint32 span = PLY_MARK_FENCE - stale;
  return marks[cell + 1] - stale < span        ? cell + 1
         : marks[cell - 1] - stale < span      ? cell - 1
         : marks[cell + stride] - stale < span ? cell + stride
         : marks[cell - stride] - stale < span ? cell - stride
                                               : 0;
}

/* Counts a cell just entered, and returns the earliest visit that it touches. */
SPECIALISED guint32 count_cell(Purpose purpose, const guint32 *mark, int stride, int colour,
                               guint32 stale, Counts *counts) {
  guint32 a = mark[1], b = mark[-1], c = mark[stride], d = mark[-stride];
  if (purpose == FOR_ROOM) {
    counts->a += !colour;
    counts->b += colour;
  } else {
    counts->a += (a < stale) + (b < stale) + (c < stale) + (d < stale);
    counts->b += (a == PLY_MARK_FENCE) | (b == PLY_MARK_FENCE) | (c == PLY_MARK_FENCE) |
                 (d == PLY_MARK_FENCE);
  }
  return MIN(MIN(a, b), MIN(c, d));
}

SPECIALISED int explore(Survey survey, Purpose purpose, int head) {
  PlySurveyor *surveyor = survey.surveyor;
  guint32 stale = take_numbers(surveyor), number = surveyor->floor, *marks = surveyor->marks;
  PlyVisit *const root = surveyor->visits, *top = root;
  int stride = surveyor->stride, cell = head;
  guint32 low = marks[head] = number++;
  Counts counts = {0};
  survey.chains_end = surveyor->chains;

  for (int next; (next = find_fresh(marks, stride, cell, stale)) != 0 || top > root;) {
    if (next != 0) {
      *top++ = (PlyVisit){cell, low, counts};
      cell = next;
      low = count_cell(purpose, &marks[cell], stride, (int)(top - root) & 1, stale, &counts);
      marks[cell] = number++;
      continue;
    }
    if (low >= marks[(--top)->cell]) {
      Counts own = {counts.a - top->before.a, counts.b - top->before.b};
      close_chamber(&survey, purpose, top, cell, own, stale);
      counts = top->before;
    }
    cell = top->cell;
    low = MIN(low, top->low);
  }

  marks[head] = PLY_MARK_CLOSED;
  int best = 0;
  for (const PlyChain *chain = surveyor->chains; chain < survey.chains_end; chain++)
    best = MAX(best, MAX(chain->plain, chain->fronted));
  return best;
}

int ply_survey_room(PlySurveyor *surveyor, int head) {
  return explore((Survey){surveyor}, FOR_ROOM, head);
}

int ply_survey_hold(PlySurveyor *surveyor, int head) {
  return explore((Survey){surveyor}, FOR_HOLD, head);
}

void ply_survey_map(PlySurveyor *surveyor, int head, int *doors, guint8 *is_cut) {
  explore((Survey){surveyor, .doors = doors, .is_cut = is_cut}, FOR_MAP, head);
}
