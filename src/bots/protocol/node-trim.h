/* The text of a node with less in it, for a tree that is too large to keep whole. */
#pragma once

#include "bots/protocol/span.h"

/* Each has all that the one before it has. */
typedef enum {
  PLY_DETAIL_BARE,
  PLY_DETAIL_VALUES,  /* as its updates leave them */
  PLY_DETAIL_UPDATES, /* its values as they were at each step */
  PLY_DETAIL_DRAWINGS,
  PLY_N_DETAILS,
} PlyNodeDetail;

/* FALSE only if it is bare as it stands. This is much quicker than trimming it. */
gboolean ply_node_may_have_details(PlyJsonSpan node);

/* Anything but an object comes back as it is. */
GString *ply_node_trim(PlyJsonSpan node, PlyNodeDetail detail);
