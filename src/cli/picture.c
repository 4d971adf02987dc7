#include "cli/picture.h"

void ply_picture_add_options(PlyPictureOptions *options, PlyCall *call) {
  const GOptionEntry entries[] = {
      PLY_OPTION("theme", 0, &options->theme,
                 N_("light (default), dark, contrast-light, contrast-dark or print"), N_("NAME")),
      PLY_OPTION("width", 0, &options->width, N_("The picture’s width"), N_("PIXELS")),
      PLY_OPTION("height", 0, &options->height, N_("The picture’s height"), N_("PIXELS")),
      PLY_OPTION_FLAG("large", &options->is_large, N_("Larger type and lines, for a projector")),
      {NULL}};
  ply_call_add_options(call, entries);
}

gboolean ply_picture_read_options(const PlyPictureOptions *options, PlyFigure *figure,
                                  GError **error) {
  g_autofree char *theme = options->theme ? ply_option_text(options->theme) : NULL;
  if (theme && !ply_theme_parse(theme, &figure->look.theme, error))
    return ply_option_refuse("--theme", error);
  figure->look.scale = options->is_large ? PLY_PRESENTATION_SCALE : 1;
  return ply_option_to_int("--width", options->width, PLY_MIN_FIGURE_SIDE, PLY_MAX_FIGURE_SIDE,
                           &figure->width, error) &&
         ply_option_to_int("--height", options->height, PLY_MIN_FIGURE_SIDE, PLY_MAX_FIGURE_SIDE,
                           &figure->height, error);
}
