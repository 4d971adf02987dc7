#include "teach/worksheet/worksheet.h"

#include "bots/download.h"
#include "document/format/scenario-io.h"
#include "teach/worksheet/layout.h"
#include "teach/worksheet/sources.h"

#include <langinfo.h>

#define LETTER_WIDTH_MM 216
#define MAX_EXERCISES 500
#define MAX_EXERCISES_IN_ALL 5000
/* What a topic's seed gains each time that it comes again in a copy. */
#define SEED_STRIDE 1000
G_STATIC_ASSERT(PLY_MAX_COPIES <= SEED_STRIDE);

PlyPaper ply_paper_default(void) {
  union {
    const char *text;
    unsigned int number;
  } width = {nl_langinfo(_NL_PAPER_WIDTH)};
  return width.number == LETTER_WIDTH_MM ? PLY_PAPER_LETTER : PLY_PAPER_A4;
}

void ply_worksheet_plan_clear(PlyWorksheetPlan *plan) {
  g_clear_pointer(&plan->paths, g_strfreev);
  g_clear_pointer(&plan->topics, g_array_unref);
  g_clear_pointer(&plan->title, g_free);
}

void ply_worksheet_clear(PlyWorksheet *worksheet) {
  g_clear_pointer(&worksheet->sheets, g_bytes_unref);
  g_clear_pointer(&worksheet->key, g_bytes_unref);
}

typedef struct {
  const PlyWorksheetPlan *plan;
  GPtrArray *shared; /* PlyExercise */
  GPtrArray *seeded; /* PlyExercise, copy by copy */
  GString *notices;
  GCancellable *cancellable;
} Gathering;

static gboolean add(GPtrArray *exercises, PlyExercise *exercise) {
  if (exercise != NULL)
    g_ptr_array_add(exercises, exercise);
  return exercise != NULL;
}

static gboolean add_scenario(Gathering *all, const char *path, GError **error) {
  g_autofree char *source = g_filename_display_name(path);
  g_autofree char *name = g_filename_display_basename(path);
  g_autoptr(PlyScenario) scenario = ply_scenario_open(path, all->cancellable, error);
  if (!scenario)
    return FALSE;
  ply_scenario_add_notice_to(scenario, all->notices);
  if (add(all->shared, ply_exercise_from_scenario(scenario, name, all->cancellable, error)))
    return TRUE;
  g_prefix_error(error, "%s: ", source);
  return FALSE;
}

static gboolean add_folder(Gathering *all, const char *folder, GError **error) {
  g_autoptr(GPtrArray) paths = ply_scenario_find_all(folder, error);
  g_autofree char *name = g_filename_display_name(folder);
  if (paths && paths->len == 0)
    return ply_fail(error, _("%s: this folder holds no .scenario file"), name);
  if (paths && paths->len > MAX_EXERCISES)
    return ply_fail(error, _("%s: a worksheet holds %d scenarios at most; choose a smaller folder"),
                    name, MAX_EXERCISES);
  for (guint i = 0; paths && i < paths->len; i++)
    if (!add_scenario(all, paths->pdata[i], error))
      return FALSE;
  return paths != NULL;
}

static void add_notice(GString *notices, const char *line) {
  if (line != NULL)
    g_string_append_printf(notices, "%s%s", notices->len > 0 ? "\n" : "", line);
}

/* A picture that is missing would otherwise be found out in the exam. */
static void note_flaws(GString *notices, const PlyLesson *lesson, const PlyLessonStep *step) {
  for (guint i = 0; i < step->flaws->len; i++) {
    const PlyTextFlaw *flaw = &g_array_index(step->flaws, PlyTextFlaw, i);
    g_autofree char *line = g_strdup_printf("%s:%d: %s", lesson->source, flaw->line, flaw->message);
    add_notice(notices, line);
  }
}

static gboolean add_lesson(Gathering *all, const char *path, GError **error) {
  g_autoptr(GFile) file = g_file_new_for_path(path);
  g_autofree char *source = g_filename_display_name(path);
  g_autoptr(PlyLesson) lesson = ply_lesson_load(file, source, all->cancellable, error);
  guint count = all->shared->len;
  if (lesson == NULL)
    return FALSE;
  add_notice(all->notices, lesson->notice);
  for (guint i = 0; i < lesson->steps->len; i++) {
    const PlyLessonStep *step = ply_lesson_step(lesson, i);
    if (step->question.kind == PLY_ASK_NOTHING && step->choices == NULL)
      continue;
    note_flaws(all->notices, lesson, step);
    if (!add(all->shared, ply_exercise_from_lesson(lesson, i, all->cancellable, error)))
      return FALSE;
  }
  return all->shared->len > count || ply_fail(error, _("%s: this lesson asks no question"), source);
}

static gboolean add_path(Gathering *all, const char *path, GError **error) {
  if (g_file_test(path, G_FILE_TEST_IS_DIR))
    return add_folder(all, path, error);
  return (ply_lesson_is_named(path) ? add_lesson : add_scenario)(all, path, error);
}

static gboolean add_seeded(Gathering *all, int copy, guint index, GError **error) {
  const PlyTopic *topics = (const PlyTopic *)(gpointer)all->plan->topics->data;
  guint64 seed = all->plan->seed + (guint64)copy;
  for (guint i = 0; i < index; i++)
    seed += topics[i].player->agent == topics[index].player->agent ? SEED_STRIDE : 0;
  if (add(all->seeded, ply_exercise_from_seed(topics[index], seed, all->cancellable, error)))
    return TRUE;
  g_prefix_error(error, "%s %s: ", topics[index].game->name, topics[index].player->agent->name);
  return FALSE;
}

static gboolean gather(Gathering *all, GError **error) {
  const PlyWorksheetPlan *plan = all->plan;
  for (char **path = plan->paths; *path != NULL; path++)
    if (!add_path(all, *path, error))
      return FALSE;
  if ((all->shared->len + plan->topics->len) * plan->n_copies > MAX_EXERCISES_IN_ALL)
    return ply_fail(error, _("the copies hold %d exercises at most in all; make fewer at a time"),
                    MAX_EXERCISES_IN_ALL);
  for (int copy = 0; copy < plan->n_copies; copy++)
    for (guint i = 0; i < plan->topics->len; i++)
      if (!add_seeded(all, copy, i, error))
        return FALSE;
  return TRUE;
}

/* NULL for a lone copy that no seed has a part in. */
static char *label_copy(const PlyWorksheetPlan *plan, int copy) {
  g_autofree char *number = g_strdup_printf(_("Copy %d of %d"), copy + 1, plan->n_copies);
  if (plan->topics->len > 0)
    return g_strdup_printf(_("%s · seed %llu"), number, (unsigned long long)plan->seed + copy);
  return plan->n_copies > 1 ? g_steal_pointer(&number) : NULL;
}

static void put_copies(PlyPrinter *printer, const Gathering *all, gboolean is_key) {
  guint n_shared = all->shared->len, n_seeded = all->plan->topics->len;
  for (int copy = 0; copy < all->plan->n_copies && !g_cancellable_is_cancelled(all->cancellable);
       copy++) {
    g_autofree char *label = label_copy(all->plan, copy);
    ply_printer_begin(printer, label, is_key);
    for (guint i = 0; i < n_shared; i++)
      ply_printer_put_exercise(printer, all->shared->pdata[i], i + 1);
    for (guint i = 0; i < n_seeded; i++)
      ply_printer_put_exercise(printer, all->seeded->pdata[copy * n_seeded + i], n_shared + i + 1);
    ply_printer_end(printer);
  }
}

static char *choose_title(const Gathering *all) {
  const char *path = all->plan->paths[0];
  const PlyExercise *first = all->shared->len > 0 ? all->shared->pdata[0] : NULL;
  if (all->plan->title != NULL)
    return g_utf8_make_valid(all->plan->title, -1);
  if (first != NULL && first->lesson != NULL)
    return g_strdup(first->lesson->title);
  if (path == NULL || !g_file_test(path, G_FILE_TEST_IS_DIR))
    return g_strdup(_("Worksheet"));
  g_autofree char *whole = g_canonicalize_filename(path, NULL);
  return g_filename_display_basename(whole);
}

gboolean ply_worksheet_make(const PlyWorksheetPlan *plan, PlyWorksheet *worksheet, GString *notices,
                            GCancellable *cancellable, GError **error) {
  g_autoptr(GPtrArray) shared = g_ptr_array_new_with_free_func((GDestroyNotify)ply_exercise_free);
  g_autoptr(GPtrArray) seeded = g_ptr_array_new_with_free_func((GDestroyNotify)ply_exercise_free);
  Gathering all = {plan, shared, seeded, notices, cancellable};
  if (!gather(&all, error))
    return FALSE;
  g_autofree char *title = choose_title(&all);
  PlyPrinter printer = ply_printer_open(title, plan->paper);
  put_copies(&printer, &all, FALSE);
  if (plan->has_separate_key) {
    worksheet->sheets = ply_printer_close(&printer);
    printer = ply_printer_open(title, plan->paper);
  }
  put_copies(&printer, &all, TRUE);
  *(plan->has_separate_key ? &worksheet->key : &worksheet->sheets) = ply_printer_close(&printer);
  return !g_cancellable_set_error_if_cancelled(cancellable, error);
}
