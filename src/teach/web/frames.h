/* What a web page shows at one tick: a frame for each step that it keeps, and the finished one.
 * data/web/page.js describes the JSON. */
#pragma once

#include "base/json.h"
#include "teach/web/album.h"
#include "teach/web/replay.h"

typedef struct {
  const PlyWebReplay *replay;
  PlyAlbum *album;
  int board_width, board_height; /* settled by the first board, so that it keeps still */

  const PlyMatch *match;
  const PlyExplanation *explanation; /* NULL where nobody decides */

  /* Private, and for one tick. */
  PlyDiagram *diagram;
  PlyCamera camera;
  double least_tree_width;
  json_object *legend;
} PlyWebFramer;

/* Fills in `tick` with its legend and, for the decision's tree, what that needs. */
void ply_web_framer_begin(PlyWebFramer *framer, json_object *tick);
void ply_web_framer_end(PlyWebFramer *framer);

json_object *ply_web_frame_at(PlyWebFramer *framer, guint step);
/* The board with nothing of the decision. */
json_object *ply_web_frame_concealed(PlyWebFramer *framer);
/* Another player's finished decision. */
json_object *ply_web_frame_beside(PlyWebFramer *framer, const PlyExplanation *other);
