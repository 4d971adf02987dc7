/* plyglass-cli worksheet: scenarios, a lesson's questions and practice, to print. */
#include "teach/worksheet/worksheet.h"
#include "base/text.h"
#include "cli/command.h"
#include "cli/output.h"

typedef struct {
  char *output, *key, *title, *paper, *copies, *seed;
  GStrv topics;
} Options;

static void add_options(PlyCall *call, Options *given) {
  const GOptionEntry options[] = {
      PLY_OPTION("output", 'o', &given->output, N_("The PDF file to write, or -"), "OUT.pdf"),
      PLY_OPTION("key", 0, &given->key, N_("Write the answer key to a file of its own"), "KEY.pdf"),
      PLY_OPTION_LIST("practice", &given->topics,
                      N_("Add an exercise that differs in each copy; may be repeated"),
                      N_("'GAME AGENT'")),
      PLY_OPTION("copies", 0, &given->copies, N_("How many copies (default: 1)"), "N"),
      PLY_OPTION("seed", 0, &given->seed, N_("The first copy’s seed (default: 1)"), "N"),
      PLY_OPTION("title", 0, &given->title, N_("The heading (default: the folder’s name)"), "TEXT"),
      PLY_OPTION("paper", 0, &given->paper, N_("The paper (default: that of your locale)"),
                 "a4|letter"),
      {NULL}};
  ply_call_add_options(call, options);
}

static gboolean is_pdf(const char *path) {
  g_autofree char *folded = g_ascii_strdown(path ? path : "", -1);
  return g_str_has_suffix(folded, ".pdf") || g_str_equal(folded, "-");
}

static gboolean check_outputs(const Options *given, GError **error) {
  if (!ply_check_output(given->output, error) || !ply_check_output(given->key, error))
    return FALSE;
  if (!is_pdf(given->output))
    return ply_fail(error, "%s", _("give the file to write, as in -o worksheet.pdf"));
  if (given->key == NULL)
    return TRUE;
  g_autofree char *sheets = g_canonicalize_filename(given->output, NULL);
  g_autofree char *key = g_canonicalize_filename(given->key, NULL);
  return (is_pdf(given->key) && !g_str_equal(sheets, key)) ||
         ply_fail(error, "%s", _("give the key a PDF file of its own, as in --key key.pdf"));
}

static gboolean read_plan(const Options *given, PlyWorksheetPlan *plan, GError **error) {
  int paper = (int)ply_paper_default();
  if (!ply_option_to_choice("--paper", given->paper, (const char *[]){"a4", "letter", NULL}, &paper,
                            error) ||
      !ply_option_to_int("--copies", given->copies, 1, PLY_MAX_COPIES, &plan->n_copies, error))
    return FALSE;
  plan->paper = (PlyPaper)paper;
  g_autofree char *seed = ply_option_text(given->seed ? given->seed : "1");
  if (!ply_text_to_seed(seed, &plan->seed, error))
    return ply_option_refuse("--seed", error);
  for (char **topic = given->topics; topic != NULL && *topic != NULL; topic++) {
    g_autofree char *text = ply_option_text(*topic);
    if (!ply_topics_parse(plan->topics, text, error))
      return ply_option_refuse("--practice", error);
  }
  return plan->paths[0] != NULL || plan->topics->len > 0 ||
         ply_fail(error, "%s", _("give a folder of scenarios, a lesson, or --practice"));
}

static gboolean write_pdf(const char *path, GBytes *pdf, GError **error) {
  return pdf == NULL ||
         ply_write_output(path, g_bytes_get_data(pdf, NULL), g_bytes_get_size(pdf), error);
}

static gboolean worksheet(PlyCall *call, GError **error) {
  Options given = {0};
  add_options(call, &given);
  if (!ply_call_parse(call, 0, G_MAXUINT, error))
    return FALSE;
  g_auto(PlyWorksheetPlan) plan = {g_strdupv(call->arguments), ply_topics_new(),
                                   g_strdup(given.title), .n_copies = 1,
                                   .has_separate_key = given.key != NULL};
  if (!read_plan(&given, &plan, error) || !check_outputs(&given, error))
    return FALSE;
  g_auto(PlyWorksheet) made = {0};
  g_autoptr(GString) notices = g_string_new(NULL);
  gboolean is_made = ply_worksheet_make(&plan, &made, notices, ply_call_cancellable(call), error);
  if (notices->len > 0)
    ply_notice("%s", notices->str);
  return is_made && write_pdf(given.key, made.key, error) &&
         write_pdf(given.output, made.sheets, error);
}

const PlyCommand ply_worksheet_command = {
    .name = "worksheet",
    .arguments = N_("[FOLDER|FILE…]"),
    .summary = N_("Make a worksheet to print, with its answer key"),
    .examples =
        "plyglass-cli worksheet week-3 -o week-3.pdf --title 'Week 3: flood-fill'\n"
        "plyglass-cli worksheet --practice 'maze a-star' --copies 30 -o quiz.pdf --key key.pdf",
    .run = worksheet,
};
