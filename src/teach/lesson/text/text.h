/* Turns Markdown into blocks of text. A link becomes its words and its address, and HTML the
 * characters that it is written with. */
#pragma once

#include "teach/lesson/text/block.h"
#include "teach/lesson/text/markdown.h"

#define PLY_LESSON_MAX_TEXT 10000 /* bytes, on either side of a question */
#define PLY_LESSON_MAX_PICTURES 100

/* A picture or a formula that cannot be shown. The text does without it. */
typedef struct {
  int line;
  char *message;
} PlyTextFlaw;

GArray *ply_text_flaws_new(void);

typedef struct {
  GFile *folder;  /* of the lesson, or NULL */
  GArray *blocks; /* PlyTextBlock; this and the next two are appended to */
  GString *prose; /* the words, with no markup */
  GArray *flaws;  /* PlyTextFlaw */
  int line;
  gsize size; /* writing stops once this is past PLY_LESSON_MAX_TEXT */
  int n_pictures;
  gsize picture_bytes;
} PlyTextWriter;

/* Appends a child of the document. */
void ply_text_write(PlyTextWriter *writer, cmark_node *node);

/* The markup of what a heading holds. */
char *ply_text_write_inlines(PlyTextWriter *writer, cmark_node *parent);
/* The same for a line of Markdown, which cannot begin a list or any other block. */
char *ply_text_write_line(PlyTextWriter *writer, const char *line);
