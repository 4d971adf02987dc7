#include "bots/output.h"

#include "bots/log.h"
#include "bots/reply.h"
#include "core/wire.h"

/* No JSON string can hold this, since it would escape the quotes. */
#define REPLY_KEY ",\"reply\":"

GBytes *ply_bot_output_new(gint64 microseconds, const char *log, const GString *reply) {
  GString *line = g_string_sized_new(reply->len + 40);
  ply_wire_write_int(line, "{\"ms\":", (int)MIN(microseconds / 1000, G_MAXINT));
  ply_wire_write_int(line, ".", (int)(microseconds / 100 % 10));
  ply_wire_write_int(line, "", (int)(microseconds / 10 % 10));
  if (log)
    ply_json_write_string(g_string_append(line, ",\"log\":"), log);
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

static const char *find_key(GBytes *output, const char **start, const char **end) {
  gsize size = 0;
  *start = output ? g_bytes_get_data(output, &size) : NULL;
  if (size == 0 || (*start)[size - 1] != '}')
    return NULL;
  *end = *start + size - 1;
  return memmem(*start, size, REPLY_KEY, strlen(REPLY_KEY));
}

const char *ply_bot_output_find_reply(GBytes *output, gsize *length) {
  const char *start, *end, *key = find_key(output, &start, &end);
  if (!key)
    return NULL;
  const char *reply = key + strlen(REPLY_KEY);
  if (end - reply >= 2 && reply[0] == '"' && end[-1] == '"') {
    reply++;
    end--;
  }
  *length = (gsize)(end - reply);
  return *length <= PLY_MAX_REPLY_BYTES ? reply : NULL;
}

PlyBotOutput ply_bot_output_read(GBytes *output) {
  PlyBotOutput read = {.ms = -1};
  const char *start, *end, *key = find_key(output, &start, &end);
  if (key && (gsize)(key - start) <= PLY_MAX_REPLY_BYTES) {
    g_autoptr(GString) head = g_string_append_c(g_string_new_len(start, key - start), '}');
    g_autoptr(JsonNode) root = ply_json_parse(head->str, head->len, NULL);
    const char *log = NULL;
    if (root && PLY_JSON_GET(number, json_node_get_object(root), "ms", &read.ms, NULL) &&
        PLY_JSON_GET(text, json_node_get_object(root), "log", &log, NULL))
      read.log = g_strdup(log);
  }
  if (!read.log)
    read.log = g_strdup("");
  return read;
}

void ply_bot_output_clear(PlyBotOutput *output) {
  g_clear_pointer(&output->log, g_free);
}
