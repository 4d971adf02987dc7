#include "teach/web/lesson.h"

#include "teach/web/controls.h"

/* A step's game goes this far back and on from where it opens. */
#define TICKS_AROUND 30
#define PROGRESS_PER_HALF 100
#define MAX_PICTURE_SIDE 1600
#define MAX_INDENT 4

typedef struct {
  PlyWebPage *page;
  GString *html;
  const PlyLesson *lesson;
  guint most_steps;
  PlyProgress progress;
  GCancellable *cancellable;
  guint index, half; /* of the step being written */
} LessonWriter;

/* Text. A block's markup is escaped already, and its few tags mean the same in HTML. */

static void put_markup(GString *html, const char *markup) {
  g_autoptr(GString) text = g_string_new(markup);
  g_string_replace(text, "<tt>", "<code>", 0);
  g_string_replace(text, "</tt>", "</code>", 0);
  g_string_replace(text, "\n", "<br>", 0);
  g_string_append(html, text->str);
}

static void put_table(GString *html, const PlyTextBlock *block) {
  gsize n_columns = strlen(block->alignments);
  g_string_append(html, "<div class=scroller><table>");
  for (guint i = 0; i < block->cells->len; i++) {
    char alignment = block->alignments[i % n_columns];
    ply_html_put(html, i % n_columns == 0 ? "<tr><%s class=%s>" : "<%s class=%s>",
                 i < n_columns ? "th" : "td",
                 alignment == 'r'   ? "number"
                 : alignment == 'c' ? "centred"
                                    : "plain");
    put_markup(html, block->cells->pdata[i]);
  }
  g_string_append(html, "</table></div>");
}

/* A picture goes in as it is, unless it is far larger than any screen needs. */
static GBytes *shrink_picture(const PlyTextPicture *picture) {
  char *bytes = NULL;
  gsize size = 0;
  g_autoptr(GdkPixbuf) pixbuf = g_bytes_get_size(picture->bytes) > 1 << 20
                                    ? ply_text_picture_decode(picture, MAX_PICTURE_SIDE)
                                    : NULL;
  if (pixbuf &&
      gdk_pixbuf_save_to_buffer(pixbuf, &bytes, &size, "jpeg", NULL, "quality", "88", NULL))
    return g_bytes_new_take(bytes, size);
  return g_bytes_ref(picture->bytes);
}

static void put_picture(GString *html, const PlyTextBlock *block) {
  g_autoptr(GBytes) bytes = shrink_picture(block->picture);
  const guchar *data = g_bytes_get_data(bytes, NULL);
  g_autofree char *encoded = g_base64_encode(data, g_bytes_get_size(bytes));
  g_autofree char *description = ply_markup_to_text(block->markup);
  const char *type = data[0] == 0x89 ? "png" : data[0] == 0xff ? "jpeg" : "svg+xml";
  ply_html_put(html, "<img alt=\"%s\" src=\"data:image/%s;base64,%s\">", description, type,
               encoded);
}

static void put_choices(GString *html, const GArray *choices, guint step) {
  gboolean takes_several = __builtin_popcount(ply_choices_right_set(choices)) > 1;
  if (takes_several)
    ply_html_put(html, "<p class=muted>%s</p>", _("Pick all that are right."));
  for (guint i = 0; i < choices->len; i++) {
    const PlyTextChoice *choice = &g_array_index(choices, PlyTextChoice, i);
    ply_html_put(html, "<label class=choice><input type=%s name=choices-%u><b>%c</b><span>",
                 takes_several ? "checkbox" : "radio", step, 'A' + i);
    put_markup(html, choice->markup);
    g_string_append(html, "<small class=after>");
    put_markup(html, choice->explanation);
    ply_html_put(
        html, "</small></span><b class=\"after %s\" role=img aria-label=\"%s\">%s</b></label>\n",
        choice->is_right ? "right" : "wrong",
        choice->is_right ? _("A right choice") : _("A wrong choice"), choice->is_right ? "✓" : "✕");
  }
}

static void put_content(const LessonWriter *writer, const PlyTextBlock *block) {
  GString *html = writer->html;
  if (block->kind == PLY_TEXT_TABLE) {
    put_table(html, block);
  } else if (block->kind == PLY_TEXT_PICTURE) {
    put_picture(html, block);
  } else if (block->kind == PLY_TEXT_CHOICES) {
    put_choices(html, block->choices, writer->index);
  } else if (block->kind == PLY_TEXT_RULE) {
    g_string_append(html, "<hr>");
  } else {
    gboolean is_code = block->kind == PLY_TEXT_CODE;
    g_string_append(html, is_code                           ? "<pre>"
                          : block->kind == PLY_TEXT_FORMULA ? "<p class=centred>"
                                                            : "<p>");
    put_markup(html, block->markup);
    g_string_append(html, is_code ? "</pre>" : "</p>");
  }
}

static void put_blocks(const LessonWriter *writer, const GArray *blocks) {
  for (guint i = 0; i < blocks->len; i++) {
    const PlyTextBlock *block = ply_text_block(blocks, i);
    ply_html_put(writer->html, "<div class=\"block indent-%d%s\">", MIN(block->indent, MAX_INDENT),
                 block->is_quoted ? " quoted" : "");
    if (block->bullet)
      ply_html_put(writer->html, "<span class=bullet>%s</span>", block->bullet);
    put_content(writer, block);
    g_string_append(writer->html, "</div>\n");
  }
}

/* Games. */

static void report(gpointer data, guint64 done, guint64 total) {
  const LessonWriter *writer = data;
  ply_progress_report(writer->progress,
                      (2ULL * writer->index + writer->half) * PROGRESS_PER_HALF +
                          done * PROGRESS_PER_HALF / total,
                      2ULL * writer->lesson->steps->len * PROGRESS_PER_HALF);
}

/* In the window a student can play on, so the page holds what would happen. */
static PlyTimeline *play_on(const PlyStaging *staging, GCancellable *cancellable) {
  PlyTimeline *timeline = ply_timeline_copy(ply_staging_timeline(staging));
  while (ply_timeline_last(timeline) < (guint32)staging->scenario->tick + TICKS_AROUND &&
         !ply_state_is_over(ply_timeline_end(timeline)->state) &&
         ply_timeline_play(timeline, cancellable, NULL))
    continue;
  return timeline;
}

static void set_layer(gpointer id, gpointer is_shown, gpointer toggles) {
  ply_layer_toggles_set(toggles, id, GPOINTER_TO_INT(is_shown));
}

static gboolean put_staging(LessonWriter *writer, const PlyStaging *staging, const char *style,
                            gboolean is_concealed, GError **error) {
  g_autoptr(PlyTimeline) timeline = is_concealed ? ply_timeline_copy(ply_staging_timeline(staging))
                                                 : play_on(staging, writer->cancellable);
  g_autoptr(PlyLayerToggles) toggles = ply_layer_toggles_new();
  g_hash_table_foreach(staging->layers, set_layer, toggles);
  PlyWebReplay replay =
      ply_web_replay_of(timeline, staging->scenario->seat, (guint32)staging->scenario->tick);
  replay.first = MAX(replay.first, replay.tick - MIN(replay.tick, TICKS_AROUND));
  replay.last = MIN(replay.last, replay.tick + TICKS_AROUND);
  replay.step = staging->step;
  replay.node = staging->node;
  replay.most_steps = writer->most_steps;
  replay.most_other_steps = writer->most_steps;
  replay.toggles = toggles;
  replay.no_tree = !ply_staging_is_about_tree(staging) && !(staging->panels & PLY_SHOW_CURVE);
  replay.tree.shows_all = staging->shows_whole_tree;
  replay.beside = staging->beside;
  replay.is_concealed = is_concealed;
  replay.given = is_concealed ? staging->given : NULL;
  replay.progress = (PlyProgress){report, writer};
  ply_html_put(writer->html, "<div class=\"game %s\">", style);
  if (!ply_web_page_add_replay(writer->page, &replay, writer->cancellable, error))
    return FALSE;
  g_string_append(writer->html, "</div>\n");
  return TRUE;
}

static gboolean put_games(LessonWriter *writer, const PlyLessonStep *step,
                          const PlyPreparedStep *prepared, GError **error) {
  gboolean waits = step->prompt_line > 0;
  writer->half = 0;
  if (!put_staging(writer, prepared->opening, waits ? "before" : "", waits && !step->goals, error))
    return FALSE;
  writer->half = 1;
  return !waits || put_staging(writer, prepared->ending, "after", FALSE, error);
}

/* Steps. */

/* A page has no engine, so a task is for thinking about. */
static json_object *quiz_of_task(void) {
  json_object *quiz = json_object_new_object();
  ply_json_set_text(quiz, "prompt",
                    _("Work it out, then compare. To try it on the board, open this lesson in "
                      "Plyglass."));
  ply_json_set_text(quiz, "reveal", _("Show a Solution"));
  ply_json_set_text(quiz, "unanswered", _("Here is one solution."));
  return quiz;
}

static json_object *quiz_of(const PlyLessonStep *step, const PlyPreparedStep *prepared) {
  if (step->goals)
    return quiz_of_task();
  if (step->choices)
    return ply_web_quiz_of_choices(step->choices);
  g_autoptr(PlyMatch) match = ply_staging_match(prepared->opening);
  return ply_web_quiz_of(&prepared->answer, match->state, prepared->opening->scenario->seat);
}

static gboolean put_step(LessonWriter *writer, GError **error) {
  const PlyLessonStep *step = ply_lesson_step(writer->lesson, writer->index);
  g_autoptr(PlyPreparedStep) prepared =
      ply_lesson_prepare_step(writer->lesson, writer->index, writer->cancellable, error);
  if (!prepared)
    return FALSE;
  GString *html = writer->html;
  ply_html_put(html, "<section class=\"step%s\"><div class=text><h2 tabindex=-1>",
               step->is_slide ? " slide" : "");
  put_markup(html, step->heading);
  g_string_append(html, "</h2>\n");
  put_blocks(writer, step->before.blocks);
  g_string_append(html, "</div>\n");
  if (step->prompt_line > 0) {
    g_autoptr(json_object) quiz = quiz_of(step, prepared);
    g_string_append(html, "<div class=answer>");
    ply_web_put_quiz(html, quiz);
    g_string_append(html, "<div class=after>");
    put_blocks(writer, step->after.blocks);
    g_string_append(html, "</div></div>\n");
  }
  if (!step->is_slide && !put_games(writer, step, prepared, error))
    return FALSE;
  if (writer->index + 1 < writer->lesson->steps->len)
    ply_html_put(html, "<button type=button class=\"continue suggested after\">%s</button>",
                 _("Continue"));
  g_string_append(html, "</section>\n");
  return TRUE;
}

static void put_header(const LessonWriter *writer) {
  const PlyLesson *lesson = writer->lesson;
  ply_html_put(writer->html, "<header class=lesson><div><h1>%s</h1><div class=\"summary muted\">",
               lesson->title);
  put_blocks(writer, lesson->summary);
  g_string_append(writer->html, "</div></div>");
  ply_web_put_lesson_menu(writer->html, lesson);
  g_string_append(writer->html, "</header>\n");
}

gboolean ply_web_page_add_lesson(PlyWebPage *page, const PlyLesson *lesson, guint most_steps,
                                 PlyProgress progress, GCancellable *cancellable, GError **error) {
  LessonWriter writer = {page, ply_web_page_body(page), lesson, most_steps, progress, cancellable};
  put_header(&writer);
  for (writer.index = 0; writer.index < lesson->steps->len; writer.index++)
    if (g_cancellable_set_error_if_cancelled(cancellable, error) || !put_step(&writer, error))
      return FALSE;
  return TRUE;
}
