/* Text laid out for a terminal, and the parts of JSON that several commands print. */
#include "cli/output.h"

#include "base/text.h"
#include "bots/bot.h"

#include <math.h>

void ply_append_line(GString *out, const char *line) {
  if (line)
    g_string_append_printf(out, "%s\n", line);
}

void ply_append_printf_line(GString *out, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_string_append_vprintf(out, format, arguments);
  va_end(arguments);
  g_string_append_c(out, '\n');
}

void ply_append_indented(GString *out, const char *prefix, const char *text) {
  while (*text) {
    gsize length = strcspn(text, "\n");
    g_string_append(out, prefix);
    g_string_append_len(out, text, (gssize)length);
    if (length == 0)
      while (out->len > 0 && out->str[out->len - 1] == ' ')
        g_string_truncate(out, out->len - 1);
    g_string_append_c(out, '\n');
    text += length + (text[length] == '\n');
  }
}

GPtrArray *ply_text_table_new(void) {
  return g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
}

void ply_text_table_add(GPtrArray *rows, const char *first, ...) {
  g_autoptr(GStrvBuilder) row = g_strv_builder_new();
  va_list cells;
  va_start(cells, first);
  for (const char *cell = first; cell; cell = va_arg(cells, const char *))
    g_strv_builder_add(row, cell);
  va_end(cells);
  g_ptr_array_add(rows, g_strv_builder_end(row));
}

static char *cell_text(const char *cell) {
  return g_strdelimit(ply_printable(cell), "\n\t", ' ');
}

static int text_width(const char *text) {
  int width = 0;
  for (; *text; text = g_utf8_next_char(text)) {
    gunichar character = g_utf8_get_char(text);
    width += g_unichar_iszerowidth(character) ? 0 : 1 + g_unichar_iswide(character);
  }
  return width;
}

void ply_append_table(GString *out, const GPtrArray *rows, const char *alignments) {
  gsize n_columns = strlen(alignments);
  g_autofree int *widths = g_new0(int, n_columns);
  for (guint i = 0; i < rows->len; i++) {
    char **row = rows->pdata[i];
    for (gsize column = 0; column < n_columns && row[column]; column++) {
      g_autofree char *text = cell_text(row[column]);
      widths[column] = MAX(widths[column], text_width(text));
    }
  }
  for (guint i = 0; i < rows->len; i++) {
    char **row = rows->pdata[i];
    g_autoptr(GString) line = g_string_new(NULL);
    for (gsize column = 0; column < n_columns && row[column]; column++) {
      g_autofree char *text = cell_text(row[column]);
      int padding = widths[column] - text_width(text);
      int before = alignments[column] == 'r' ? padding : 0;
      g_string_append_printf(line, "%*s%s%*s  ", before, "", text, padding - before, "");
    }
    ply_append_line(out, g_strchomp(line->str));
  }
}

void ply_append_options(GString *out, const PlyDecision *decision, PlyMove chosen) {
  g_autoptr(GPtrArray) rows = ply_text_table_new();
  ply_text_table_add(rows, " ", _("Move"), _("Score"), NULL);
  PlyMoveSet ties = chosen == PLY_NO_MOVE ? 0 : ply_decision_ties(decision);
  for (int i = 0; i < decision->n_options; i++) {
    const PlyOption *option = &decision->options[i];
    gboolean is_chosen = option->move == chosen;
    g_autofree char *score =
        isnan(option->score) ? g_strdup("–") : ply_option_score_text(decision, option);
    const char *remark = "";
    if (option->fatal)
      remark = is_chosen ? C_("option", "chosen, fatal") : C_("option", "fatal");
    else if (is_chosen)
      remark = C_("option", "chosen");
    else if (ply_moves_have(ties, option->move))
      remark = C_("option", "tied");
    ply_text_table_add(rows, is_chosen ? ">" : " ", ply_move_label(option->move), score, remark,
                       NULL);
  }
  ply_append_table(out, rows, "llrl");
}

void ply_append_decider(GString *out, const PlyExplanation *explanation) {
  g_autofree char *player = ply_player_format(explanation->match->players[explanation->seat]);
  ply_append_printf_line(out, _("Player %d (%s) at tick %u:"), explanation->seat + 1, player,
                         explanation->match->state->tick);
}

void ply_append_bot_log(GString *out, const PlyDecision *decision) {
  g_auto(PlyBotOutput) output = ply_bot_output_read(decision->turn.output);
  if (!*output.log)
    return;
  g_string_append_printf(out, "\n%s\n", _("The bot printed:"));
  ply_append_indented(out, "  ", output.log);
}

void ply_append_decision(GString *out, const PlyExplanation *explanation) {
  ply_append_options(out, &explanation->decision, explanation->decision.turn.move);
  ply_append_line(out, ply_explanation_reason(explanation));
  ply_append_bot_log(out, &explanation->decision);
}

void ply_json_set_move(json_object *object, const char *key, PlyMove move) {
  ply_json_set_text(object, key, move == PLY_NO_MOVE ? NULL : ply_move_name(move));
}

void ply_json_set_options(json_object *object, const PlyDecision *decision) {
  json_object *options = ply_json_add_array(object, "options");
  for (int i = 0; i < decision->n_options; i++) {
    json_object *option = ply_json_add_object(options);
    ply_json_set_move(option, "move", decision->options[i].move);
    json_object_object_add(option, "score", ply_json_new_score(decision->options[i].score));
    ply_json_set_boolean(option, "fatal", decision->options[i].fatal);
    if (decision->options[i].is_bound && !isnan(decision->options[i].score))
      ply_json_set_text(option, "bound", "upper");
  }
}

void ply_print_cd(const char *folder) {
  g_autofree char *shown = g_filename_display_name(folder);
  gboolean is_plain = shown[strspn(shown, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_./-")] == '\0';
  g_autofree char *quoted = is_plain ? g_strdup(shown) : g_shell_quote(shown);
  ply_print("  cd %s%s\n", *shown == '-' ? "-- " : "", quoted);
}
