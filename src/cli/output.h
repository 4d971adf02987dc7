/* What commands write: always UTF-8, with no control character that a terminal would obey. */
#pragma once

#include "base/json.h"
#include "base/progress.h"
#include "model/explanation.h"

/* Results, on standard output. A failure to write becomes the program's error when it ends. */
void ply_print(const char *format, ...) G_GNUC_PRINTF(1, 2);
void ply_print_line(const char *line);
void ply_print_bytes(const void *bytes, gsize length); /* as they are */
void ply_print_json(json_object *object);
gboolean ply_print_flush(GError **error);

/* A line on standard error. */
void ply_notice(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* The same, unless that very line was written before. */
void ply_notice_once(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* A bot's warning, from any thread, unless one that differs only in its numbers came before. */
void ply_print_warning(const char *sentence);

/* An error on standard error, after the program's name unless it begins "FILE:LINE:". */
void ply_complain(const GError *error);

/* Progress on standard error, from any thread: one line, rewritten, on a terminal, and otherwise a
 * line now and then. `format` is translated already, and gets two ints: done and total. */
PlyProgress ply_print_progress(const char *format);
void ply_wipe_progress(void);

/* Valid UTF-8 in which control characters, but for newline and tab, are shown as symbols. */
char *ply_printable(const char *text);

/* Refuses a path that plainly cannot be written, before any long work. It accepts NULL. */
gboolean ply_check_output(const char *path, GError **error);

/* For a command that may save over the file that it reads: call it before reading `input`. If
 * `output` is that file, and changes before it is written, the result goes beside it instead. */
gboolean ply_guard_output(const char *output, const char *input);

/* `path` if it is free, or else the first that is: for "a.txt", "a-2.txt", "a-3.txt" and so on. */
char *ply_find_free_path(const char *path,
                         gboolean (*is_taken)(const char *path, gconstpointer data),
                         gconstpointer data);

/* Writes atomically to `path`, or to standard output for "-". */
gboolean ply_write_output(const char *path, const void *bytes, gsize length, GError **error);

/* The same for a text, which it takes. NULL is a text that could not be made, and gives FALSE. */
gboolean ply_write_text(const char *path, char *text, GError **error);

/* The command that enters a folder, on an indented line of its own. */
void ply_print_cd(const char *folder);

/* Both add a newline. A NULL line adds nothing. */
void ply_append_line(GString *out, const char *line);
void ply_append_printf_line(GString *out, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Appends `text` with `prefix` before each line, and a final newline. */
void ply_append_indented(GString *out, const char *prefix, const char *text);

/* Rows of cells, as GStrv, in aligned columns. `alignments` has an l or an r for each column. */
void ply_append_table(GString *out, const GPtrArray *rows, const char *alignments);
GPtrArray *ply_text_table_new(void);
void ply_text_table_add(GPtrArray *rows, const char *first, ...) G_GNUC_NULL_TERMINATED;

/* A decision's options with their scores; `chosen` is marked, and may be PLY_NO_MOVE. */
void ply_append_options(GString *out, const PlyDecision *decision, PlyMove chosen);

/* Whose decision it is, and at which tick. */
void ply_append_decider(GString *out, const PlyExplanation *explanation);

/* What a bot printed while it decided, if anything. */
void ply_append_bot_log(GString *out, const PlyDecision *decision);

/* The options, the sentence and that log. */
void ply_append_decision(GString *out, const PlyExplanation *explanation);

/* PLY_NO_MOVE is null. */
void ply_json_set_move(json_object *object, const char *key, PlyMove move);

/* `options: [{move, score, fatal}]`. */
void ply_json_set_options(json_object *object, const PlyDecision *decision);
