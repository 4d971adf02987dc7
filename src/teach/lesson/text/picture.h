/* A picture that lies beside a lesson's file. */
#pragma once

#include "base/base.h"

#include <gdk-pixbuf/gdk-pixbuf.h>

#define PLY_PICTURE_MAX_MIB 10
#define PLY_PICTURE_MAX_MEGAPIXELS 25

typedef struct {
  GBytes *bytes; /* of its file */
  int width, height;
} PlyTextPicture;

/* `address` is as Markdown has it, and leads from `folder`, which may be NULL for none. */
PlyTextPicture *ply_text_picture_load(GFile *folder, const char *address, GError **error);
void ply_text_picture_free(PlyTextPicture *picture);

/* Upright and on white, since most figures are drawn for paper. `side` is its longer one. */
GdkPixbuf *ply_text_picture_decode(const PlyTextPicture *picture, int side);
