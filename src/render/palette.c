#include "render/palette.h"

#include "base/text.h"

#include <math.h>

/* The roles in order: neutral, ink, wall, prize, chosen, danger, safe, focus, solo; the players;
 * the regions. */
static const guint32 light_fills[] = {
    0x6f6e75, 0x241f31, 0x4a4852, 0xd4202c, 0x1a6bd4, 0xc01c28, 0x1f7f54, 0x9a4d00, 0x1f7f54, //
    0xe08a00, 0x4f46c8, 0x00857a, 0x7a1f3d, 0x461953, 0x738549, 0x8e69c1, 0x71457d,           //
    0x0072b2, 0xb5527f, 0x857000, 0x005446,
};
static const guint32 dark_fills[] = {
    0xa5a4ab, 0xf6f5f4, 0x85838e, 0xff6b66, 0x78aeed, 0xff7b72, 0x57d69a, 0xffc94d, 0x45c486, //
    0xf5a623, 0x938cff, 0x6fe3d4, 0xe95f81, 0xf4c49e, 0xccc85e, 0x76b7ce, 0xcdfb17,           //
    0x56b4e9, 0xd280aa, 0xe3d04a, 0x9fe8d0,
};
/* A shaded cell on a dark board. Orange or yellow mixed with dark grey is brown or olive, so these
 * keep their saturation, and the warm ones lean towards red. */
static const guint32 dark_tints[] = {
    0x55545a, 0x6c6b6e, 0x4c4b52, 0x8f3038, 0x2a5590, 0x8f3038, 0x17694a, 0x9c6a08, 0x17694a, //
    0xa85216, 0x453f9e, 0x0f6e6a, 0x8a2850, 0x9a6250, 0x5c7420, 0x2c6280, 0x3f7d12,           //
    0x1d5884, 0x7f3562, 0x5f8618, 0x2f7f6c,
};
static const guint32 print_fills[] = {
    0x6b6b6b, 0x000000, 0x3a3a3a, 0x202020, 0x000000, 0x303030, 0x707070, 0x000000, 0x666666, //
    0x8a8a8a, 0x202020, 0x585858, 0xb0b0b0, 0x3c3c3c, 0x9d9d9d, 0x000000, 0x707070,           //
    0x505050, 0x505050, 0x505050, 0x505050,
};
G_STATIC_ASSERT(G_N_ELEMENTS(light_fills) == PLY_N_ROLES);
G_STATIC_ASSERT(G_N_ELEMENTS(dark_fills) == PLY_N_ROLES && G_N_ELEMENTS(dark_tints) == PLY_N_ROLES);
G_STATIC_ASSERT(G_N_ELEMENTS(print_fills) == PLY_N_ROLES && PLY_ROLE_PLAYER == 9);

typedef struct {
  const char *name;
  const guint32 *fills;
  guint32 tones[PLY_N_TONES];
  double fill_contrast, text_contrast; /* the least, against the board */
  double tint;                         /* the most of a role that a shaded cell takes */
  const guint32 *tints;                /* at the usual strength; NULL to mix them from the fills */
} ThemeColours;

/* In the order of PlyTheme, with the tones in that of PlyTone. */
static const ThemeColours themes[] = {
    {"light", light_fills, {0xffffff, 0xf0f0f2, 0xb4b3b9, 0x69686f}, 1, 4.5, 0.48},
    {"dark", dark_fills, {0x1e1e1e, 0x303034, 0x66656c, 0xabaab1}, 1, 4.5, 0.46, dark_tints},
    {"contrast-light", light_fills, {0xffffff, 0xe8e8ea, 0x55545a, 0x3a393f}, 3, 7, 0.55},
    {"contrast-dark",
     dark_fills,
     {0x000000, 0x26262a, 0xb0afb6, 0xdcdbe0},
     4.5,
     7,
     0.5,
     dark_tints},
    {"print", print_fills, {0xffffff, 0xf2f2f2, 0x909090, 0x505050}, 1, 7, 0.36},
};
G_STATIC_ASSERT(G_N_ELEMENTS(themes) == PLY_N_THEMES && PLY_N_TONES == 4);

static const PlyColour black = {0, 0, 0}, white = {1, 1, 1};

PlyColour ply_colour_unpack(guint32 rgb) {
  return (PlyColour){(rgb >> 16) / 255.0, (rgb >> 8 & 0xff) / 255.0, (rgb & 0xff) / 255.0};
}

guint32 ply_colour_pack(PlyColour colour) {
  return (guint32)lrint(colour.red * 255) << 16 | (guint32)lrint(colour.green * 255) << 8 |
         (guint32)lrint(colour.blue * 255);
}

PlyColour ply_colour_mix(PlyColour from, PlyColour to, double share) {
  return (PlyColour){from.red + (to.red - from.red) * share,
                     from.green + (to.green - from.green) * share,
                     from.blue + (to.blue - from.blue) * share};
}

static double linear(double channel) {
  return channel <= 0.04045 ? channel / 12.92 : pow((channel + 0.055) / 1.055, 2.4);
}

static double luminance(PlyColour colour) {
  return 0.2126 * linear(colour.red) + 0.7152 * linear(colour.green) + 0.0722 * linear(colour.blue);
}

double ply_colour_contrast(PlyColour first, PlyColour second) {
  double a = luminance(first) + 0.05, b = luminance(second) + 0.05;
  return a > b ? a / b : b / a;
}

PlyColour ply_colour_on(PlyColour ground) {
  return ply_colour_contrast(ground, white) >= 4.5 ? white : black;
}

/* Darkens a colour on a light ground, or lightens it on a dark one, until it stands out. */
static PlyColour stand_out(PlyColour colour, PlyColour ground, double contrast) {
  PlyColour extreme = luminance(ground) > 0.5 ? black : white;
  while (ply_colour_contrast(colour, ground) < contrast)
    colour = ply_colour_mix(colour, extreme, 0.03);
  return colour;
}

typedef struct {
  PlyColour fill, text, on;
} RoleColours;

static RoleColours derive(const ThemeColours *theme, PlyRole role) {
  PlyColour board = ply_colour_unpack(theme->tones[PLY_TONE_BOARD]);
  PlyColour fill = stand_out(ply_colour_unpack(theme->fills[role]), board, theme->fill_contrast);
  return (RoleColours){fill, stand_out(fill, board, theme->text_contrast), ply_colour_on(fill)};
}

static const RoleColours *role_colours(PlyTheme theme, PlyRole role) {
  static RoleColours table[PLY_N_THEMES][PLY_N_ROLES];
  static gsize is_filled;
  if (g_once_init_enter(&is_filled)) {
    for (int t = 0; t < PLY_N_THEMES; t++)
      for (int r = 0; r < PLY_N_ROLES; r++)
        table[t][r] = derive(&themes[t], (PlyRole)r);
    g_once_init_leave(&is_filled, 1);
  }
  return &table[theme][role < PLY_N_ROLES ? role : PLY_ROLE_NEUTRAL];
}

PlyColour ply_palette_fill(PlyTheme theme, PlyRole role) {
  return role_colours(theme, role)->fill;
}

PlyColour ply_palette_text(PlyTheme theme, PlyRole role) {
  return role_colours(theme, role)->text;
}

PlyColour ply_palette_on(PlyTheme theme, PlyRole role) {
  return role_colours(theme, role)->on;
}

PlyColour ply_palette_tone(PlyTheme theme, PlyTone tone) {
  return ply_colour_unpack(themes[theme].tones[tone]);
}

PlyColour ply_palette_tint(PlyTheme theme, PlyRole role, double strength) {
  /* Even the faintest tint must be told from a free cell. */
  double usual = 0.25 + 0.75 * 0.55, share = strength > 0 ? 0.25 + 0.75 * MIN(strength, 1) : usual;
  const ThemeColours *colours = &themes[theme];
  PlyColour board = ply_palette_tone(theme, PLY_TONE_BOARD), fill = ply_palette_fill(theme, role);
  if (!colours->tints)
    return ply_colour_mix(board, fill, share * colours->tint);
  PlyColour tint = ply_colour_unpack(colours->tints[role < PLY_N_ROLES ? role : PLY_ROLE_NEUTRAL]);
  return share <= usual ? ply_colour_mix(board, tint, share / usual)
                        : ply_colour_mix(tint, fill, (share - usual) * colours->tint);
}

/* Blue and red stay apart under colour blindness. Greys cannot diverge, so they run one way. */
PlyColour ply_palette_diverge(PlyTheme theme, double share) {
  if (theme == PLY_THEME_PRINT)
    return ply_colour_mix(white, black, 0.2 * (1 - share));
  PlyColour end = ply_palette_tint(theme, share > 0 ? PLY_ROLE_CHOSEN : PLY_ROLE_DANGER, 1);
  return ply_colour_mix(ply_palette_tone(theme, PLY_TONE_BOARD), end, fabs(share));
}

PlyTheme ply_theme_for(gboolean dark, gboolean high_contrast) {
  if (high_contrast)
    return dark ? PLY_THEME_CONTRAST_DARK : PLY_THEME_CONTRAST_LIGHT;
  return dark ? PLY_THEME_DARK : PLY_THEME_LIGHT;
}

gboolean ply_theme_parse(const char *name, PlyTheme *theme, GError **error) {
  const char *known[PLY_N_THEMES + 1] = {0};
  for (int t = 0; t < PLY_N_THEMES; t++) {
    known[t] = themes[t].name;
    if (g_ascii_strcasecmp(name, known[t]) == 0) {
      *theme = (PlyTheme)t;
      return TRUE;
    }
  }
  return ply_fail_unknown(error, _("there is no theme “%s”"), name, known);
}
