/* File choosers and message dialogs: all that newer versions of GTK would do another way.
 * Each `parent` is a GtkWindow, or a PlyContext that stands for its window. */
#pragma once

#include "app/kit/context.h"
#include "app/kit/widgets.h"

typedef enum { PLY_CHOOSE_OPEN, PLY_CHOOSE_SAVE, PLY_CHOOSE_FOLDER } PlyChooseKind;

typedef struct {
  PlyChooseKind kind;
  const char *title;
  const char *name;            /* offered for saving; may be NULL */
  GFile *folder;               /* to start in; may be NULL */
  const char *filter;          /* the name of the kind of file, or NULL for any file */
  const char *const *suffixes; /* of that kind, without the dot; ends with NULL */
} PlyChoosing;

/* Calls `chosen` with a file, or with NULL if the user gives up. The parent is kept alive. */
typedef void (*PlyChosenFunc)(GFile *file, gpointer data);
void ply_choose(gpointer parent, const PlyChoosing *choosing, PlyChosenFunc chosen, gpointer data);

/* The same for a scenario or a map to open. */
void ply_choose_board(gpointer parent, const char *title, PlyChosenFunc chosen, gpointer data);

/* Neither text is markup. */
void ply_alert(gpointer parent, const char *heading, const char *body);

typedef enum { PLY_ANSWER_CANCEL, PLY_ANSWER_DISCARD, PLY_ANSWER_ACCEPT } PlyAnswer;
typedef void (*PlyAnswerFunc)(PlyAnswer answer, gpointer data);

/* `discard` and `accept` label the buttons beside Cancel. */
void ply_ask(gpointer parent, const char *heading, const char *body, const char *discard,
             const char *accept, PlyAnswerFunc answered, gpointer data);

/* Keeps a dialog above its parent, and ends it with that parent. */
void ply_attach(gpointer dialog, gpointer parent);
