#include "model/bug.h"

#include "base/text.h"

const PlyBugList *ply_bug_list_find(const PlyGame *game, const char *agent, GError **error) {
  g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(4, NULL, TRUE);
  for (const PlyBugList *const *list = game->bug_lists; list && *list; list++) {
    if (g_str_equal((*list)->agent, agent))
      return *list;
    g_ptr_array_add(names, (char *)(*list)->agent);
  }
  if (names->len == 0)
    return ply_fail_null(error, _("no mistakes are known for the agents of %s"), game->name);
  g_autofree char *known = ply_text_alternatives((const char *const *)names->pdata);
  return ply_fail_null(error, _("no mistakes are known for “%s”; choose %s"), agent, known);
}

PlyPlayer *ply_diagnosis_parse_reference(const PlyGame *game, const char *text, GError **error) {
  g_autofree char *folded = ply_text_fold(text);
  const char *given = folded + strcspn(folded, " ");
  g_autofree char *name = g_strndup(folded, given - folded);
  const PlyBugList *list = ply_bug_list_find(game, name, error);
  if (!list)
    return NULL;
  g_autofree char *usual = g_strjoin(" ", name, list->assumed, NULL);
  g_autoptr(PlyPlayer) player = ply_player_parse(game, usual, error);
  PlyParams params = player->params;
  return ply_params_parse(&params, given, error) ? ply_player_new(player->agent, &params) : NULL;
}

char *ply_diagnosis_format_reference(const PlyGame *game, const PlyPlayer *reference) {
  g_autofree char *brief = ply_player_format(reference);
  g_autoptr(PlyPlayer) read = ply_diagnosis_parse_reference(game, brief, NULL);
  return ply_params_equal(&read->params, &reference->params)
             ? g_steal_pointer(&brief)
             : ply_player_format_with_defaults(reference);
}
