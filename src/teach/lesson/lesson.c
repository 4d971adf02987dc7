/* Reads a lesson: cmark finds the headings and the fenced blocks, and the rest is text. */
#include "teach/lesson/lesson.h"

#include "base/text.h"
#include "document/format/scenario-io.h"

#define MAX_RECORDED_TICKS 100000

typedef struct {
  PlyLesson *lesson;
  PlyLessonStep *step; /* NULL before the first */
  PlyCueContext context;
  PlyTextWriter writer;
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
  return (PlyStepHalf){ply_text_blocks_new(), ply_cues_new(),
                       g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref)};
}

static void clear_half(PlyStepHalf *half) {
  g_array_unref(half->blocks);
  g_array_unref(half->show);
  g_ptr_array_unref(half->checks);
}

static void free_step(gpointer data) {
  PlyLessonStep *step = data;
  g_free(step->title);
  g_free(step->heading);
  g_array_unref(step->flaws);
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
  g_array_unref(lesson->summary);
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
  reader->step->is_slide = FALSE;
  reader->step->scenario = read_board(reader, block, error);
  reader->step->has_own_scenario = TRUE;
  return reader->step->scenario != NULL;
}

static gboolean refuse_boardless(const LessonReader *reader, GError **error) {
  return refuse(reader, error, _("there is no board yet; put a ```scenario block above this one"));
}

static gboolean read_show(LessonReader *reader, const FencedBlock *block, GError **error) {
  PlyLessonStep *step = reader->step;
  gboolean hides_board = ply_fields_find(block->fields, "board") != NULL;
  if (step->scenario == NULL && block->fields.count > (guint)hides_board)
    return refuse_boardless(reader, error);
  if (current_half(reader)->checks->len > 0)
    return refuse(reader, error, _("move this “show” block above the “check” block"));
  if (hides_board && step->prompt_line > 0)
    return refuse(reader, error,
                  _("“board: none” is about the whole step; move it above the question or task"));
  step->is_slide |= hides_board;
  return ply_cues_parse(current_half(reader)->show, block->fields, PLY_CUES_DISPLAY,
                        &reader->context, error);
}

static gboolean read_claims(const LessonReader *reader, const FencedBlock *block, GArray *cues,
                            GError **error) {
  PlyCueContext context = reader->context;
  if (reader->step->scenario == NULL)
    return refuse_boardless(reader, error);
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

static gboolean need_board_shown(const LessonReader *reader, GError **error) {
  if (reader->step->scenario == NULL)
    return refuse_boardless(reader, error);
  return !reader->step->is_slide ||
         refuse(reader, error,
                _("this needs the board; remove “board: none”, or ask with a ```choices block"));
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
  PlyQuestion *question = &reader->step->question;
  if (context->game == NULL)
    return ply_question_parse_number(question, field->value) || refuse_boardless(reader, error);
  if (!ply_question_parse(question, field->value, context->game, context->agents[context->seat],
                          error))
    return ply_field_locate(field, error);
  return question->kind != PLY_ASK_MOVE || need_board_shown(reader, error);
}

static gboolean read_task(LessonReader *reader, const FencedBlock *block, GError **error) {
  if (!need_board_shown(reader, error) || !begin_prompt(reader, error))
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

static gboolean is_fenced_as(cmark_node *node, const char *kind) {
  const char *info = cmark_node_get_fence_info(node);
  g_autofree char *valid = g_utf8_make_valid(info != NULL ? info : "", -1);
  g_autofree char *name = ply_text_fold(valid);
  return g_str_equal(name, kind);
}

/* NULL for any other node, a sample of code included. */
static BlockFunc find_block_func(cmark_node *node) {
  static const struct {
    const char *name;
    BlockFunc read;
  } kinds[] = {{"scenario", read_scenario}, {"show", read_show}, {"check", read_check},
               {"ask", read_ask},           {"task", read_task}, {"solution", read_solution}};
  for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++)
    if (is_fenced_as(node, kinds[i].name))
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

static gboolean need_step(const LessonReader *reader, GError **error) {
  return reader->step != NULL ||
         refuse(reader, error, _("this block belongs in a step; put a ## heading above it"));
}

static gboolean read_block(LessonReader *reader, cmark_node *node, BlockFunc read, GError **error) {
  if (!need_step(reader, error))
    return FALSE;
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

/* Points the writer at where text goes from here on. */
static void begin_text(LessonReader *reader) {
  PlyTextWriter *writer = &reader->writer;
  GArray *blocks = reader->step != NULL ? current_half(reader)->blocks : reader->lesson->summary;
  if (blocks != writer->blocks)
    writer->size = 0;
  writer->blocks = blocks;
  writer->line = reader->line;
  if (reader->step != NULL) {
    writer->prose = reader->step->prose;
    writer->flaws = reader->step->flaws;
  }
}

static gboolean end_text(const LessonReader *reader, GError **error) {
  return reader->writer.size <= PLY_LESSON_MAX_TEXT ||
         refuse(reader, error, _("this text is too long for one step; start a new step with ##"));
}

static gboolean read_text(LessonReader *reader, cmark_node *node, GError **error) {
  begin_text(reader);
  ply_text_write(&reader->writer, node);
  return end_text(reader, error);
}

static gboolean read_choices(LessonReader *reader, cmark_node *node, GError **error) {
  PlyLessonStep *step = reader->step;
  if (!need_step(reader, error))
    return FALSE;
  begin_text(reader);
  if (!begin_prompt(reader, error))
    return FALSE;
  if (!ply_choices_write(&reader->writer, cmark_node_get_literal(node), error))
    return ply_field_locate(&(PlyField){reader->lesson->source, reader->writer.line}, error);
  step->choices = ply_text_block(step->before.blocks, step->before.blocks->len - 1)->choices;
  for (guint i = 0; i < step->choices->len; i++)
    g_string_append(step->script,
                    ply_choices_right_set(step->choices) & 1U << i ? "[x]\n" : "[ ]\n");
  reader->has_blocks = TRUE;
  return end_text(reader, error);
}

/* The caller frees both, even after a failure. */
static gboolean read_heading(LessonReader *reader, cmark_node *node, char **markup, char **title,
                             GError **error) {
  begin_text(reader);
  PlyTextWriter writer = reader->writer;
  writer.size = 0;
  *markup = ply_text_write_inlines(&writer, node);
  g_autofree char *words = ply_markup_to_text(writer.size <= PLY_LESSON_MAX_TEXT ? *markup : "");
  g_autofree char *line = ply_text_one_line(words);
  *title = ply_text_trim(line);
  return (**title != '\0' && g_utf8_strlen(*title, -1) <= 200) ||
         refuse(reader, error, _("a heading takes from 1 to 200 characters"));
}

/* Many people rule one slide off from the next. */
static void drop_last_rule(GArray *blocks) {
  if (blocks->len > 0 && ply_text_block(blocks, blocks->len - 1)->kind == PLY_TEXT_RULE)
    g_array_set_size(blocks, blocks->len - 1);
}

static gboolean end_step(const LessonReader *reader, GError **error) {
  const PlyLessonStep *step = reader->step;
  drop_last_rule(step != NULL ? current_half(reader)->blocks : reader->lesson->summary);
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
  *step = (PlyLessonStep){.line = reader->line,
                          .before = new_half(),
                          .after = new_half(),
                          .flaws = ply_text_flaws_new(),
                          .prose = g_string_new(NULL),
                          .script = g_string_new(NULL)};
  step->is_slide = reader->step == NULL || reader->step->scenario == NULL;
  if (!step->is_slide) {
    step->scenario = ply_scenario_copy(reader->step->scenario);
    reader->context = ply_cue_context_of(step->scenario);
  }
  g_ptr_array_add(reader->lesson->steps, step);
  *reader = (LessonReader){reader->lesson, step, reader->context, reader->writer, reader->line};
  return read_heading(reader, node, &step->heading, &step->title, error);
}

/* A paragraph that a table cuts short has lost its line, and the table has it. */
static int line_of(cmark_node *node) {
  int line = cmark_node_get_start_line(node);
  return line > 0 ? line : cmark_node_get_start_line(cmark_node_next(node));
}

static gboolean read_node(LessonReader *reader, cmark_node *node, GError **error) {
  PlyLesson *lesson = reader->lesson;
  BlockFunc read = find_block_func(node);
  int level = cmark_node_get_heading_level(node);
  reader->line = line_of(node);
  if (read != NULL)
    return read_block(reader, node, read, error);
  if (is_fenced_as(node, "choices"))
    return read_choices(reader, node, error);
  if (level == 2 && lesson->title == NULL)
    return refuse(reader, error, _("the lesson has no title; begin it with a line like “# Title”"));
  if (level == 2)
    return begin_step(reader, node, error);
  if (level != 1)
    return read_text(reader, node, error);
  if (lesson->title != NULL)
    return refuse(reader, error, _("the lesson already has a title; a step begins with ##"));
  g_autofree char *markup = NULL;
  return read_heading(reader, node, &markup, &lesson->title, error);
}

static gboolean read_version(const char *text, PlyLesson *lesson, GError **error) {
  g_auto(GStrv) parts = g_regex_split_simple("\\A\\s*<!--\\s*plyglass\\s+lesson\\s+(\\S+?)\\s*-->",
                                             text, G_REGEX_CASELESS, 0);
  if (g_strv_length(parts) < 2 ||
      ply_text_to_int(parts[1], 1, PLY_LESSON_VERSION, &lesson->version, NULL))
    return TRUE;
  g_autofree char *version = ply_text_excerpt(parts[1]);
  return ply_fail_at(error, lesson->source, 1,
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

static gboolean check_tables(const char *text, const char *source, GError **error) {
  int line = ply_markdown_find_vast_table(text);
  return line == 0 ||
         ply_fail_at(error, source, line,
                     _("this text is too long for one step; start a new step with ##"));
}

static PlyLesson *parse(const char *text, const char *source, GFile *folder, GError **error) {
  g_autoptr(PlyLesson) lesson = g_atomic_rc_box_new(PlyLesson);
  *lesson = (PlyLesson){g_strdup(source), NULL, 1, ply_text_blocks_new(),
                        g_ptr_array_new_with_free_func(free_step)};
  if (!read_version(text, lesson, error) || !check_tables(text, source, error))
    return NULL;
  g_autoptr(cmark_node) document = ply_markdown_parse(text);
  /* Nothing checks what stands before the first step. */
  g_autoptr(GString) prose = g_string_new(NULL);
  g_autoptr(GArray) flaws = ply_text_flaws_new();
  LessonReader reader = {lesson, .writer = {folder, NULL, prose, flaws}, .line = 1};
  for (cmark_node *node = cmark_node_first_child(document); node; node = cmark_node_next(node))
    if (!read_node(&reader, node, error))
      return NULL;
  if (reader.step == NULL) {
    refuse(&reader, error, _("this lesson has no step; begin one with a line like “## Heading”"));
    return NULL;
  }
  return end_step(&reader, error) ? g_steal_pointer(&lesson) : NULL;
}

static PlyLesson *read_in(GFile *folder, const void *bytes, gsize length, const char *source,
                          GError **error) {
  g_autofree char *notice = NULL;
  g_autofree char *text = decode(bytes, length, source, &notice, error);
  PlyLesson *lesson = text != NULL ? parse(text, source, folder, error) : NULL;
  if (lesson == NULL)
    ply_text_explain_refusal(notice, error);
  else
    lesson->notice = g_steal_pointer(&notice);
  return lesson;
}

PlyLesson *ply_lesson_read(const void *bytes, gsize length, const char *source, GError **error) {
  return read_in(NULL, bytes, length, source, error);
}

PlyLesson *ply_lesson_load(GFile *file, const char *source, GCancellable *cancellable,
                           GError **error) {
  g_autoptr(GBytes) bytes = ply_file_load(file, source, cancellable, error);
  if (bytes == NULL)
    return NULL;
  g_autoptr(GFile) folder = g_file_get_parent(file);
  return read_in(folder, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), source, error);
}

gboolean ply_lesson_is_named(const char *name) {
  g_autofree char *folded = g_ascii_strdown(name, -1);
  return g_str_has_suffix(folded, ".md") || g_str_has_suffix(folded, ".markdown");
}
