/* Makes a tidy copy of each submission, and finds how to run it. */
#include "lab/grade/grade-private.h"
#include "lab/hand-in/class.h"
#include "lab/hand-in/names.h"
#include "lab/hand-in/tidy.h"

static int compare_submissions(gconstpointer a, gconstpointer b) {
  const char *names[] = {(*(PlySubmission *const *)a)->name, (*(PlySubmission *const *)b)->name};
  g_autofree char *first = g_utf8_casefold(names[0], -1);
  g_autofree char *second = g_utf8_casefold(names[1], -1);
  g_autofree char *first_key = g_str_to_ascii(first, "C");
  g_autofree char *second_key = g_str_to_ascii(second, "C");
  int order = strverscmp(first_key, second_key);
  return order != 0 ? order : strcmp(names[0], names[1]);
}

/* They get no row, so without their names a student would go missing unnoticed. */
static char *word_loose_files(const GPtrArray *names, const char *where) {
  g_autofree char *list = ply_names_join(names);
  return g_strdup_printf(ngettext("%u file in %s belongs to no submission, and is not graded: %s.",
                                  "%u files in %s belong to no submission, and are not graded: %s.",
                                  names->len),
                         names->len, where, list);
}

static PlySubmission *add_submission(PlyGrading *grading, const PlyHandIn *hand_in) {
  PlySubmission *submission = g_new(PlySubmission, 1);
  *submission =
      (PlySubmission){.name = ply_name_to_text(hand_in->name),
                      .student = g_strdup(hand_in->student),
                      .id = g_strdup(hand_in->id),
                      .is_late = hand_in->is_late,
                      .remarks = g_ptr_array_new_with_free_func(g_free),
                      .folder = g_build_filename(grading->scratch, "tidy", hand_in->name, NULL),
                      .results = g_new0(PlyTrialResult, grading->trials->len)};
  g_ptr_array_add(grading->submissions, submission);
  return submission;
}

static gboolean take_in(PlyGrading *grading, const PlyGradeSpec *spec, const PlyHandIn *hand_in,
                        GCancellable *cancellable, GError **error) {
  PlySubmission *submission = add_submission(grading, hand_in);
  PlyTidying tidying = {grading->recipes, grading->quota, hand_in->is_as_laid_out,
                        submission->remarks};
  g_autoptr(GError) problem = NULL;
  ply_tidy_remark_left_out(submission->remarks, hand_in->left_out);
  if (ply_hand_in_copy(hand_in, submission->folder, &tidying.quota, &problem))
    submission->recipe = ply_tidy(submission->folder, &tidying, cancellable, &problem);
  if (ply_tidy_is_our_fault(problem))
    return ply_fail_with(error, g_steal_pointer(&problem));
  if (problem) {
    submission->problem = g_utf8_make_valid(problem->message, -1);
    ply_folder_remove(submission->folder);
  } else {
    submission->command = submission->recipe->text;
    submission->digest = ply_digest_submission(hand_in->parts, submission->recipe, spec);
  }
  return !g_cancellable_set_error_if_cancelled(cancellable, error);
}

/* A path such as venv/bin/python is looked for in each submission's folder, and not in ours. */
static gboolean check_relative(const PlyGrading *grading, const PlyRecipe *recipe, GError **error) {
  const char *program = recipe->words[0];
  if (!strchr(program, '/') || g_path_is_absolute(program) || strstr(program, "{}") ||
      recipe->is_built ||
      (recipe->program && (grading->workshop || !g_file_test(program, G_FILE_TEST_EXISTS))))
    return TRUE;
  gboolean is_used = recipe->program != NULL;
  for (guint i = 0; i < grading->submissions->len; i++) {
    const PlySubmission *submission = grading->submissions->pdata[i];
    g_autofree char *path = g_build_filename(submission->folder, program, NULL);
    if (submission->recipe == recipe && g_file_test(path, G_FILE_TEST_EXISTS))
      return TRUE;
    is_used |= submission->recipe == recipe;
  }
  g_autofree char *whole = g_canonicalize_filename(program, NULL);
  g_autofree char *name = g_filename_display_name(whole);
  return !is_used ||
         ply_fail(error,
                  _("A command runs in each submission’s folder, and none of them has %s. If you "
                    "mean %s, give that whole path, and expose the folder that it is installed in "
                    "(Expose in the window, or --expose FOLDER)."),
                  program, name);
}

static gboolean is_chosen(const PlyGrading *grading, const PlyRecipe *recipe) {
  for (guint i = 0; i < grading->submissions->len; i++)
    if (((const PlySubmission *)grading->submissions->pdata[i])->recipe == recipe)
      return TRUE;
  return FALSE;
}

static gboolean check_recipes(PlyGrading *grading, GCancellable *cancellable, GError **error) {
  for (guint i = 0; i < grading->recipes->len; i++) {
    const PlyRecipe *recipe = grading->recipes->pdata[i];
    if (!check_relative(grading, recipe, error) ||
        (is_chosen(grading, recipe) &&
         !ply_grading_check_recipe(grading, recipe, grading->notices, cancellable, error)))
      return FALSE;
  }
  return TRUE;
}

gboolean ply_grading_read_submissions(PlyGrading *grading, const PlyGradeSpec *spec,
                                      GCancellable *cancellable, GError **error) {
  if (ply_is_same_file(spec->results, spec->submissions) ||
      ply_is_same_file(spec->results, spec->tests))
    return ply_fail(error, "%s", _("the results need a folder of their own"));
  g_autofree char *unpacked = g_build_filename(grading->scratch, "unpacked", NULL);
  g_autofree char *where = g_filename_display_name(spec->submissions);
  g_autoptr(GPtrArray) loose = g_ptr_array_new_with_free_func(g_free);
  PlyClassSpec class = {spec->submissions,
                        (const char *[]){spec->tests, spec->results, grading->scratch, NULL},
                        unpacked, grading->quota, spec->is_lone};
  g_autoptr(GPtrArray) hand_ins = ply_class_read(&class, loose, cancellable, error);
  if (!hand_ins)
    return FALSE;
  if (hand_ins->len == 0)
    return ply_fail(error,
                    _("%s holds no submission; give what Moodle or Canvas downloads, or a folder "
                      "with a folder for each student"),
                    where);
  if (loose->len > 0)
    g_ptr_array_add(grading->notices, word_loose_files(loose, where));
  for (guint i = 0; i < hand_ins->len; i++)
    if (!take_in(grading, spec, hand_ins->pdata[i], cancellable, error))
      return FALSE;
  ply_folder_remove(unpacked);
  g_ptr_array_sort(grading->submissions, compare_submissions);
  return check_recipes(grading, cancellable, error);
}
