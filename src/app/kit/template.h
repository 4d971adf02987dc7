/* Ties a widget's class to its layout in ui/. */
#pragma once

#include <gtk/gtk.h>

#define PLY_RESOURCE(name) "/org/plyglass/Plyglass/" name

/* Each name that follows `Type` is both a field of it and the id of an object in the file. */
#define PLY_SET_TEMPLATE(class, file, Type, ...)                                                   \
  gtk_widget_class_set_template_from_resource(GTK_WIDGET_CLASS(class), PLY_RESOURCE(file));        \
  PLY_FOR_EACH(gtk_widget_class_bind_template_child, (GTK_WIDGET_CLASS(class), Type), __VA_ARGS__)

/* The functions that the file names as handlers. */
#define PLY_BIND_CALLBACKS(class, ...)                                                             \
  PLY_FOR_EACH(gtk_widget_class_bind_template_callback, (GTK_WIDGET_CLASS(class)), __VA_ARGS__)

/* Calls macro(first…, item) for each item. A macro cannot call itself, so each call is put off
 * until the text is scanned again, which PLY_SCAN makes happen often enough for two dozen. */
#define PLY_FOR_EACH(macro, first, ...) PLY_SCAN(PLY_SCAN(PLY_EACH(macro, first, __VA_ARGS__)))
#define PLY_EACH(macro, first, item, ...)                                                          \
  PLY_CALL(macro, PLY_SAME first, item)                                                            \
  __VA_OPT__(; PLY_AGAIN PLY_SAME(())(macro, first, __VA_ARGS__))
#define PLY_AGAIN() PLY_EACH
#define PLY_CALL(macro, ...) macro(__VA_ARGS__)
#define PLY_SAME(...) __VA_ARGS__
#define PLY_SCAN(...) PLY_SCAN3(PLY_SCAN3(PLY_SCAN3(__VA_ARGS__)))
#define PLY_SCAN3(...) PLY_SCAN1(PLY_SCAN1(PLY_SCAN1(__VA_ARGS__)))
#define PLY_SCAN1(...) __VA_ARGS__
