#include "picture.h"

#define assert_contrast(first, second, least)                                                      \
  g_assert_cmpfloat(ply_colour_contrast(first, second), >=, least)

static void test_known_ratios(void) {
  PlyColour white = {1, 1, 1};
  g_assert_cmpfloat_with_epsilon(ply_colour_contrast((PlyColour){0}, white), 21, 1e-9);
  g_assert_cmpfloat_with_epsilon(ply_colour_contrast(white, ply_colour_unpack(0x767676)), 4.54,
                                 0.005);
  g_assert_cmphex(ply_colour_pack(ply_colour_unpack(0x12ab7f)), ==, 0x12ab7f);
}

static void test_text_is_legible(void) {
  for (PlyTheme theme = 0; theme < PLY_N_THEMES; theme++) {
    double least = ply_theme_has_patterns(theme) ? 7 : 4.5;
    for (PlyTone ground = PLY_TONE_PAPER; ground <= PLY_TONE_BOARD; ground++) {
      PlyColour under = ply_palette_tone(theme, ground);
      assert_contrast(ply_palette_tone(theme, PLY_TONE_MUTED), under, least);
      for (PlyRole role = 0; role < PLY_N_ROLES; role++)
        assert_contrast(ply_palette_text(theme, role), under, least);
    }
    for (PlyRole role = 0; role < PLY_N_ROLES; role++)
      assert_contrast(ply_palette_on(theme, role), ply_palette_fill(theme, role), 4.5);
  }
}

static void test_pieces_stand_out_in_high_contrast(void) {
  for (int dark = FALSE; dark <= TRUE; dark++) {
    PlyTheme theme = ply_theme_for(dark, TRUE);
    for (PlyRole role = 0; role < PLY_N_ROLES; role++)
      assert_contrast(ply_palette_fill(theme, role), ply_palette_tone(theme, PLY_TONE_BOARD), 3);
  }
}

static void test_print_is_grey(void) {
  for (PlyRole role = 0; role < PLY_N_ROLES; role++) {
    PlyColour colour = ply_palette_tint(PLY_THEME_PRINT, role, 1);
    g_assert_true(colour.red == colour.green && colour.green == colour.blue);
  }
}

/* Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB. */
static const struct {
  const char *name;
  double matrix[3][3];
} visions[] = {
    {"usual", {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}},
    {"protanopia", {{0.152, 1.053, -0.205}, {0.115, 0.786, 0.099}, {-0.004, -0.048, 1.052}}},
    {"deuteranopia", {{0.367, 0.861, -0.228}, {0.280, 0.673, 0.047}, {-0.012, 0.043, 0.969}}},
    {"tritanopia", {{1.256, -0.077, -0.179}, {-0.078, 0.931, 0.148}, {0.005, 0.691, 0.304}}},
};

static void multiply(const double matrix[3][3], double vector[3]) {
  double x = vector[0], y = vector[1], z = vector[2];
  for (int i = 0; i < 3; i++)
    vector[i] = MAX(matrix[i][0] * x + matrix[i][1] * y + matrix[i][2] * z, 0);
}

static void to_lab(PlyColour colour, guint vision, double lab[3]) {
  static const double to_xyz[3][3] = {
      {0.4339, 0.3762, 0.1899}, {0.2126, 0.7152, 0.0722}, {0.0177, 0.1095, 0.8728}};
  double v[3] = {colour.red, colour.green, colour.blue};
  for (int i = 0; i < 3; i++)
    v[i] = v[i] <= 0.04045 ? v[i] / 12.92 : pow((v[i] + 0.055) / 1.055, 2.4);
  multiply(visions[vision].matrix, v);
  multiply(to_xyz, v);
  for (int i = 0; i < 3; i++)
    v[i] = v[i] > 0.008856 ? cbrt(v[i]) : 7.787 * v[i] + 16.0 / 116;
  lab[0] = 116 * v[1] - 16;
  lab[1] = 500 * (v[0] - v[1]);
  lab[2] = 200 * (v[1] - v[2]);
}

/* In CIE76 units, of which about 2.3 can just be noticed. */
static void assert_apart(PlyColour first, PlyColour second, double least) {
  for (guint vision = 0; vision < G_N_ELEMENTS(visions); vision++) {
    double a[3], b[3];
    to_lab(first, vision, a);
    to_lab(second, vision, b);
    double distance = hypot(hypot(a[0] - b[0], a[1] - b[1]), a[2] - b[2]);
    if (distance < least)
      g_error("#%06x and #%06x are only %.1f apart in %s vision", ply_colour_pack(first),
              ply_colour_pack(second), distance, visions[vision].name);
  }
}

static void test_colour_blindness(void) {
  for (PlyTheme theme = 0; theme < PLY_THEME_PRINT; theme++)
    for (int i = 0; i < 4; i++) {
      assert_apart(ply_palette_tint(theme, ply_role_region(i), 0.01),
                   ply_palette_tone(theme, PLY_TONE_BOARD), 3);
      for (int j = 0; j < i; j++) {
        assert_apart(ply_palette_fill(theme, ply_role_player(i)),
                     ply_palette_fill(theme, ply_role_player(j)), 20);
        assert_apart(ply_palette_fill(theme, ply_role_region(i)),
                     ply_palette_fill(theme, ply_role_region(j)), 16);
        assert_apart(ply_palette_tint(theme, ply_role_region(i), 0),
                     ply_palette_tint(theme, ply_role_region(j), 0), 6);
      }
    }
}

/* Brown and olive are dark oranges and yellows of low chroma. */
static void test_dark_territories_are_vivid(void) {
  for (int seat = 0; seat < 4; seat++) {
    PlyColour tint = ply_palette_tint(PLY_THEME_DARK, ply_role_player(seat), 0);
    double lab[3];
    to_lab(tint, 0, lab);
    g_assert_cmpfloat(hypot(lab[1], lab[2]), >, lab[2] > 10 ? 50 : 25);
    assert_contrast(ply_palette_fill(PLY_THEME_DARK, ply_role_player(seat)), tint, 2.4);
    assert_contrast(ply_palette_text(PLY_THEME_DARK, PLY_ROLE_INK), tint, 4.5);
    for (int other = 0; other < seat; other++)
      assert_apart(tint, ply_palette_tint(PLY_THEME_DARK, ply_role_player(other), 0), 6);
  }
}

/* Eight colours cannot lie as far apart as four, so a piece bears its number too. */
static void test_every_seat_has_its_colour(void) {
  for (PlyTheme theme = 0; theme < PLY_THEME_PRINT; theme++)
    for (int seat = 0; seat < PLY_MAX_PLAYERS; seat++)
      for (int other = 0; other < seat; other++)
        assert_apart(ply_palette_fill(theme, ply_role_player(seat)),
                     ply_palette_fill(theme, ply_role_player(other)), 15);
}

static void test_theme_names(void) {
  const char *names[PLY_N_THEMES] = {"light", "dark", "contrast-light", "contrast-dark", "print"};
  PlyTheme theme;
  for (PlyTheme each = 0; each < PLY_N_THEMES; each++) {
    g_assert_true(ply_theme_parse(names[each], &theme, NULL));
    g_assert_cmpint(theme, ==, each);
  }
  g_autoptr(GError) error = NULL;
  g_assert_false(ply_theme_parse("drak", &theme, &error));
  g_assert_nonnull(strstr(error->message, "dark"));
}

void add_palette_tests(void) {
  g_test_add_func("/palette/known-ratios", test_known_ratios);
  g_test_add_func("/palette/text-is-legible", test_text_is_legible);
  g_test_add_func("/palette/high-contrast", test_pieces_stand_out_in_high_contrast);
  g_test_add_func("/palette/print-is-grey", test_print_is_grey);
  g_test_add_func("/palette/colour-blindness", test_colour_blindness);
  g_test_add_func("/palette/dark-territories", test_dark_territories_are_vivid);
  g_test_add_func("/palette/every-seat", test_every_seat_has_its_colour);
  g_test_add_func("/palette/theme-names", test_theme_names);
}
