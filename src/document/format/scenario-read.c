#include "document/format/scenario-io.h"

#include "base/text.h"
#include "document/comments.h"
#include "document/format/branch-io.h"
#include "document/format/quote.h"
#include "document/format/wrapping.h"
#include "model/catalog.h"

/* A value that is split into words takes many times its size in memory. */
#define MAX_WORDS_MIB 1
static const char *const unsplit_keys[] = {"title",    "note",  "name",   "branch", "break",
                                           "bookmark", "moves", "output", NULL};

static const PlyKey document_keys[] = {
    {"game"},
    {"title"},
    {"note", PLY_KEY_REPEATS},
    {"name"},
    {"expect", PLY_KEY_SEATED | PLY_KEY_REPEATS},
    {"weight"},
    {"hidden"},
    {"break", PLY_KEY_REPEATS},
    {"seat"},
    {"showing"},
    {"cursor"},
    {0},
};

static const PlyKey fork_keys[] = {{"branch"}, {"parent"}, {"from"}, {0}};

static gboolean has_key(const PlyKey *keys, const char *name) {
  for (; keys->name; keys++)
    if (g_str_equal(keys->name, name))
      return TRUE;
  return FALSE;
}

static PlyFields fields_of(const GArray *fields) {
  return (PlyFields){(const PlyField *)fields->data, fields->len};
}

static GArray *add_section(GPtrArray *sections) {
  GArray *section = g_array_new(FALSE, FALSE, sizeof(PlyField));
  g_ptr_array_add(sections, section);
  return section;
}

/* The fields of each branch. The main line also has those of the whole document, wherever they
 * stand, so that an expectation can be added at the end of any file. */
static gboolean split_sections(const PlyFieldList *sheet, const PlyGame *game, GPtrArray *sections,
                               GError **error) {
  GArray *main_line = add_section(sections);
  GArray *current = main_line;
  for (guint i = 0; i < sheet->fields->len; i++) {
    const PlyField *field = &g_array_index(sheet->fields, PlyField, i);
    if (strlen(field->value) > MAX_WORDS_MIB << 20 && !g_strv_contains(unsplit_keys, field->key))
      return ply_field_fail(field, error, _("this line is longer than %d MiB; shorten it"),
                            MAX_WORDS_MIB);
    if (g_str_equal(field->key, "branch"))
      current = add_section(sections);
    if (sections->len > PLY_MAX_BRANCHES)
      return ply_field_fail(
          field, error,
          _("a scenario holds %d branches at most, the main line included; delete one first"),
          PLY_MAX_BRANCHES);
    gboolean is_local = has_key(ply_branch_keys, field->key) || has_key(fork_keys, field->key) ||
                        g_strcmp0(field->key, game->draws_key) == 0;
    g_array_append_vals(is_local ? current : main_line, field, 1);
  }
  return TRUE;
}

static gboolean validate_sections(const GPtrArray *sections, const PlyGame *game, GError **error) {
  const PlyKey draws[] = {{game->draws_key, PLY_KEY_REPEATS}, {0}};
  /* Listed so that a misspelt "branch" is recognised. */
  const PlyKey branch[] = {{"branch"}, {0}};
  const PlyKey *const of_main_line[] = {
      document_keys, ply_position_keys, ply_branch_keys, draws, branch, game->keys, NULL};
  const PlyKey *const of_branch[] = {fork_keys, ply_branch_keys, draws, NULL};
  for (guint i = 0; i < sections->len; i++)
    if (!ply_fields_validate(fields_of(sections->pdata[i]), i ? of_branch : of_main_line, error))
      return FALSE;
  return TRUE;
}

static const PlyGame *read_game(const PlyFieldList *sheet, GError **error) {
  const PlyField *field = ply_fields_find(fields_of(sheet->fields), "game");
  if (!field) {
    const PlyGame *example = ply_catalog_games()[0];
    ply_fail_at(error, sheet->source, 1,
                sheet->fields->len == 0
                    ? _("the file is empty; if a program wrote it, that was stopped too soon, or "
                        "else add a line such as “game: %s”")
                    : _("the game is not named; add a line such as “game: %s”"),
                example ? example->name : "");
    return NULL;
  }
  g_autofree char *name = ply_text_fold(field->value);
  const PlyGame *game = ply_catalog_find_game(name, error);
  if (!game)
    ply_field_locate(field, error);
  return game;
}

static gboolean read_expectation(PlyScenario *scenario, const PlyField *field, GError **error) {
  PlyExpectation expectation = {.seat = ply_field_seat(field), .line = field->line};
  if (!ply_expectation_parse(&expectation, ply_scenario_game(scenario), field->value, error))
    return ply_field_locate(field, error);
  g_array_append_val(scenario->expectations, expectation);
  return TRUE;
}

/* Its names are not checked: they depend on the agent, which may have been changed since. */
static void read_breakpoint(PlyScenario *scenario, const char *value) {
  gboolean is_off = ply_break_is_off(value);
  g_autofree char *condition = ply_unquote(value + (is_off ? strlen(PLY_BREAK_OFF) : 0));
  ply_scenario_add_breakpoint(scenario, condition, !is_off);
}

static gboolean read_weight(PlyScenario *scenario, const PlyField *field, GError **error) {
  if (!field || (ply_text_to_number(field->value, &scenario->weight) && scenario->weight >= 0 &&
                 scenario->weight <= PLY_MAX_WEIGHT))
    return TRUE;
  return ply_field_fail(field, error, _("a weight is a number from 0 to %d, such as 3 or 0.5"),
                        PLY_MAX_WEIGHT);
}

static gboolean read_hidden(PlyScenario *scenario, const PlyField *field, GError **error) {
  g_autofree char *word = ply_text_fold(field ? field->value : "no");
  scenario->is_hidden = g_str_equal(word, "yes");
  return scenario->is_hidden || g_str_equal(word, "no") ||
         ply_field_fail(field, error, _("write “hidden: yes” or “hidden: no”"));
}

static gboolean read_document(PlyScenario *scenario, PlyFields fields, GError **error) {
  for (const PlyField *field = fields.items; field < fields.items + fields.count; field++) {
    if (g_str_equal(field->key, "title") && *field->value)
      scenario->title = ply_unquote(field->value);
    else if (g_str_equal(field->key, "name"))
      ply_scenario_branch(scenario, 0)->name = ply_unquote(field->value);
    else if (g_str_equal(field->key, "note"))
      g_ptr_array_add(scenario->notes, ply_unquote(field->value));
    else if (g_str_equal(field->key, "break"))
      read_breakpoint(scenario, field->value);
    else if (g_str_equal(field->key, "expect") && !read_expectation(scenario, field, error))
      return FALSE;
  }
  return read_weight(scenario, ply_fields_find(fields, "weight"), error) &&
         read_hidden(scenario, ply_fields_find(fields, "hidden"), error);
}

static gboolean read_fork(PlyScenario *scenario, PlyFields fields, PlyFileQuota *quota,
                          GError **error) {
  int parent = 0;
  if (!ply_field_to_int(ply_fields_find(fields, "parent"), 0, (int)scenario->branches->len - 1,
                        &parent, error))
    return FALSE;
  const PlyTimeline *past = ply_scenario_branch(scenario, parent)->timeline;
  const PlyState *state = ply_timeline_end(past)->state;
  const PlyField *from = ply_fields_find(fields, "from");
  int tick = 0;
  if (!from)
    return ply_field_fail(fields.items, error,
                          _("this branch does not say where it leaves; add a line like “from: %u”"),
                          ply_timeline_first(past));
  if (!ply_field_to_int(from, (int)ply_timeline_first(past), (int)state->tick, &tick, error) ||
      !ply_position_check_seats(state, fields, error))
    return FALSE;

  g_autofree char *name = ply_unquote(fields.items->value);
  PlyBranch *branch = ply_scenario_fork(scenario, parent, tick, name, error);
  if (!branch)
    return ply_field_locate(fields.items, error);
  if (state->game->draws_key && ply_fields_find(fields, state->game->draws_key)) {
    g_autoptr(GBytes) draws = ply_branch_read_draws(fields, state, error);
    if (!draws)
      return FALSE;
    ply_timeline_set_coming(branch->timeline, draws);
  }
  return ply_branch_read(branch, fields, quota, error);
}

static gboolean read_view(PlyScenario *scenario, PlyFields fields, GError **error) {
  int n_players = ply_scenario_end(scenario)->state->n_players;
  int player = PLY_NO_SEAT + 1;
  int branch = 0;
  if (!ply_field_to_int(ply_fields_find(fields, "seat"), 1, n_players, &player, error) ||
      !ply_field_to_int(ply_fields_find(fields, "showing"), 0, (int)scenario->branches->len - 1,
                        &branch, error))
    return FALSE;
  scenario->seat = player - 1;
  scenario->branch = (guint)branch;
  const PlyTimeline *timeline = ply_scenario_branch(scenario, branch)->timeline;
  return ply_field_to_int(ply_fields_find(fields, "cursor"), (int)ply_timeline_first(timeline),
                          (int)ply_timeline_last(timeline), &scenario->tick, error);
}

static PlyScenario *read_sheet(const PlyFieldList *sheet, GError **error) {
  const PlyGame *game = read_game(sheet, error);
  g_autoptr(GPtrArray) sections = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
  if (!game || !split_sections(sheet, game, sections, error) ||
      !validate_sections(sections, game, error))
    return NULL;

  PlyFields fields = fields_of(sections->pdata[0]);
  gboolean is_standard = FALSE;
  g_autoptr(PlyMatch) start = ply_position_read(game, fields, &is_standard, error);
  if (!start)
    return NULL;
  g_autoptr(PlyScenario) scenario = ply_scenario_new(start);
  scenario->has_standard_start = is_standard;
  PlyFileQuota quota = {PLY_MAX_TICKS, PLY_MAX_CHANGES};
  if (!read_document(scenario, fields, error) ||
      !ply_branch_read(ply_scenario_branch(scenario, 0), fields, &quota, error))
    return NULL;
  for (guint i = 1; i < sections->len; i++)
    if (!read_fork(scenario, fields_of(sections->pdata[i]), &quota, error))
      return NULL;
  if (!read_view(scenario, fields, error))
    return NULL;
  ply_comments_collect(scenario->comments, sheet);
  return g_steal_pointer(&scenario);
}

const PlyFormat *ply_format_recognise(const char *text) {
  for (const PlyGame *const *game = ply_catalog_games(); *game; game++)
    for (const PlyFormat *const *format = (*game)->formats; format && *format; format++)
      if ((*format)->recognises(text))
        return *format;
  return NULL;
}

static gboolean add_own(GPtrArray *all, const char *text, const char *source, GError **error) {
  g_autoptr(PlyFieldList) sheet = ply_field_list_parse(text, source, error);
  PlyScenario *scenario = sheet ? read_sheet(sheet, error) : NULL;
  if (scenario)
    g_ptr_array_add(all, scenario);
  return scenario != NULL;
}

static gboolean add_positions(GPtrArray *all, const PlyFormat *format, const char *text,
                              const char *source, GError **error) {
  g_autoptr(GPtrArray) states = format->read(text, source, error);
  for (guint i = 0; states && i < states->len; i++) {
    g_autoptr(PlyMatch) start = ply_match_new(ply_state_copy(states->pdata[i]), 1);
    g_ptr_array_add(all, ply_scenario_new(start));
  }
  return states != NULL;
}

static void clear_translation(gpointer translation) {
  g_free(((PlyImported *)translation)->scenario);
  g_free(((PlyImported *)translation)->notice);
}

/* A notice becomes a note too, so that it is still said once the scenario has been saved. */
static gboolean add_translations(GPtrArray *all, const PlyFormat *format, const char *text,
                                 const char *source, GError **error) {
  g_autoptr(GArray) translations = ply_array_new(sizeof(PlyImported), clear_translation);
  if (!format->translate(text, source, translations, error))
    return FALSE;
  for (guint i = 0; i < translations->len; i++) {
    const PlyImported *translation = &g_array_index(translations, PlyImported, i);
    if (!add_own(all, translation->scenario, source, error))
      return FALSE;
    PlyScenario *scenario = all->pdata[i];
    scenario->is_imported = TRUE;
    for (guint each = 0; each < scenario->expectations->len; each++)
      g_array_index(scenario->expectations, PlyExpectation, each).line = translation->line;
    if (translation->notice) {
      scenario->notice = g_strdup_printf("%s: %s", source, translation->notice);
      g_ptr_array_add(scenario->notes, g_strdup(translation->notice));
    }
  }
  return TRUE;
}

static GPtrArray *read_text(const char *text, gconstpointer source, GError **error) {
  g_autoptr(GPtrArray) all = g_ptr_array_new_with_free_func((GDestroyNotify)ply_scenario_free);
  const PlyFormat *format = ply_format_recognise(text);
  gboolean is_read = !format             ? add_own(all, text, source, error)
                     : format->translate ? add_translations(all, format, text, source, error)
                                         : add_positions(all, format, text, source, error);
  return is_read ? g_steal_pointer(&all) : NULL;
}

static void prepend_notice(PlyScenario *scenario, const char *notice) {
  g_autofree char *own = scenario->notice;
  scenario->notice = g_strjoin("\n", notice, own, NULL);
}

GPtrArray *ply_scenario_read_all(const void *bytes, gsize length, const char *source,
                                 GError **error) {
  if (!ply_file_check_size(length, source, error))
    return NULL;
  g_autofree char *notice = NULL;
  g_autofree char *text = ply_text_decode(bytes, length, source, &notice, error);
  if (!text) {
    g_prefix_error(error, "%s:1: ", source);
    return NULL;
  }
  GPtrArray *all = ply_wrapping_read(text, read_text, source, error);
  if (!all)
    ply_text_explain_refusal(notice, error);
  for (guint i = 0; all && notice && i < all->len; i++)
    prepend_notice(all->pdata[i], notice);
  return all;
}

PlyScenario *ply_scenario_read(const void *bytes, gsize length, const char *source,
                               GError **error) {
  g_autoptr(GPtrArray) all = ply_scenario_read_all(bytes, length, source, error);
  if (!all)
    return NULL;
  if (all->len > 1 && ((PlyScenario *)all->pdata[0])->is_imported) {
    ply_fail_at(error, source, 1,
                _("this file holds %u positions or games; add #1 to its name for the first, or #%u "
                  "for the last"),
                all->len, all->len);
    return NULL;
  }
  if (all->len > 1) {
    ply_fail_at(error, source, 1,
                _("this board can be read in several ways; paste it into the window to pick one"));
    return NULL;
  }
  return g_ptr_array_steal_index(all, 0);
}
