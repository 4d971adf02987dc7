/* A lesson's text: its lists, tables, formulas, pictures and choices. */
#include "support/support.h"
#include "teach/lesson/lesson.h"
#include "teach/lesson/text/formula.h"

/* Lines 1 and 2. */
#define STEP "# Title\n## Step\n"
#define CHOICES(lines) STEP "```choices\n" lines "\n```\n"

static PlyLesson *read_lesson(const char *text) {
  g_autoptr(GError) error = NULL;
  PlyLesson *lesson = ply_lesson_read(text, strlen(text), "a.md", &error);
  g_assert_no_error(error);
  return lesson;
}

static PlyLesson *load(const char *folder, const char *name) {
  g_autoptr(GFile) file = g_file_new_build_filename(folder, name, NULL);
  g_autoptr(GError) error = NULL;
  PlyLesson *lesson = ply_lesson_load(file, name, NULL, &error);
  g_assert_no_error(error);
  return lesson;
}

static PlyLesson *load_sample(const char *name) {
  g_autofree char *folder =
      g_build_filename(g_getenv("PLYGLASS_SOURCE_DIR"), "tests/fuzz/corpus/lesson", NULL);
  return load(folder, name);
}

static void assert_refused(const char *text, const char *pattern) {
  g_autoptr(GError) error = NULL;
  g_assert_null(ply_lesson_read(text, strlen(text), "a.md", &error));
  ply_test_assert_matches(error->message, pattern);
}

/* A line for each block, with a tab for each list that it is in. */
static void assert_blocks(const GArray *blocks, const char *expected) {
  static const char *const kinds[] = {"",       "code:",    "formula:", "rule",
                                      "table:", "picture:", "choices"};
  g_autoptr(GString) text = g_string_new(NULL);
  for (guint i = 0; i < blocks->len; i++) {
    const PlyTextBlock *block = ply_text_block(blocks, i);
    g_autofree char *tabs = g_strnfill(block->indent, '\t');
    g_string_append_printf(text, "%s%s%s%s%s%s", tabs, block->is_quoted ? "> " : "",
                           block->bullet != NULL ? block->bullet : "", kinds[block->kind],
                           block->markup, block->cells != NULL ? block->alignments : "");
    for (guint j = 0; block->cells != NULL && j < block->cells->len; j++)
      g_string_append_printf(text, "|%s", (char *)block->cells->pdata[j]);
    g_string_append_c(text, '\n');
  }
  g_assert_cmpstr(text->str, ==, expected);
}

static void assert_reads(const char *markdown, const char *expected) {
  g_autofree char *text = g_strconcat(STEP, markdown, NULL);
  g_autoptr(PlyLesson) lesson = read_lesson(text);
  assert_blocks(ply_lesson_step(lesson, 0)->before.blocks, expected);
}

static void assert_flaws(const PlyLesson *lesson, const char *pattern) {
  const GArray *flaws = ply_lesson_step(lesson, 0)->flaws;
  g_autoptr(GString) text = g_string_new(NULL);
  for (guint i = 0; i < flaws->len; i++)
    g_string_append_printf(text, "%d: %s\n", g_array_index(flaws, PlyTextFlaw, i).line,
                           g_array_index(flaws, PlyTextFlaw, i).message);
  ply_test_assert_matches(text->str, pattern);
}

static void test_nested_list(void) {
  g_autoptr(PlyLesson) lesson = load_sample("nested-list.md");
  g_assert_cmpstr(lesson->title, ==, "A <b>lesson</b> & more");
  assert_blocks(ply_lesson_step(lesson, 0)->before.blocks,
                "table:ll|Move|Score|up|3|down|4\n"
                "\t1.first\n\t\t◦inner a\n\t\t◦inner b\n"
                "\t2.second\n\t\t1.one\n\t\t2.two\n\t\t3.three\n"
                "\t3.third\n"
                "> A quotation.\n"
                "rule\n"
                "a picture and a link (https://example.invalid) and &lt;kbd&gt;Ctrl&lt;/kbd&gt;. "
                "<i>O</i>(<i>b</i><sup><i>d</i></sup>) <s>old</s>\n"
                "visible after comment\n"
                "&lt;div&gt;block&lt;/div&gt;\n"
                "Last paragraph.\n");
  assert_flaws(lesson, "30: the picture “x.png” is missing*");
}

static void test_blocks(void) {
  assert_reads(
      "A & *b*<!-- c -->, <http://d.org/?e&f>, ~1 or ~2\n\n3. `<i>`\n\n   more\n4.\n```c\na < "
      "b\n```",
      "A &amp; <i>b</i>, http://d.org/?e&amp;f, ~1 or ~2\n\t3.<tt>&lt;i&gt;</tt>\n\tmore\n\t4.\n"
      "code:<tt>a &lt; b</tt>\n");
  assert_reads("Text\na|b|c\n-|:-:|-:\n$1$|x<br>y\n", "Text\ntable:lcr|a|b|c|1|x\ny|\n");
  assert_reads("- - a\n\n> - b\n\n### C\nd $$1$$ e\n\n---\n",
               "\t•\n\t\t◦a\n\t> •b\n<b>C</b>\nd\nformula:1\ne\n");
}

/* Never to be edited: it came with Plyglass 0.1. */
static void test_released_lesson(void) {
  g_autoptr(PlyLesson) lesson = load_sample("released-0.1.md");
  for (guint i = 0; i < lesson->steps->len; i++) {
    g_autoptr(GArray) misses = ply_lesson_check_step(lesson, i, NULL, NULL);
    g_assert_cmpuint(misses->len + ply_lesson_step(lesson, i)->flaws->len, ==, 0);
    g_assert_false(ply_lesson_step(lesson, i)->is_slide);
  }
  g_assert_cmpuint(lesson->steps->len, ==, 4);
  g_assert_cmpint(ply_lesson_step(lesson, 1)->scenario->seat, ==, 1);
  const GArray *blocks = ply_lesson_step(lesson, 0)->before.blocks;
  g_assert_cmpuint(blocks->len, ==, 2);
  ply_test_assert_matches(ply_text_block(blocks, 1)->markup,
                          "<b>De quel côté doit-il tourner*</b>");
}

/* Never to be edited either. */
static void test_format_2(void) {
  g_autoptr(PlyLesson) lesson = load_sample("format-2.md");
  g_assert_cmpstr(ply_lesson_step(lesson, 0)->title, ==, "A slide about O(b^d)");
  for (guint i = 0; i < lesson->steps->len; i++) {
    g_autoptr(GArray) misses = ply_lesson_check_step(lesson, i, NULL, NULL);
    g_assert_cmpuint(misses->len, ==, 0);
    g_assert_true(ply_lesson_step(lesson, i)->is_slide);
  }
}

static void test_formulas(void) {
  static const char *const cases[][2] = {
      {"O(b^d)", "O(b^d)"},
      {"b^{d/2}", "b^d/2"},
      {"\\alpha \\ge \\beta", "α ≥ β"},
      {"\\sum_{s'} P(s' \\mid s,a)\\,U(s')", "∑_s′ P(s′ | s, a) U(s′)"},
      {"\\sqrt{\\ln N / n}", "√(ln N/n)"},
      {"\\sqrt2 \\sqrt{ab}", "√2 √(ab)"},
      {"\\max_a Q", "max_a Q"},
      {"\\frac{a+b}{2c}", "(a + b)/(2c)"},
      {"\\frac{U(n)}{N(n)} + 1", "U(n)/N(n) + 1"},
      {"\\frac12 x", "(1/2)x"},
      {"\\frac{1}{\\frac{a}{b}}", "1/(a/b)"},
      {"\\left(\\frac{a}{b}\\right)", "(a/b)"},
      {"a=-b-(-1)", "a = −b − (−1)"},
      {"h^*(n)<0{,}9 \\text{ & so}", "h*(n) < 0,9 & so"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *markup = ply_formula_to_markup(cases[i][0], NULL);
    g_autoptr(GString) text = g_string_new(NULL);
    g_autofree char *shown = ply_markup_to_text(markup);
    g_string_assign(text, shown);
    g_string_replace(text, "\u202F", " ", 0);
    g_string_replace(text, "\u00A0", " ", 0);
    g_assert_cmpstr(text->str, ==, cases[i][1]);
  }
  assert_reads("$a_b*c_d*$",
               "<i>a</i><sub><i>b</i></sub>\u00A0*\u00A0<i>c</i><sub><i>d</i></sub>\u00A0*\n");
}

static void test_dollars_that_stay(void) {
  static const char *const texts[] = {
      "$5 and $10",   "$5-$10",      "5$, 10$", "5 $, 10 $", "5\u00A0$, 10\u00A0$.",
      "US$5 or US$6", "$HOME/$USER", "$",       "$$",        "a $ b $ c"};
  for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
    g_autofree char *line = g_strconcat(texts[i], "\n", NULL);
    assert_reads(texts[i], line);
  }
  assert_reads("\\$x$ `$y$`", "$x$ <tt>$y$</tt>\n");
  assert_reads("$5 for $n$", "$5 for <i>n</i>\n");
}

static void test_flaws_fail_only_format_2(void) {
  static const char text[] =
      "<!-- plyglass lesson 2 -->\n" STEP "One\n$\\oops$\n\na|b\n-|-\n$x^{$|![c](d.png)\n";
  g_autoptr(PlyLesson) strict = read_lesson(text);
  g_autoptr(PlyLesson) lenient = read_lesson(strchr(text, '\n'));
  g_autoptr(GArray) misses = ply_lesson_check_step(strict, 0, NULL, NULL);
  g_autoptr(GArray) none = ply_lesson_check_step(lenient, 0, NULL, NULL);
  assert_flaws(lenient, "5: *“\\oops” is not known*\n9: *braces*\n9: *paragraph of its own\n");
  assert_blocks(ply_lesson_step(lenient, 0)->before.blocks, "One $\\oops$\ntable:ll|a|b|$x^{$|c\n");
  g_assert_cmpuint(misses->len, ==, 3);
  g_assert_cmpuint(none->len, ==, 0);
}

static void test_numbers(void) {
  g_autoptr(PlyLesson) lesson = read_lesson(STEP "7. $h_1 = 0{,}5 b^{d/2}$\n\n3|400\n-|-\n");
  g_autoptr(GArray) numbers = ply_lesson_step_numbers(ply_lesson_step(lesson, 0), TRUE);
  const double expected[] = {0.5, 3, 400};
  g_assert_cmpmem(numbers->data, numbers->len * sizeof(double), expected, sizeof expected);
}

static void test_limits(void) {
  g_autoptr(GString) text = g_string_new(STEP);
  for (int row = 0; row < 2; row++)
    for (int i = 0; i <= 2000; i++)
      g_string_append(text, i < 2000 ? "|-" : "\n");
  for (int i = 0; i < 100000; i++)
    g_string_append(text, "x\n");
  assert_refused(text->str, "a.md:*: *too long*");
  g_autofree char *braces = g_strnfill(100000, '{');
  g_assert_null(ply_formula_to_markup(braces, NULL));
}

static void test_choices(void) {
  g_autoptr(PlyLesson) lesson =
      read_lesson(CHOICES("* [X] 1. a\n  b\n\n  > *c*\n  d\n[] > 5\nc) [ x ] [e](f)") "After");
  const PlyLessonStep *step = ply_lesson_step(lesson, 0);
  const PlyTextChoice *choices = (PlyTextChoice *)step->choices->data;
  g_assert_cmpuint(ply_choices_right_set(step->choices), ==, 1 + 4);
  g_assert_cmpstr(choices[0].markup, ==, "1. a b");
  g_assert_cmpstr(choices[0].explanation, ==, "<i>c</i> d");
  g_assert_cmpstr(choices[1].markup, ==, "&gt; 5");
  g_assert_cmpstr(choices[2].markup, ==, "e (f)");
  assert_blocks(step->before.blocks, "choices\n");
  assert_blocks(step->after.blocks, "After\n");
  for (guint picked = 0; picked < 8; picked++) {
    g_autofree char *verdict = ply_choices_verdict(step->choices, picked);
    ply_test_assert_matches(verdict, picked == 0   ? "Answer: A, C."
                                     : picked == 5 ? "✓*A, C."
                                                   : "✕*A, C.");
  }
}

static void test_choices_ill_formed(void) {
  assert_refused(CHOICES("- [x] a"), "a.md:3: *from 2 to 8*");
  assert_refused(CHOICES("- [ ] a\n- [ ] b"), "a.md:3: *no choice is right*");
  assert_refused(CHOICES("Which?\n- [x] a"), "a.md:4: *begin a right choice*");
  assert_refused(CHOICES("- [x] a\n- b"), "a.md:5: *begin a right choice*");
  assert_refused(CHOICES("- [x] a\nb) [v] b"), "a.md:5: *begin a right choice*");
  assert_refused(CHOICES("- [x] a\n- [ ] a"), "a.md:5: *the same as*");
  assert_refused(CHOICES("- [x] a\n- [ ]"), "a.md:5: *no words*");
  assert_refused(CHOICES("[x]a\n[]b\n[]c\n[]d\n[]e\n[]f\n[]g\n[]h\n[]i"), "a.md:12: *from 2 to 8*");
  assert_refused(CHOICES("[x]a\n[]b") "```ask\nguess: 1\n```", "a.md:7: *one question*");
  assert_refused("# A\n```choices\n```", "a.md:2: *belongs in a step*");
}

static void put_file(const char *folder, const char *name, const char *bytes, gssize length) {
  g_autofree char *path = g_build_filename(folder, name, NULL);
  g_assert_true(g_file_set_contents(path, bytes, length, NULL));
}

/* Clear all over, and cut to `share` of its bytes. */
static void put_picture(const char *folder, const char *name, const char *format, double share) {
  g_autoptr(GdkPixbuf) pixbuf =
      gdk_pixbuf_new(GDK_COLORSPACE_RGB, g_str_equal(format, "png"), 8, 30, 20);
  g_autofree char *bytes = NULL;
  gsize length = 0;
  gdk_pixbuf_fill(pixbuf, 0);
  g_assert_true(gdk_pixbuf_save_to_buffer(pixbuf, &bytes, &length, format, NULL, NULL));
  put_file(folder, name, bytes, (gssize)(length * share));
}

static void test_pictures(void) {
  g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
  put_picture(folder, "a b.png", "png", 1);
  put_picture(folder, "misnamed.png", "jpeg", 1);
  put_file(folder, "a.md", STEP "One ![*Two* & 2](a%20b.png) three\n- ![](.\\misnamed.png)", -1);
  g_autoptr(PlyLesson) lesson = load(folder, "a.md");
  const GArray *blocks = ply_lesson_step(lesson, 0)->before.blocks;
  assert_blocks(blocks, "One\npicture:<i>Two</i> &amp; 2\nthree\n\t•picture:\n");
  const PlyTextPicture *picture = ply_text_block(blocks, 1)->picture;
  g_autoptr(GdkPixbuf) pixbuf = ply_text_picture_decode(picture, 60);
  g_assert_true(picture->width == 30 && picture->height == 20);
  g_assert_cmpint(gdk_pixbuf_get_height(pixbuf), ==, 40);
  g_assert_cmpmem(gdk_pixbuf_read_pixels(pixbuf), 3, "\xFF\xFF\xFF", 3);
  ply_test_remove_folder(folder);
}

static void test_pictures_refused(void) {
  static const char *const cases[][2] = {
      {"https://example.invalid/a.png", "not fetched"},
      {"//example.invalid/a.png", "not fetched"},
      {"file:///a.png", "not fetched"},
      {"%2Fa.png", "not fetched"},
      {"none.png", "missing"},
      {".", "missing"},
      {"empty.png", "cannot be read"},
      {"cut.png", "cannot be read"},
      {"a.bmp", "cannot be read"},
      {"a.md", "cannot be read"},
      {"heavy.png", "more than 10 MiB"},
      {"vast.png", "more than 25 million pixels"},
  };
  /* The start of a PNG of 6,000 by 6,000 pixels. */
  static const char vast[] = "\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\0\x17\x70\0\0\x17\x70\x08\0\0\0\0\xC6"
                             "\x3F\xD8\x9F\0\0\1\0IDAT\x78\x9C";
  g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
  g_autofree char *heavy = g_malloc0((PLY_PICTURE_MAX_MIB << 20) + 1);
  put_file(folder, "empty.png", "", 0);
  put_file(folder, "heavy.png", heavy, (PLY_PICTURE_MAX_MIB << 20) + 1);
  put_file(folder, "vast.png", vast, sizeof vast - 1);
  put_picture(folder, "cut.png", "png", 0.3);
  put_picture(folder, "a.bmp", "bmp", 1);
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *text = g_strdup_printf(STEP "\nSee\n![this](%s).", cases[i][0]);
    g_autofree char *pattern =
        g_strdup_printf("5: the picture “%s” *%s*", cases[i][0], cases[i][1]);
    put_file(folder, "a.md", text, -1);
    g_autoptr(PlyLesson) lesson = load(folder, "a.md");
    assert_flaws(lesson, pattern);
    assert_blocks(ply_lesson_step(lesson, 0)->before.blocks, "See this.\n");
  }
  ply_test_remove_folder(folder);
}

int main(int argc, char **argv) {
  ply_test_init(&argc, &argv);
  g_test_add_func("/lesson-text/nested-list", test_nested_list);
  g_test_add_func("/lesson-text/blocks", test_blocks);
  g_test_add_func("/lesson-text/released-lesson", test_released_lesson);
  g_test_add_func("/lesson-text/format-2", test_format_2);
  g_test_add_func("/lesson-text/formulas", test_formulas);
  g_test_add_func("/lesson-text/dollars-that-stay", test_dollars_that_stay);
  g_test_add_func("/lesson-text/flaws-fail-only-format-2", test_flaws_fail_only_format_2);
  g_test_add_func("/lesson-text/numbers", test_numbers);
  g_test_add_func("/lesson-text/limits", test_limits);
  g_test_add_func("/lesson-text/choices", test_choices);
  g_test_add_func("/lesson-text/choices-ill-formed", test_choices_ill_formed);
  g_test_add_func("/lesson-text/pictures", test_pictures);
  g_test_add_func("/lesson-text/pictures-refused", test_pictures_refused);
  return g_test_run();
}
