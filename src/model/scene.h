/* A picture as a list of shapes. Games, agents and bots describe; only render/ draws. */
#pragma once

#include "model/move.h"

#define PLY_N_REGIONS 4

/* What a shape means. The palette turns it into a colour. */
typedef enum {
  PLY_ROLE_NEUTRAL, /* secondary marks, rejected options */
  PLY_ROLE_INK,     /* the foreground, such as plain text */
  PLY_ROLE_WALL,
  PLY_ROLE_PRIZE, /* something to collect */
  PLY_ROLE_CHOSEN,
  PLY_ROLE_DANGER,
  PLY_ROLE_SAFE,
  PLY_ROLE_FOCUS, /* what the algorithm, or the user, is looking at */
  PLY_ROLE_SOLO,  /* the only player of a one-player game */
  PLY_ROLE_PLAYER,
  PLY_ROLE_REGION = PLY_ROLE_PLAYER + PLY_MAX_PLAYERS,
  PLY_N_ROLES = PLY_ROLE_REGION + PLY_N_REGIONS,
} PlyRole;

static inline PlyRole ply_role_player(int seat) {
  return (PlyRole)(PLY_ROLE_PLAYER + seat);
}

static inline PlyRole ply_role_region(int index) {
  return (PlyRole)(PLY_ROLE_REGION + index % PLY_N_REGIONS);
}

static inline PlyRole ply_role_swap(PlyRole role, PlyRole one, PlyRole other) {
  return role == one ? other : role == other ? one : role;
}

/* In painting order: a later kind covers an earlier one. */
typedef enum {
  PLY_SHAPE_CELL,   /* the grid cell x,y; `strength` shades a tint, and `text` names it */
  PLY_SHAPE_ZONE,   /* a rectangle under the pieces; `text` is a caption inside it */
  PLY_SHAPE_BODY,   /* a body through `points`, tail first, `width` thick; `text` names it */
  PLY_SHAPE_BLOCK,  /* a solid rectangle */
  PLY_SHAPE_PRIZE,  /* centred on x,y; `text` names it */
  PLY_SHAPE_PATH,   /* a line through `points`, `width` thick, or thin when that is 0 */
  PLY_SHAPE_HEAD,   /* centred on x,y; bears `text`, or else eyes that look in `direction` */
  PLY_SHAPE_NUMBER, /* `text` inside cell x,y: centred, or by the edge named by `direction` */
  PLY_SHAPE_VALUE, /* the number `strength`, and its tint, on cell x,y or its `direction` quarter */
  PLY_SHAPE_ARROW, /* inside cell x,y, pointing in `direction` */
  PLY_SHAPE_CROSS, /* a crash or a miss at x,y */
  PLY_SHAPE_TEXT,  /* `text` at x,y; `height` is its size in board units, or 0 for the usual */
  PLY_SHAPE_BADGE, /* `text` on a pill at x,y, moved if need be so that none overlap */
  PLY_SHAPE_HANDLE, /* a vertical line at x, with `text` on its grip: see `param` */
  PLY_N_SHAPE_KINDS,
} PlyShapeKind;

typedef enum {
  PLY_STYLE_SOLID = 1 << 0,   /* a cell in full colour rather than a tint */
  PLY_STYLE_OUTLINE = 1 << 1, /* a cell, zone or badge with no fill */
  PLY_STYLE_HATCHED = 1 << 2, /* a cell or zone */
  PLY_STYLE_DASHED = 1 << 3,  /* a path */
  PLY_STYLE_ARROW = 1 << 4,   /* a path that ends in an arrowhead */
  PLY_STYLE_TAPERED = 1 << 5, /* a body whose tail thins */
  PLY_STYLE_STRONG = 1 << 6,  /* what stands out, by more than colour; a value that is exact */
  PLY_STYLE_GHOST = 1 << 7,   /* anything that is not there yet, or no longer */
  PLY_STYLE_AIMED = 1 << 8,   /* a number, text or badge set to the `direction` side of x,y */
  PLY_STYLE_ROUGH = 1 << 9,   /* a cell that is only shaded, with a tag; the number on that tag */
  PLY_STYLE_FLAG = 1 << 10,   /* a prize that is drawn as a flag */
} PlyStyle;

typedef struct {
  guint8 kind;      /* PlyShapeKind */
  guint8 role;      /* PlyRole */
  guint8 direction; /* PlyMove */
  guint8 layer;     /* set by the scene: 0 is always shown, N is layers[N - 1] */
  guint16 style;    /* PlyStyle */
  float x, y, width, height;
  float strength; /* from just above 0 (faint) to 1; 0 asks for the usual */
  guint n_points;
  const PlyPoint *points;
  const char *text; /* plain text, never markup */
  /* A handle sets this fraction parameter: 0 at x = `y`, and 1 at x = `y` + `width`. */
  const char *param;
} PlyShape;

static inline PlyShape ply_shape_path(PlyRole role, PlyStyle style, float width,
                                      const PlyPoint *points, guint n_points) {
  return (PlyShape){PLY_SHAPE_PATH,      role, .style = style, .width = width, .points = points,
                    .n_points = n_points};
}

/* A PLY_SHAPE_TEXT or PLY_SHAPE_BADGE. */
static inline PlyShape ply_shape_label(PlyShapeKind kind, PlyRole role, PlyStyle style,
                                       PlyMove direction, PlyPoint at, const char *text) {
  return (PlyShape){kind, role, direction, .style = style, .x = at.x, .y = at.y, .text = text};
}

/* A group of shapes with a toggle and an entry in the legend. */
typedef struct {
  const char *id;
  const char *label, *help; /* marked with N_(); `help` is the legend, and may be NULL */
  PlyRole role;             /* of the legend's swatch */
  gboolean hidden;          /* until the user asks for it */
} PlyLayer;

#define PLY_MAX_LAYERS 32

G_STATIC_ASSERT(PLY_N_SHAPE_KINDS <= G_MAXUINT8 && PLY_N_ROLES <= G_MAXUINT8);
G_STATIC_ASSERT(PLY_MAX_LAYERS <= G_MAXUINT8 && PLY_STYLE_FLAG <= G_MAXUINT16);

/* A player's line by the board. */
typedef struct {
  const char *name, *detail; /* interned */
  float level;               /* of its gauge, up to 1; 0 for a player that is out */
} PlyRosterEntry;

/* What stands around a board. */
typedef struct {
  gboolean y_is_up; /* its rows are numbered from the bottom */
  gboolean wraps;   /* opposite edges join */
  int n_players;    /* 0 for no roster */
  PlyRosterEntry roster[PLY_MAX_PLAYERS];
} PlySurround;

typedef struct {
  float width, height;
  gboolean is_grid;
  PlySurround surround;
  GArray *shapes;      /* PlyShape */
  GArray *layers;      /* PlyLayer, translated */
  const char *caption; /* what it shows, if that is not the present; or NULL */
  GStringChunk *strings;
  GPtrArray *point_lists;
} PlyScene;

PlyScene *ply_scene_new(float width, float height, gboolean is_grid);
void ply_scene_free(PlyScene *scene);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlyScene, ply_scene_free)

/* Copies the shape with its text and points. `layer` is NULL for what is always shown. */
void ply_scene_add(PlyScene *scene, const PlyLayer *layer, const PlyShape *shape);

/* Lists a layer even while it has no shape, so that its toggle does not come and go. */
guint ply_scene_declare(PlyScene *scene, const PlyLayer *layer);

/* NULL for a shape that is always shown. */
const PlyLayer *ply_scene_layer_of(const PlyScene *scene, const PlyShape *shape);

/* The number that people read beside a row. */
static inline int ply_scene_row(const PlyScene *scene, int y) {
  return scene->surround.y_is_up ? (int)scene->height - 1 - y : y;
}

static inline const PlyShape *ply_scene_shape(const PlyScene *scene, guint index) {
  return &g_array_index(scene->shapes, PlyShape, index);
}
