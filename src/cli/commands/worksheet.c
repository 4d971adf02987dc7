/* plyglass-cli worksheet: a folder of scenarios, to print. */
#include "teach/worksheet/worksheet.h"
#include "cli/command.h"
#include "cli/output.h"

static gboolean worksheet(PlyCall *call, GError **error) {
  char *output = NULL, *title = NULL, *paper_name = NULL;
  const GOptionEntry options[] = {
      PLY_OPTION("output", 'o', &output, N_("The PDF file to write, or -"), "OUT.pdf"),
      PLY_OPTION("title", 0, &title, N_("The heading (default: the folder’s name)"), "TEXT"),
      PLY_OPTION("paper", 0, &paper_name, N_("The paper (default: that of your locale)"),
                 "a4|letter"),
      {NULL}};
  ply_call_add_options(call, options);
  int paper = (int)ply_paper_default();
  if (!ply_call_parse(call, 1, 1, error) ||
      !ply_option_to_choice("--paper", paper_name, (const char *[]){"a4", "letter", NULL}, &paper,
                            error) ||
      !ply_check_output(output, error))
    return FALSE;
  g_autofree char *folded = g_ascii_strdown(output ? output : "", -1);
  if (!g_str_has_suffix(folded, ".pdf") && !g_str_equal(folded, "-"))
    return ply_fail(error, "%s", _("give the file to write, as in -o worksheet.pdf"));
  g_autoptr(GString) notices = g_string_new(NULL);
  g_autoptr(GBytes) pdf = ply_worksheet_make(call->arguments[0], title, (PlyPaper)paper, notices,
                                             ply_call_cancellable(call), error);
  if (notices->len > 0)
    ply_notice("%s", notices->str);
  return pdf && ply_write_output(output, g_bytes_get_data(pdf, NULL), g_bytes_get_size(pdf), error);
}

const PlyCommand ply_worksheet_command = {
    .name = "worksheet",
    .arguments = N_("FOLDER"),
    .summary = N_("Make a worksheet to print, with its answer key"),
    .examples = "plyglass-cli worksheet week-3 -o week-3.pdf --title 'Week 3: flood-fill'",
    .run = worksheet,
};
