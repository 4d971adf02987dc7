/* clang-tidy reads this before each source. GLib gives every type five inline cleanup functions,
 * and checking their bodies again in each file doubles its time, so here they are only declared. */
#pragma once

#include <glib.h>

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types. */
#undef _GLIB_DEFINE_AUTOPTR_CLEANUP_FUNCS
#define _GLIB_DEFINE_AUTOPTR_CLEANUP_FUNCS(Type, Parent, cleanup)                                  \
  typedef Type *_GLIB_AUTOPTR_TYPENAME(Type);                                                      \
  typedef GList *_GLIB_AUTOPTR_LIST_TYPENAME(Type);                                                \
  void _GLIB_AUTOPTR_FUNC_NAME(Type)(Type **);                                                     \
  void _GLIB_AUTOPTR_LIST_FUNC_NAME(Type)(GList **);
/* NOLINTEND(bugprone-macro-parentheses) */
