/* Reading and writing the words and numbers that people type. */
#pragma once

#include "base/base.h"

/* UTF-8 with LF line ends, from UTF-8, UTF-16 or Windows-1252 with any line ends.
 * Windows-1252 is only a guess, so it sets `notice`, if that is not NULL, to a sentence for the
 * user about `source`. */
char *ply_text_decode(const void *bytes, gsize length, const char *source, char **notice,
                      GError **error);

/* Adds that notice, which may be NULL, to the refusal of the text: it is often the cause. */
void ply_text_explain_refusal(const char *notice, GError **error);

/* Lower case, trimmed, with each run of blanks of any kind as one space. */
char *ply_text_fold(const char *text);

/* Without leading and trailing blanks of any kind. */
char *ply_text_trim(const char *text);

/* On one line, with control characters as spaces. */
char *ply_text_one_line(const char *text);

/* An error's message, which reads "FILE:LINE: this way", as a sentence by itself. */
char *ply_sentence_of(const char *message);

/* A user's text cut short enough to quote in a message. */
char *ply_text_excerpt(const char *text);

gboolean ply_text_is_blank(gunichar character);

/* Numbers as files hold them, whatever the locale. Each takes the whole of `text`. */
gboolean ply_text_to_int(const char *text, int min, int max, int *value, GError **error);
gboolean ply_text_to_seed(const char *text, guint64 *seed, GError **error);
gboolean ply_text_to_number(const char *text, double *value);
gboolean ply_text_to_pair(const char *text, int *first, int *second, GError **error);
gboolean ply_text_to_size(const char *text, int *width, int *height, GError **error);

/* Splits folded text at spaces, keeping `a = b` and `1, 2` as one word each. */
GStrv ply_text_words(const char *text);

/* A score for people, in their locale: 85, 33.3, 0.566, ∞. */
char *ply_text_score(double score);
/* The same for one of `scores`, with as many more digits as it takes to tell them apart. */
char *ply_text_score_among(double score, const double *scores, int count);
static inline char *ply_text_score_beside(double score, double other) {
  return ply_text_score_among(score, (double[]){score, other}, 2);
}
/* Takes a text, and gives its numbers true minus signs, which are for the eye alone. */
char *ply_text_typeset(char *text);

/* After a space, unless the text is empty. */
void ply_append_sentence(GString *text, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* For sorting an array of strings by their bytes. */
int ply_text_compare(gconstpointer a, gconstpointer b);

/* "a, b or c". */
char *ply_text_alternatives(const char *const *words);

/* Fails with `unknown`, a translated format with one %s for `word`, followed by the nearest of
 * `known` ("did you mean…?") or, when none is near, by all of them. */
gboolean ply_fail_unknown(GError **error, const char *unknown, const char *word,
                          const char *const *known);
