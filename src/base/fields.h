/* The syntax of a scenario: `key N: value` lines, pictures and comments. It knows no key. */
#pragma once

#include "base/base.h"

typedef struct {
  char *text; /* trimmed */
  int line;
} PlyRow;

typedef struct {
  const char *source; /* the file's name, for messages */
  int line;
  char *key;      /* folded */
  int seat;       /* or PLY_NO_SEAT */
  char *value;    /* trimmed, otherwise as written */
  GArray *rows;   /* PlyRow: the lines up to the next key, or NULL */
  char *comments; /* the comment lines that came before, or NULL */
} PlyField;

/* A run of fields, borrowed from a PlyFieldList. */
typedef struct {
  const PlyField *items;
  guint count;
} PlyFields;

typedef struct {
  char *source;
  GArray *fields;          /* PlyField */
  GString *final_comments; /* those after the last key */
} PlyFieldList;

typedef enum {
  PLY_KEY_SEATED = 1 << 0,  /* takes a player's number, 1 if left out */
  PLY_KEY_REPEATS = 1 << 1, /* may stand several times */
  PLY_KEY_PICTURE = 1 << 2, /* is followed by rows */
} PlyKeyFlags;

/* Tables of keys end with an empty entry. */
typedef struct {
  const char *name;
  PlyKeyFlags flags;
} PlyKey;

/* The newest. Format 2 adds `failure`. Format 3 adds a bot's parameters, `weight`, `hidden`, and
 * the expectations `nodes`, `cost` and `behaves`. A file is written in the oldest that can hold it.
 */
#define PLY_FORMAT_VERSION 3

/* Keys and rows in one file. It bounds the memory that a file of tiny lines can take. */
#define PLY_MAX_FILE_LINES 1000000

/* `text` is UTF-8 with LF line ends. */
PlyFieldList *ply_field_list_parse(const char *text, const char *source, GError **error);
void ply_field_list_free(PlyFieldList *sheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlyFieldList, ply_field_list_free)

/* Refuses unknown and repeated keys, and stray rows. `tables` ends with NULL. */
gboolean ply_fields_validate(PlyFields fields, const PlyKey *const *tables, GError **error);

/* The first field with `key`; for a seated key, the first about `seat`. NULL if there is none. */
const PlyField *ply_fields_find(PlyFields fields, const char *key);
const PlyField *ply_fields_find_seat(PlyFields fields, const char *key, int seat);

static inline int ply_field_seat(const PlyField *field) {
  return MAX(field->seat, 0);
}

/* Each puts "FILE:LINE: " before the message and returns FALSE. */
gboolean ply_fail_at(GError **error, const char *source, int line, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
gboolean ply_field_locate(const PlyField *field, GError **error);
#define ply_field_fail(field, error, ...)                                                          \
  ply_fail_at(error, (field)->source, (field)->line, __VA_ARGS__)

/* Both accept a NULL field, and then leave the values as they are. */
gboolean ply_field_to_int(const PlyField *field, int min, int max, int *value, GError **error);
gboolean ply_field_to_pair(const PlyField *field, int *first, int *second, GError **error);
