/* A command of plyglass-cli. A new one is a file that defines a PlyCommand, and a line in the
 * table of main.c. */
#pragma once

#include "base/base.h"

typedef enum {
  PLY_EXIT_OK = 0,
  PLY_EXIT_FAILED = 1, /* an expectation failed, or a player could not decide */
  PLY_EXIT_BAD_INPUT = 2,
  PLY_EXIT_INTERRUPTED = 130,
} PlyExitStatus;

typedef struct PlyCall PlyCall;

typedef struct {
  const char *name;
  const char *arguments; /* marked with N_(): "FILE" */
  const char *summary;   /* marked with N_(): one line */
  const char *examples;  /* whole command lines, or NULL */
  /* Any `error` is printed and decides the exit status: see ply_exit_of(). FALSE with no error
   * gives the call's `status`. */
  gboolean (*run)(PlyCall *call, GError **error);
} PlyCommand;

/* One use of a command. */
struct PlyCall {
  const PlyCommand *command;
  GStrv arguments; /* after parsing, those that are not options */
  guint n_arguments;
  PlyExitStatus status; /* at first PLY_EXIT_FAILED */
  /* Private. */
  GStrv argv;
  GArray *entries;
  GPtrArray *values;
};

/* Options that take a value are strings that the call owns. They are kept as bytes, so that they
 * mean the same in any locale; ply_option_to_int() reads numbers. Descriptions take N_(). */
#define PLY_OPTION(name, letter, string, help, placeholder)                                        \
  { name, letter, 0, G_OPTION_ARG_FILENAME, string, help, placeholder }
#define PLY_OPTION_LIST(name, strv, help, placeholder)                                             \
  { name, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, strv, help, placeholder }
#define PLY_OPTION_FLAG(name, boolean, help)                                                       \
  { name, 0, 0, G_OPTION_ARG_NONE, boolean, help, NULL }

/* `entries` ends with an empty entry. What they point to must start as zeros. */
void ply_call_add_options(PlyCall *call, const GOptionEntry *entries);

/* Reads the options, and from `min` to `max` arguments. For --help it prints, sets `status` to
 * PLY_EXIT_OK and returns FALSE, so a command begins `if (!ply_call_parse(…)) return FALSE;`. */
gboolean ply_call_parse(PlyCall *call, guint min, guint max, GError **error);

/* From now on Ctrl-C and SIGTERM cancel this, rather than end the program; a second one ends it. */
GCancellable *ply_call_cancellable(PlyCall *call);

/* Runs `command` on `argv`, which begins with its name, and prints any error. */
PlyExitStatus ply_command_run(const PlyCommand *command, char **argv);

/* Interrupted if cancelled, failed if a player could not decide, and otherwise bad input. */
PlyExitStatus ply_exit_of(const GError *error);

/* Each leaves its result as it is when `text` is NULL. `option` is "--ticks". */
gboolean ply_option_to_int(const char *option, const char *text, int min, int max, int *value,
                           GError **error);
gboolean ply_option_to_choice(const char *option, const char *text, const char *const *choices,
                              int *index, GError **error);

/* An option's value as valid UTF-8, folded as by ply_text_fold(). */
char *ply_option_text(const char *text);

/* Puts the option's name before the message, and returns FALSE. */
gboolean ply_option_refuse(const char *option, GError **error);
