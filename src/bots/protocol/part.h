/* An optional part of a bot's reply. It knows where it stands, so that when it is wrong it can be
 * left out with a warning that names it, such as "draw[2].cells[0]". */
#pragma once

#include "base/json.h"
#include "bots/protocol/warnings.h"

typedef struct PlyPart PlyPart;
struct PlyPart {
  json_object *json; /* NULL if it is missing or null */
  PlyWarnings *warnings;
  const PlyPart *owner; /* NULL for the whole reply */
  const char *name;     /* NULL for an item of a list */
  guint index;
};

/* Both borrow from their argument. */
PlyPart ply_part_member(const PlyPart *object, const char *name);
PlyPart ply_part_item(const PlyPart *list, guint index);

/* Warns that it was left out, for this reason. Returns FALSE. */
gboolean ply_part_drop(PlyPart part, const char *reason, ...) G_GNUC_PRINTF(2, 3);

/* Each of these drops a part of the wrong type, which then reads as a missing one does. */
gboolean ply_part_is_object(PlyPart part);
guint ply_part_count(PlyPart list);
const char *ply_part_text(PlyPart part);
double ply_part_number(PlyPart part); /* NAN if there is none; it may be infinite */
int ply_part_int(PlyPart part, int min, int max, int otherwise);

/* The index of `name`, which `part` gave, among `known`, in any letter case; or -1. A name that is
 * not NULL and not known drops the part, with `unknown` as in ply_fail_unknown(). */
int ply_part_choose(PlyPart part, const char *name, const char *const *known, const char *unknown);
