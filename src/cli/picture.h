/* The options of any command that writes a picture. */
#pragma once

#include "cli/command.h"
#include "render/export/figure.h"

/* As typed, or NULL. The call owns them. */
typedef struct {
  char *theme, *width, *height;
  gboolean is_large;
} PlyPictureOptions;

void ply_picture_add_options(PlyPictureOptions *options, PlyCall *call);

/* Sets the figure's look and size. */
gboolean ply_picture_read_options(const PlyPictureOptions *options, PlyFigure *figure,
                                  GError **error);
