/* The parameters that a bot declares in a reply, and their values as a request carries them. */
#pragma once

#include "bots/protocol/part.h"
#include "model/params.h"

typedef struct {
  PlyParamSpec specs[PLY_MAX_PARAMS + 1];
  /* A spec's names are made fit to be typed. These are the bot's own spellings, as JSON. */
  struct {
    const char *name, *initial;
    const char *const *choices;
  } spellings[PLY_MAX_PARAMS];
  GPtrArray *blocks; /* the memory that all of these point to */
} PlyDeclaration;

/* Of the member `params`, less any parameter that is wrong. NULL if none is left. */
PlyDeclaration *ply_declaration_read(PlyPart params);
void ply_declaration_free(PlyDeclaration *declaration);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlyDeclaration, ply_declaration_free)

/* The same, but it lasts for ever, as an agent's table does, and equal ones are one. */
const PlyDeclaration *ply_declaration_intern(json_object *params);

/* Appends an object with the value of each parameter. */
void ply_declaration_write(const PlyDeclaration *declaration, const PlyParams *params,
                           GString *json);
