/* What the names of handed-in files say: whose they are, and whether they are code or litter.
 * Names are bytes, which need not be UTF-8. */
#pragma once

#include "base/base.h"

/* The name that Moodle or Canvas gives to a student's file or folder. */
typedef struct {
  char *key;     /* the same for all that one student or team handed in */
  char *student; /* UTF-8 */
  char *id;
  char *file; /* what the student called it; NULL for a folder */
  gboolean is_late;
} PlySiteName;

/* FALSE if it is not such a name. */
gboolean ply_site_name_parse(const char *name, gboolean is_folder, PlySiteName *parsed);
void ply_site_name_clear(PlySiteName *parsed);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PlySiteName, ply_site_name_clear)

/* UTF-8, with escapes that keep apart the names that are not. */
char *ply_name_to_text(const char *name);

/* What macOS and Windows leave in folders and archives. */
gboolean ply_name_is_litter(const char *name);

gboolean ply_name_is_source(const char *name);

/* From its last dot on; empty if it has none. */
const char *ply_name_extension(const char *name);

/* "bot.py" for "bot-1.py" or "bot (2).py", as sites and browsers name a second copy. */
char *ply_name_unnumbered(const char *name);

/* "a, b, c", or the first few of many. */
char *ply_names_join(const GPtrArray *names);
