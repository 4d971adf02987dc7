/* A first bot to start from, with its tests. The files are in data/starters. Where a game's own
 * bots are web servers, so are its starters. */
#pragma once

#include "model/game.h"

typedef struct {
  const char *name, *label;
  const char *kit;         /* the file that each starter uses, unless it is a web server */
  const char *extension;   /* of the file to edit, which is called bot */
  const char *build;       /* the command to run first, or NULL */
  const char *command;     /* both are run in the starter's folder */
  const char *kit_pattern; /* a regular expression for code that uses the kit */
} PlyLanguage;

/* Ends with an empty entry. */
extern const PlyLanguage ply_languages[];

const PlyLanguage *ply_language_find(const char *name, GError **error);

GBytes *ply_language_load_kit(const PlyLanguage *language);

/* The classic bot, which every game has, or one that searches against its opponents. */
typedef enum { PLY_STARTER_CLASSIC, PLY_STARTER_SEARCH, PLY_N_STARTER_KINDS } PlyStarterKind;

typedef struct {
  const PlyGame *game;
  const PlyLanguage *language;
  PlyStarterKind kind;
} PlyStarter;

gboolean ply_starter_kind_find(const char *name, PlyStarterKind *kind, GError **error);

gboolean ply_starter_exists(const PlyStarter *starter);

/* The file to edit, or NULL if there is no such starter. */
GBytes *ply_starter_load_bot(const PlyStarter *starter);

/* Makes `folder` if need be. If any of the files is there already, it writes none. */
gboolean ply_starter_write(const PlyStarter *starter, const char *folder, GError **error);

/* The lines to type in its folder to run its tests. */
char *ply_starter_test_commands(const PlyStarter *starter, const char *indent);
