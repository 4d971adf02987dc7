#include "bots/protocol/output.h"

#include "bots/protocol/salvage.h"
#include "model/wire.h"

/* No JSON string can hold this, since it would escape the quotes. */
#define REPLY_KEY ",\"reply\":"

static void append_text(GString *line, const char *before, const char *text) {
  g_autoptr(json_object) value = json_object_new_string(text);
  g_string_append(g_string_append(line, before), ply_json_line(value));
}

static GBytes *write_output(gint64 microseconds, const char *log, GStrv warnings, const char *lapse,
                            const GString *reply) {
  GString *line = g_string_sized_new(reply->len + 40);
  ply_wire_write_int(line, "{\"ms\":", (int)MIN(microseconds / 1000, G_MAXINT));
  ply_wire_write_int(line, ".", (int)(microseconds / 100 % 10));
  ply_wire_write_int(line, "", (int)(microseconds / 10 % 10));
  if (log)
    append_text(line, ",\"log\":", log);
  if (lapse)
    append_text(line, ",\"lapse\":", lapse);
  for (char **warning = warnings; warning && *warning; warning++)
    append_text(line, warning == warnings ? ",\"warnings\":[" : ",", *warning);
  g_string_append(line, warnings ? "]" : "");
  if (reply->str[0] == '{')
    g_string_append_len(g_string_append(line, REPLY_KEY), reply->str, (gssize)reply->len);
  else
    ply_wire_write_word(line, REPLY_KEY, reply->str);
  g_string_append_c(line, '}');
  g_strdelimit(line->str, "\r\t", ' '); /* valid JSON has these only between its words */
  GBytes *output = g_bytes_new(line->str, line->len); /* no spare room: a long game keeps many */
  g_string_free(line, TRUE);
  return output;
}

GBytes *ply_bot_output_new(gint64 microseconds, const char *log, GStrv warnings,
                           const GString *reply) {
  return write_output(microseconds, log, warnings, NULL, reply);
}

GBytes *ply_bot_output_new_lapse(gint64 microseconds, const char *log, GStrv warnings,
                                 const char *lapse, PlyMove move) {
  g_autoptr(GString) reply = g_string_new(ply_move_name(move));
  return write_output(microseconds, log, warnings, lapse, reply);
}

static const char *find_key(GBytes *output, const char **start, const char **end) {
  gsize size = 0;
  *start = output ? g_bytes_get_data(output, &size) : NULL;
  if (size == 0 || (*start)[size - 1] != '}')
    return NULL;
  *end = *start + size - 1;
  return memmem(*start, size, REPLY_KEY, strlen(REPLY_KEY));
}

GString *ply_bot_output_dup_reply(GBytes *output) {
  const char *start, *end, *key = find_key(output, &start, &end);
  if (!key)
    return NULL;
  const char *reply = key + strlen(REPLY_KEY);
  if (end - reply >= 2 && reply[0] == '"' && end[-1] == '"') {
    reply++;
    end--;
  }
  return (gsize)(end - reply) <= PLY_MAX_REPLY_BYTES ? g_string_new_len(reply, end - reply) : NULL;
}

static json_object *read_head(GBytes *output) {
  const char *start, *end, *key = find_key(output, &start, &end);
  if (!key || ply_reply_weigh((PlyJsonSpan){start, key}) > PLY_MAX_REPLY_BYTES)
    return NULL;
  g_autoptr(GString) head = g_string_append_c(g_string_new_len(start, key - start), '}');
  return ply_json_parse(head->str, head->len, NULL);
}

PlyBotOutput ply_bot_output_read(GBytes *output) {
  g_autoptr(json_object) head = read_head(output);
  g_autoptr(GStrvBuilder) warnings = g_strv_builder_new();
  json_object *list = ply_json_member(head, "warnings");
  for (guint i = 0; i < ply_json_count(list); i++)
    if (ply_json_text(ply_json_item(list, i)))
      g_strv_builder_add(warnings, ply_json_text(ply_json_item(list, i)));
  const char *log = ply_json_text(ply_json_member(head, "log"));
  double ms = ply_json_number(ply_json_member(head, "ms"));
  return (PlyBotOutput){g_strdup(log ? log : ""), ms >= 0 ? ms : -1, g_strv_builder_end(warnings),
                        g_strdup(ply_json_text(ply_json_member(head, "lapse")))};
}

void ply_bot_output_clear(PlyBotOutput *output) {
  g_clear_pointer(&output->log, g_free);
  g_clear_pointer(&output->lapse, g_free);
  g_clear_pointer(&output->warnings, g_strfreev);
}
