/* plyglass-cli bundle: packs the command line with its libraries. */
#include "teach/gradescope/bundle.h"
#include "cli/command.h"
#include "cli/output.h"

static gboolean bundle(PlyCall *call, GError **error) {
  char *output = NULL;
  const GOptionEntry entries[] = {
      PLY_OPTION("output", 'o', &output, N_("The file to write"), N_("FILE")), {NULL}};
  ply_call_add_options(call, entries);
  if (!ply_call_parse(call, 0, 0, error) || !ply_check_output(output, error))
    return FALSE;
  if (!output || g_str_equal(output, "-"))
    return ply_fail(error, "%s", _("give a file, as in -o plyglass-cli.tar.gz"));
  g_autoptr(GPtrArray) notices = g_ptr_array_new_with_free_func(g_free);
  if (!ply_bundle_write(output, notices, ply_call_cancellable(call), error))
    return FALSE;
  for (guint i = 0; i < notices->len; i++)
    ply_notice("%s", (const char *)notices->pdata[i]);
  return TRUE;
}

const PlyCommand ply_bundle_command = {
    .name = "bundle",
    .summary = N_("Pack this command line with its libraries, for CI"),
    .examples = "plyglass-cli bundle -o plyglass-cli.tar.gz",
    .run = bundle,
};
