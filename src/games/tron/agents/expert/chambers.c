/* Hopcroft and Tarjan's depth-first search: when nothing found beyond a cell touches anything found
 * before it, that cell is a cut, and what was found since is a chamber. */
#include "games/tron/agents/expert/chambers.h"

typedef enum { FOR_BOUND = 1 << 0, FOR_EDGES = 1 << 1, FOR_MAP = 1 << 2 } Purpose;

/* Running counts of what no chamber has taken yet. */
typedef struct {
  int cells, odd_cells; /* an odd cell is of the other colour than the head */
  int edges, fronts;
} Counts;

/* A cell on the way from the head to the one being visited. */
struct PlyChamberVisit {
  int cell;
  guint32 low;   /* the earliest visit touched by what lies beyond it */
  Counts before; /* as they stood when the search went on from it */
};

/* The best of what lies beyond a cut cell. It waits for the chamber before it to be complete. */
struct PlyChamberChain {
  int cut;
  guint32 number; /* of the cut's visit */
  int colour;     /* the cut's */
  int room;
  int plain;   /* edges that touch no front */
  int fronted; /* edges that do; 0 if none */
};

typedef struct {
  PlyChambers *chambers;
  PlyChamberChain *chains_end;
  int *entrances;
  guint8 *is_cut;
} Search;

#define SPECIALISED static inline __attribute__((always_inline))

void ply_chambers_init(PlyChambers *chambers, const PlyGrid *grid) {
  int n_cells = ply_grid_n_cells(grid);
  *chambers = (PlyChambers){grid->stride,
                            n_cells,
                            g_new(guint32, n_cells),
                            PLY_MARK_OPEN,
                            g_new(PlyChamberVisit, n_cells),
                            g_new(PlyChamberChain, n_cells)};
  for (int cell = 0; cell < n_cells; cell++)
    chambers->marks[cell] = ply_grid_is_free(grid, cell) ? PLY_MARK_OPEN : PLY_MARK_CLOSED;
}

void ply_chambers_clear(PlyChambers *chambers) {
  g_free(chambers->marks);
  g_free(chambers->visits);
  g_free(chambers->chains);
}

/* Takes the numbers for one search, and returns the first that is past them. */
static guint32 take_numbers(PlyChambers *chambers) {
  if (chambers->floor < (guint32)chambers->n_cells) {
    for (int cell = 0; cell < chambers->n_cells; cell++)
      chambers->marks[cell] = MAX(chambers->marks[cell], PLY_MARK_OPEN);
    chambers->floor = PLY_MARK_OPEN;
  }
  chambers->floor -= chambers->n_cells;
  return chambers->floor + chambers->n_cells;
}

/* The chains that leave a chamber. */
typedef struct {
  const PlyChamberChain *begin, *end;
} Exits;

/* Those of the chamber whose first visit was `first`. */
SPECIALISED Exits take_exits(Search *search, guint32 first) {
  const PlyChamberChain *end = search->chains_end;
  while (search->chains_end > search->chambers->chains && search->chains_end[-1].number >= first)
    search->chains_end--;
  return (Exits){search->chains_end, end};
}

SPECIALISED void add_bound(PlyChamberChain *chain, Exits exits, Counts counts) {
  int like = chain->colour ? counts.odd_cells : counts.cells - counts.odd_cells;
  int unlike = counts.cells - like;
  int to_like = 2 * MIN(unlike, like), to_unlike = 2 * MIN(unlike, like + 1) - 1;
  chain->room = MAX(to_like, to_unlike);
  for (const PlyChamberChain *exit = exits.begin; exit < exits.end; exit++)
    chain->room =
        MAX(chain->room, (exit->colour == chain->colour ? to_like : to_unlike) + exit->room);
}

SPECIALISED void add_edges(PlyChamberChain *chain, Exits exits, Counts counts, int stride) {
  int edges = counts.edges, staying = edges;
  for (const PlyChamberChain *exit = exits.begin; exit < exits.end; exit++) {
    staying = MAX(staying, edges + exit->plain);
    if (exit->fronted == 0)
      continue;
    int crossing = edges == 1 ? 1
                              : ABS(exit->cut % stride - chain->cut % stride) +
                                    ABS(exit->cut / stride - chain->cut / stride);
    chain->fronted = MAX(chain->fronted, 2 * crossing - 1 + exit->fronted);
  }
  if (counts.fronts > 0)
    chain->fronted = MAX(chain->fronted, staying);
  else
    chain->plain = staying;
}

/* Spreads the entrance's name over the cells visited since it, save those in later chambers. */
static void name_chamber(Search *search, int entrance, guint32 stale) {
  const guint32 *marks = search->chambers->marks;
  const int steps[] = {1, -1, search->chambers->stride, -search->chambers->stride};
  g_autoptr(GArray) cells = g_array_new(FALSE, FALSE, sizeof(int));
  g_array_append_val(cells, entrance);
  search->entrances[entrance] = entrance;
  for (guint i = 0; i < cells->len; i++) {
    for (int side = 0; side < 4; side++) {
      int next = g_array_index(cells, int, i) + steps[side];
      if (marks[next] > marks[entrance] && marks[next] < stale && search->entrances[next] == 0) {
        search->entrances[next] = entrance;
        g_array_append_val(cells, next);
      }
    }
  }
}

SPECIALISED void close_chamber(Search *search, Purpose purpose, const PlyChamberVisit *cut,
                               int entrance, Counts counts, guint32 stale) {
  const PlyChambers *chambers = search->chambers;
  PlyChamberChain chain = {cut->cell, chambers->marks[cut->cell],
                           (int)(cut - chambers->visits) & 1};
  Exits exits = take_exits(search, chambers->marks[entrance]);
  if (purpose & FOR_BOUND)
    add_bound(&chain, exits, counts);
  if (purpose & FOR_EDGES)
    add_edges(&chain, exits, counts, chambers->stride);
  if (purpose & FOR_MAP) {
    name_chamber(search, entrance, stale);
    search->is_cut[cut->cell] = cut != chambers->visits;
  }
  *search->chains_end++ = chain;
}

/* The first neighbour that is open and not yet visited, or 0. */
SPECIALISED int find_fresh(const guint32 *marks, int stride, int cell, guint32 stale) {
  guint32 span = PLY_MARK_FOREIGN - stale;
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
  if (purpose & FOR_BOUND) {
    counts->cells++;
    counts->odd_cells += colour;
  }
  if (purpose & FOR_EDGES) {
    counts->edges += (a < stale) + (b < stale) + (c < stale) + (d < stale);
    counts->fronts += (a == PLY_MARK_FOREIGN) | (b == PLY_MARK_FOREIGN) | (c == PLY_MARK_FOREIGN) |
                      (d == PLY_MARK_FOREIGN);
  }
  return MIN(MIN(a, b), MIN(c, d));
}

SPECIALISED PlyBestChain explore(Search search, Purpose purpose, int head) {
  PlyChambers *chambers = search.chambers;
  guint32 stale = take_numbers(chambers), number = chambers->floor, *marks = chambers->marks;
  PlyChamberVisit *const root = chambers->visits, *top = root;
  int stride = chambers->stride, cell = head;
  guint32 low = marks[head] = number++;
  Counts counts = {0};
  search.chains_end = chambers->chains;

  for (int next; (next = find_fresh(marks, stride, cell, stale)) != 0 || top > root;) {
    if (next != 0) {
      *top++ = (PlyChamberVisit){cell, low, counts};
      cell = next;
      low = count_cell(purpose, &marks[cell], stride, (int)(top - root) & 1, stale, &counts);
      marks[cell] = number++;
      continue;
    }
    if (low >= marks[(--top)->cell]) {
      Counts own = {counts.cells - top->before.cells, counts.odd_cells - top->before.odd_cells,
                    counts.edges - top->before.edges, counts.fronts - top->before.fronts};
      close_chamber(&search, purpose, top, cell, own, stale);
      counts = top->before;
    }
    cell = top->cell;
    low = MIN(low, top->low);
  }

  marks[head] = PLY_MARK_CLOSED;
  PlyBestChain best = {0};
  for (const PlyChamberChain *chain = chambers->chains; chain < search.chains_end; chain++) {
    best.room = MAX(best.room, chain->room);
    best.edges = MAX(best.edges, MAX(chain->plain, chain->fronted));
  }
  return best;
}

int ply_chambers_bound(PlyChambers *chambers, int head) {
  return explore((Search){chambers}, FOR_BOUND, head).room;
}

int ply_chambers_count_edges(PlyChambers *chambers, int head) {
  return explore((Search){chambers}, FOR_EDGES, head).edges;
}

PlyBestChain ply_chambers_measure(PlyChambers *chambers, int head) {
  return explore((Search){chambers}, FOR_BOUND | FOR_EDGES, head);
}

void ply_chambers_map(PlyChambers *chambers, int head, int *entrances, guint8 *is_cut) {
  explore((Search){chambers, .entrances = entrances, .is_cut = is_cut}, FOR_MAP, head);
}
