/* Reads a lesson: cmark finds the headings and the fenced blocks, and the rest is text. */
#include "teach/lesson/lesson.h"

#include "base/text.h"
#include "document/format/scenario-io.h"
#include "teach/lesson/text.h"

#define MAX_RECORDED_TICKS 100000

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cmark_node, cmark_node_free)

typedef struct {
  PlyLesson *lesson;
  PlyLessonStep *step; /* NULL before the first */
  PlyCueContext context;
  int line; /* of the current node */
  guint n_cues;
  gboolean has_blocks;
} LessonReader;

/* A fenced block. Blank lines before its text keep its lines' numbers those of the lesson. */
typedef struct {
  char *text;
  PlyFields fields;
} FencedBlock;

#define refuse(reader, error, ...)                                                                 \
  ply_fail_at(error, (reader)->lesson->source, (reader)->line, __VA_ARGS__)

static PlyStepHalf new_half(void) {
  return (PlyStepHalf){g_string_new(NULL), ply_cues_new(),
                       g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref)};
}

static void clear_half(PlyStepHalf *half) {
  g_string_free(half->markup, TRUE);
  g_array_unref(half->show);
  g_ptr_array_unref(half->checks);
}

static void free_step(gpointer data) {
  PlyLessonStep *step = data;
  g_free(step->title);
  g_clear_pointer(&step->scenario, ply_scenario_free);
  g_clear_pointer(&step->solved_board, ply_scenario_free);
  g_clear_pointer(&step->goals, g_array_unref);
  g_clear_pointer(&step->solution, g_array_unref);
  clear_half(&step->before);
  clear_half(&step->after);
  g_string_free(step->prose, TRUE);
  g_string_free(step->script, TRUE);
  g_free(step);
}

static void clear_lesson(gpointer data) {
  PlyLesson *lesson = data;
  g_free(lesson->source);
  g_free(lesson->title);
  g_free(lesson->notice);
  g_string_free(lesson->summary, TRUE);
  g_ptr_array_unref(lesson->steps);
}

PlyLesson *ply_lesson_ref(PlyLesson *lesson) {
  return g_atomic_rc_box_acquire(lesson);
}

void ply_lesson_unref(PlyLesson *lesson) {
  g_atomic_rc_box_release_full(lesson, clear_lesson);
}

static PlyStepHalf *current_half(const LessonReader *reader) {
  return reader->step->prompt_line > 0 ? &reader->step->after : &reader->step->before;
}

static PlyScenario *read_board(LessonReader *reader, const FencedBlock *block, GError **error) {
  if (ply_fields_find(block->fields, "game") == NULL) {
    refuse(reader, error, _("this scenario does not name its game; add a “game:” line"));
    return NULL;
  }
  g_autoptr(PlyScenario) scenario =
      ply_scenario_read(block->text, strlen(block->text), reader->lesson->source, error);
  if (scenario == NULL)
    return NULL;
  if (ply_scenario_count_ticks(scenario) > MAX_RECORDED_TICKS) {
    refuse(reader, error, _("a scenario in a lesson may record %d ticks at most"),
           MAX_RECORDED_TICKS);
    return NULL;
  }
  reader->context = ply_cue_context_of(scenario);
  return g_steal_pointer(&scenario);
}

static gboolean read_scenario(LessonReader *reader, const FencedBlock *block, GError **error) {
  if (reader->has_blocks)
    return refuse(reader, error,
                  _("a step has one scenario, before its other blocks; start a new step with ##"));
  g_clear_pointer(&reader->step->scenario, ply_scenario_free);
  reader->step->scenario = read_board(reader, block, error);
  reader->step->has_own_scenario = TRUE;
  return reader->step->scenario != NULL;
}

static gboolean read_show(LessonReader *reader, const FencedBlock *block, GError **error) {
  if (current_half(reader)->checks->len > 0)
    return refuse(reader, error, _("move this “show” block above the “check” block"));
  return ply_cues_parse(current_half(reader)->show, block->fields, PLY_CUES_DISPLAY,
                        &reader->context, error);
}

static gboolean read_claims(const LessonReader *reader, const FencedBlock *block, GArray *cues,
                            GError **error) {
  PlyCueContext context = reader->context;
  if (!ply_cues_parse(cues, block->fields, PLY_CUES_CLAIM, &context, error))
    return FALSE;
  return (cues->len > 0 && g_array_index(cues, PlyCue, cues->len - 1).kind >= PLY_CUE_EXPECT) ||
         refuse(reader, error, _("end this block with a claim, such as “expect: survive 10”"));
}

static gboolean read_check(LessonReader *reader, const FencedBlock *block, GError **error) {
  GArray *cues = ply_cues_new();
  g_ptr_array_add(current_half(reader)->checks, cues);
  return read_claims(reader, block, cues, error);
}

static gboolean begin_prompt(LessonReader *reader, GError **error) {
  if (reader->step->prompt_line > 0)
    return refuse(reader, error, _("a step has one question or task; start a new step with ##"));
  reader->step->prompt_line = reader->line;
  return TRUE;
}

static gboolean read_ask(LessonReader *reader, const FencedBlock *block, GError **error) {
  static const PlyKey keys[] = {{"guess"}, {0}};
  const PlyField *field = ply_fields_find(block->fields, "guess");
  const PlyCueContext *context = &reader->context;
  if (!begin_prompt(reader, error) ||
      !ply_fields_validate(block->fields, (const PlyKey *const[]){keys, NULL}, error))
    return FALSE;
  if (field == NULL)
    return refuse(reader, error, _("say what is asked, with a line such as “guess: move”"));
  return ply_question_parse(&reader->step->question, field->value, context->game,
                            context->agents[context->seat], error) ||
         ply_field_locate(field, error);
}

static gboolean read_task(LessonReader *reader, const FencedBlock *block, GError **error) {
  if (!begin_prompt(reader, error))
    return FALSE;
  reader->step->goals = ply_cues_new();
  return read_claims(reader, block, reader->step->goals, error);
}

static gboolean lacks_solution(const PlyLessonStep *step) {
  return step->goals != NULL && step->solution == NULL && step->solved_board == NULL;
}

static gboolean read_solution(LessonReader *reader, const FencedBlock *block, GError **error) {
  PlyLessonStep *step = reader->step;
  if (!lacks_solution(step) || step->after.show->len > 0 || step->after.checks->len > 0)
    return refuse(reader, error, _("a “solution” block comes once, right after its “task” block"));
  if (ply_fields_find(block->fields, "game") != NULL) {
    step->solved_board = read_board(reader, block, error);
    return step->solved_board != NULL &&
           (reader->context.game == ply_scenario_game(step->scenario) ||
            refuse(reader, error, _("the solution must be of the same game as its step")));
  }
  step->solution = ply_cues_new();
  return ply_cues_parse(step->solution, block->fields, PLY_CUES_MOVE, &reader->context, error);
}

typedef gboolean (*BlockFunc)(LessonReader *reader, const FencedBlock *block, GError **error);

/* NULL for any other node, a sample of code included. */
static BlockFunc find_block_func(cmark_node *node) {
  static const struct {
    const char *name;
    BlockFunc read;
  } kinds[] = {{"scenario", read_scenario}, {"show", read_show}, {"check", read_check},
               {"ask", read_ask},           {"task", read_task}, {"solution", read_solution}};
  const char *info = cmark_node_get_fence_info(node);
  g_autofree char *valid = g_utf8_make_valid(info != NULL ? info : "", -1);
  g_autofree char *name = ply_text_fold(valid);
  for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++)
    if (g_str_equal(name, kinds[i].name))
      return kinds[i].read;
  return NULL;
}

static void note_script(GString *script, PlyFields fields) {
  for (const PlyField *field = fields.items; field < fields.items + fields.count; field++) {
    if (g_strv_contains((const char *[]){"title", "note", NULL}, field->key))
      continue;
    g_string_append_printf(script, "%s %c: %s\n", field->key, 'b' + field->seat, field->value);
    for (guint i = 0; field->rows != NULL && i < field->rows->len; i++)
      g_string_append_printf(script, "%s\n", g_array_index(field->rows, PlyRow, i).text);
  }
}

static gboolean refuse_boardless(const LessonReader *reader, int line, GError **error) {
  return ply_fail_at(error, reader->lesson->source, line,
                     _("there is no board yet; begin the first step with a ```scenario block"));
}

static gboolean read_block(LessonReader *reader, cmark_node *node, BlockFunc read, GError **error) {
  if (reader->step == NULL)
    return refuse(reader, error, _("this block belongs in a step; put a ## heading above it"));
  if (reader->step->scenario == NULL && read != read_scenario)
    return refuse_boardless(reader, reader->line, error);
  g_autofree char *padding = g_strnfill(reader->line, '\n');
  g_autofree char *text = g_strconcat(padding, cmark_node_get_literal(node), NULL);
  g_autoptr(PlyFieldList) sheet = ply_field_list_parse(text, reader->lesson->source, error);
  if (sheet == NULL)
    return FALSE;
  FencedBlock block = {text, {(const PlyField *)sheet->fields->data, sheet->fields->len}};
  gboolean is_board = ply_fields_find(block.fields, "game") != NULL;
  reader->n_cues += is_board ? 1 : MAX(block.fields.count, 1);
  if (reader->n_cues > PLY_LESSON_MAX_CUES)
    return refuse(reader, error, _("a step’s blocks may hold %d lines at most; split the step"),
                  PLY_LESSON_MAX_CUES);
  if (!read(reader, &block, error))
    return FALSE;
  if (read != read_ask && block.fields.count > 0)
    note_script(reader->step->script, block.fields);
  reader->has_blocks = TRUE;
  return TRUE;
}

static char *read_heading(LessonReader *reader, cmark_node *node, GError **error) {
  g_autoptr(GString) words = g_string_new(NULL);
  ply_lesson_text_append(node, NULL, words);
  g_autofree char *line = ply_text_one_line(words->str);
  g_autofree char *title = ply_text_trim(line);
  if (*title != '\0' && g_utf8_strlen(title, -1) <= 200)
    return g_steal_pointer(&title);
  refuse(reader, error, _("a heading takes from 1 to 200 characters"));
  return NULL;
}

static gboolean end_step(const LessonReader *reader, GError **error) {
  const PlyLessonStep *step = reader->step;
  if (step != NULL && step->scenario == NULL)
    return refuse_boardless(reader, step->line, error);
  return step == NULL || !lacks_solution(step) ||
         ply_fail_at(error, reader->lesson->source, step->prompt_line,
                     _("this task has no solution; add a ```solution block after it"));
}

static gboolean begin_step(LessonReader *reader, cmark_node *node, GError **error) {
  if (!end_step(reader, error))
    return FALSE;
  if (reader->lesson->steps->len == PLY_LESSON_MAX_STEPS)
    return refuse(reader, error, _("a lesson has %d steps at most; split it in two"),
                  PLY_LESSON_MAX_STEPS);
  PlyLessonStep *step = g_new(PlyLessonStep, 1);
  *step = (PlyLessonStep){read_heading(reader, node, error), reader->line, .before = new_half(),
                          .after = new_half(), .script = g_string_new(NULL)};
  step->prose = g_string_append_c(g_string_new(step->title), '\n');
  if (reader->step != NULL) {
    step->scenario = ply_scenario_copy(reader->step->scenario);
    reader->context = ply_cue_context_of(step->scenario);
  }
  g_ptr_array_add(reader->lesson->steps, step);
  *reader = (LessonReader){reader->lesson, step, reader->context};
  return step->title != NULL;
}

static gboolean read_text(LessonReader *reader, cmark_node *node, GError **error) {
  GString *markup = reader->step != NULL ? current_half(reader)->markup : reader->lesson->summary;
  ply_lesson_text_append(node, markup, reader->step != NULL ? reader->step->prose : NULL);
  return markup->len <= PLY_LESSON_MAX_TEXT ||
         refuse(reader, error, _("this text is too long for one step; start a new step with ##"));
}

static gboolean read_node(LessonReader *reader, cmark_node *node, GError **error) {
  PlyLesson *lesson = reader->lesson;
  BlockFunc read = find_block_func(node);
  int level = cmark_node_get_heading_level(node);
  reader->line = cmark_node_get_start_line(node);
  if (read != NULL)
    return read_block(reader, node, read, error);
  if (level == 2 && lesson->title == NULL)
    return refuse(reader, error, _("the lesson has no title; begin it with a line like “# Title”"));
  if (level == 2)
    return begin_step(reader, node, error);
  if (level != 1)
    return read_text(reader, node, error);
  if (lesson->title != NULL)
    return refuse(reader, error, _("the lesson already has a title; a step begins with ##"));
  lesson->title = read_heading(reader, node, error);
  return lesson->title != NULL;
}

static gboolean check_version(const char *text, const char *source, GError **error) {
  g_auto(GStrv) parts = g_regex_split_simple("\\A\\s*<!--\\s*plyglass\\s+lesson\\s+(\\S+?)\\s*-->",
                                             text, G_REGEX_CASELESS, 0);
  if (g_strv_length(parts) < 2 || ply_text_to_int(parts[1], 1, PLY_LESSON_VERSION, &(int){0}, NULL))
    return TRUE;
  g_autofree char *version = ply_text_excerpt(parts[1]);
  return ply_fail_at(error, source, 1,
                     _("this lesson has format %s, and this Plyglass reads up to format %d; "
                       "open it with a newer Plyglass"),
                     version, PLY_LESSON_VERSION);
}

static char *decode(const void *bytes, gsize length, const char *source, char **notice,
                    GError **error) {
  if (length > (gsize)PLY_LESSON_MAX_KIB << 10) {
    ply_fail_at(error, source, 1, _("a lesson may take %d KiB at most; split it in two"),
                PLY_LESSON_MAX_KIB);
    return NULL;
  }
  g_autofree char *text = ply_text_decode(bytes, length, source, notice, error);
  if (text == NULL) {
    g_prefix_error(error, "%s:1: ", source);
    return NULL;
  }
  /* French keyboards slip a no-break space in after # and `, where Markdown needs a plain one. */
  g_autoptr(GRegex) regex = g_regex_new("^(#+|```+)[\\x{A0}\\x{202F}]", G_REGEX_MULTILINE, 0, NULL);
  return g_regex_replace(regex, text, -1, 0, "\\1 ", 0, NULL);
}

static PlyLesson *parse(const char *text, const char *source, GError **error) {
  if (!check_version(text, source, error))
    return NULL;
  g_autoptr(cmark_node) document = cmark_parse_document(text, strlen(text), CMARK_OPT_DEFAULT);
  g_autoptr(PlyLesson) lesson = g_atomic_rc_box_new(PlyLesson);
  *lesson = (PlyLesson){g_strdup(source), NULL, g_string_new(NULL),
                        g_ptr_array_new_with_free_func(free_step)};
  LessonReader reader = {lesson, .line = 1};
  for (cmark_node *node = cmark_node_first_child(document); node; node = cmark_node_next(node))
    if (!read_node(&reader, node, error))
      return NULL;
  if (reader.step == NULL) {
    refuse(&reader, error, _("this lesson has no step; begin one with a line like “## Heading”"));
    return NULL;
  }
  return end_step(&reader, error) ? g_steal_pointer(&lesson) : NULL;
}

PlyLesson *ply_lesson_read(const void *bytes, gsize length, const char *source, GError **error) {
  g_autofree char *notice = NULL;
  g_autofree char *text = decode(bytes, length, source, &notice, error);
  PlyLesson *lesson = text != NULL ? parse(text, source, error) : NULL;
  if (lesson == NULL)
    ply_text_explain_refusal(notice, error);
  else
    lesson->notice = g_steal_pointer(&notice);
  return lesson;
}

PlyLesson *ply_lesson_load(GFile *file, const char *source, GCancellable *cancellable,
                           GError **error) {
  g_autoptr(GBytes) bytes = ply_file_load(file, source, cancellable, error);
  if (bytes == NULL)
    return NULL;
  return ply_lesson_read(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), source, error);
}

gboolean ply_lesson_is_named(const char *name) {
  g_autofree char *folded = g_ascii_strdown(name, -1);
  return g_str_has_suffix(folded, ".md") || g_str_has_suffix(folded, ".markdown");
}
