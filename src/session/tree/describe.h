/* Puts into words how a node got its score, and why an option was passed over. */
#pragma once

#include "model/explanation.h"
#include "render/tree/diagram.h"

/* The moves on the way to `node`, as arrows, followed by those of any other player. */
char *ply_describe_path(const PlyTree *tree, guint32 node);

/* What the audit has found at the node, or NULL. */
char *ply_describe_problems(const PlyTree *tree, const PlyMoment *moment, guint32 node);

char *ply_describe_node(const PlyExplanation *explanation, const PlyMoment *moment,
                        const PlyDiagram *diagram, guint32 node);

/* `end` is the last node of the rival's best line, or PLY_NO_NODE. */
char *ply_describe_rival(const PlyExplanation *explanation, const PlyMoment *moment, PlyMove rival,
                         guint32 end);
