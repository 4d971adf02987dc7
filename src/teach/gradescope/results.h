/* Gradescope's results.json. */
#pragma once

#include "base/json.h"

/* When students see whether they passed the hidden tests. */
typedef enum {
  PLY_REVEAL_PUBLISHED,
  PLY_REVEAL_DUE,
  PLY_REVEAL_AT_ONCE,
  PLY_REVEAL_NEVER,
} PlyReveal;

/* For the command line, indexed by PlyReveal; it ends with NULL. */
extern const char *const ply_reveal_names[];

typedef struct {
  const char *name;
  double weight;
  gboolean is_hidden, passed;
  const char *cause;  /* the name of the mistake; may be NULL or empty */
  const char *output; /* may be NULL */
} PlyGradescopeTest;

typedef struct {
  json_object *root;
  PlyReveal reveal;
  guint n_hidden;
} PlyGradescopeResults;

/* With a score of 0 and no test. `output`, which stands above the tests, may be NULL. */
PlyGradescopeResults ply_gradescope_results_start(const char *output, PlyReveal reveal);

/* Of a hidden test, only the points are written. */
void ply_gradescope_results_add(PlyGradescopeResults *results, const PlyGradescopeTest *test);

static inline void ply_gradescope_results_clear(PlyGradescopeResults *results) {
  json_object_put(results->root);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PlyGradescopeResults, ply_gradescope_results_clear)
