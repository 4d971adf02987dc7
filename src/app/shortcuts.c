#include "app/shortcuts.h"

#include "app/kit/arrow-keys.h"
#include "app/kit/choosers.h"

typedef struct {
  const char *title;  /* marked with N_() */
  const char *keys;   /* accelerators, with spaces between; NULL starts a group */
  const char *action; /* NULL for keys that a widget handles by itself */
} Shortcut;

static const Shortcut shortcuts[] = {
    {N_("Time")},
    {N_("Play or pause"), "space", "win.play-or-animate"},
    {N_("Next tick"), "Right", "win.forward"},
    {N_("Previous tick"), "Left", "win.back"},
    {N_("Skip forward"), "<Shift>Right", "win.skip(1)"},
    {N_("Skip back"), "<Shift>Left", "win.skip(-1)"},
    {N_("First tick"), "Home", "win.first"},
    {N_("Last tick, then play to the end"), "End", "win.last"},
    {N_("Next real choice"), "<Control>Right", "win.next-choice"},
    {N_("Previous real choice"), "<Control>Left", "win.previous-choice"},
    {N_("Faster"), "period", "win.faster"},
    {N_("Slower"), "comma", "win.slower"},
    {N_("Stop, deselect or step out"), "Escape", "win.escape"},

    {N_("Board")},
    {N_("Zoom in, zoom out or fit"), "plus minus 0"},
    {N_("Follow the head"), "f", "win.board-follow"},
    {N_("Look up"), "i", "win.board-pan::U"},
    {N_("Look left"), "j", "win.board-pan::L"},
    {N_("Look down"), "k", "win.board-pan::D"},
    {N_("Look right"), "l", "win.board-pan::R"},
    {N_("Select the cell above"), "<Alt>Up", "win.shift-cell::U"},
    {N_("Select the cell below"), "<Alt>Down", "win.shift-cell::D"},
    {N_("Select the cell on the left"), "<Alt>Left", "win.shift-cell::L"},
    {N_("Select the cell on the right"), "<Alt>Right", "win.shift-cell::R"},

    {N_("Losses")},
    {N_("Why did it lose?"), "w", "win.blame"},
    {N_("Review the game"), "r", "win.review"},
    {N_("Next blunder"), "<Shift>w", "win.next-mistake"},
    {N_("Show the refutation"), "x", "win.refutation"},
    {N_("Try again"), "<Shift>r", "win.try-again"},
    {N_("Try it yourself"), "<Control><Shift>j", "win.try-in-person"},
    {N_("Rank the costliest mistakes"), "<Control><Shift>h", "win.mistakes"},
    {N_("Hunt for tests"), "<Control>h", "win.hunt"},

    {N_("Bots")},
    {N_("Add a bot"), "<Control><Shift>n", "win.add-bot"},
    {N_("Edit the bot"), "<Control><Shift>r", "win.edit-bot"},
    {N_("Restart the bot and ask again"), "<Control>r", "win.restart-bot"},
    {N_("Diagnose the bot"), "<Control>i", "win.diagnose"},
    {N_("First disagreement"), "<Control>d", "win.first-disagreement"},
    {N_("Next disagreement"), "<Control><Shift>d", "win.next-disagreement"},

    {N_("Breakpoints and Branches")},
    {N_("Add a breakpoint"), "<Control>b", "win.add-breakpoint"},
    {N_("Run to a breakpoint"), "F5", "win.run-to-breakpoint(true)"},
    {N_("Run back to a breakpoint"), "<Shift>F5", "win.run-to-breakpoint(false)"},
    {N_("Bookmark this tick"), "<Control>m", "win.bookmark"},
    {N_("Next bookmark"), "m", "win.next-bookmark"},
    {N_("Next branch"), "b", "win.next-branch"},

    {N_("Inside a Decision")},
    {N_("Step in, or next step"), "Down", "win.step-forward::step"},
    {N_("Previous step"), "Up", "win.step-back::step"},
    {N_("Next layer"), "<Shift>Down", "win.step-forward::layer"},
    {N_("Previous layer"), "<Shift>Up", "win.step-back::layer"},
    {N_("Next option"), "<Control>Down", "win.step-forward::option"},
    {N_("Previous option"), "<Control>Up", "win.step-back::option"},
    {N_("Animate or pause"), "space"},

    {N_("Search Tree")},
    {N_("The board alone"), "1", "win.view::board"},
    {N_("The board and the tree"), "2", "win.view::both"},
    {N_("The tree alone"), "3", "win.view::tree"},
    {N_("The next of those three"), "v", "win.next-view"},
    {N_("Next form of the tree"), "<Shift>v", "win.tree-next-form"},
    {N_("Find nodes"), "<Control>f", "win.find-nodes"},
    {N_("Next node found"), "F3", "win.next-found(true)"},
    {N_("Previous node found"), "<Shift>F3", "win.next-found(false)"},
    {N_("Next problem in the tree"), "F8", "win.next-problem(true)"},
    {N_("Previous problem in the tree"), "<Shift>F8", "win.next-problem(false)"},
    {N_("Go to the tree"), "t", "win.tree"},
    {N_("Follow the best line"), "<Shift>t", "win.tree-follow"},
    {N_("Go from node to node"), "Left Up Right Down"},
    {N_("Root or end of the line"), "Home End"},
    {N_("Fold, unfold or descend"), "space"},
    {N_("Whole tree or best line only"), "asterisk slash"},
    {N_("Unfold all"), "u", "win.tree-unfold"},
    {N_("Hide dead ends"), "h", "win.tree-hide-dead-ends"},
    {N_("Zoom in, zoom out or fit"), "plus minus 0"},

    {N_("Editing the Board")},
    {N_("Start or stop editing"), "<Control>e", "win.edit-board"},
    {N_("Move the cursor"), "Left Up Right Down"},
    {N_("Use the tool"), "space Return"},
    {N_("Draw a stroke"), "<Shift>Left <Shift>Right"},
    {N_("Copy the position"), "<Control>c", "win.copy"},
    {N_("Paste a position"), "<Control>v", "win.paste"},

    {N_("Playing")},
    {N_("Play yourself"), "<Control>j", "win.play-yourself"},
    {N_("Steer"), "Left Up Right Down"},
    {N_("Pause"), "space Escape"},
    {N_("Turn the coach on or off"), "<Control>k", "win.coach"},
    {N_("Take a blunder back"), "BackSpace"},
    {N_("Play the blunder anyway"), "Return"},

    {N_("Measuring and Showing")},
    {N_("Arena"), "<Control><Shift>a", "win.arena"},
    {N_("Side by side"), "<Control><Shift>b", "win.side-by-side"},
    {N_("Export a figure"), "<Control><Shift>e", "win.export-figure"},
    {N_("Copy the figure"), "<Control><Shift>c", "win.copy-figure"},

    {N_("Arena")},
    {N_("Run the games"), "F5"},
    {N_("Stop the games"), "Escape"},

    {N_("Side by Side")},
    {N_("Play or pause"), "space"},
    {N_("Previous or next tick"), "Left Right"},
    {N_("Previous or next step"), "Up Down"},
    {N_("Previous or next layer"), "<Shift>Up <Shift>Down"},
    {N_("Back or on, by the chosen unit"), "Page_Up Page_Down"},
    {N_("First or last tick"), "Home End"},
    {N_("First disagreement"), "<Control>d"},
    {N_("Presentation"), "F11"},

    {N_("Teaching")},
    {N_("Predict, then reveal"), "<Control>g", "win.predict"},
    {N_("Presentation"), "F11", "win.present"},
    {N_("Reveal, or go on"), "Page_Down", "win.advance"},
    {N_("Go back"), "Page_Up", "win.retreat"},
    {N_("Previous or next slide"), "Left Right"},
    {N_("Pick a choice"), "a...h"},
    {N_("Grade submissions"), "<Control><Shift>g", "win.grade"},
    {N_("Make a worksheet"), "<Control>p", "win.worksheet"},
    {N_("Practice"), "<Control><Shift>p", "win.practice"},

    {N_("Practice")},
    {N_("Choose a cell or a node"), "Left Right Up Down"},
    {N_("Check the answer"), "Return"},
    {N_("Cut a branch"), "x"},
    {N_("Show the next answer"), "<Control>m"},
    {N_("Undo"), "<Control>z"},
    {N_("Another position"), "<Control>n"},

    {N_("Files")},
    {N_("New game"), "<Control>n", "win.new"},
    {N_("Open"), "<Control>o", "win.open"},
    {N_("Save"), "<Control>s", "win.save"},
    {N_("Save as"), "<Control><Shift>s", "win.save-as"},
    {N_("Save as test"), "<Control>t", "win.save-as-test"},
    {N_("Run all tests"), "<Control><Shift>t", "win.run-tests"},

    {N_("General")},
    {N_("Undo"), "<Control>z", "win.undo"},
    {N_("Redo"), "<Control><Shift>z <Control>y", "win.redo"},
    {N_("Watch the next player"), "p", "win.next-seat"},
    {N_("Next page of the inspector"), "n", "win.next-page"},
    {N_("Sidebar"), "F9", "win.sidebar"},
    {N_("Main menu"), "F10"},
    {N_("Keyboard shortcuts"), "<Control>question", "win.shortcuts"},
    {N_("Help"), "F1", "app.help"},
    {N_("Close the window"), "<Control>w", "window.close"},
    {N_("Quit"), "<Control>q", "app.quit"},
};

static gboolean is_for_typing(guint key, GdkModifierType modifiers) {
  if (key == GDK_KEY_Escape || (key >= GDK_KEY_F1 && key <= GDK_KEY_F12))
    return FALSE;
  gboolean edits =
      key < 128 && strchr(modifiers & GDK_SHIFT_MASK ? "z" : "acvxyz", (int)key) != NULL;
  return !(modifiers & GDK_CONTROL_MASK) || edits || (key >= GDK_KEY_Home && key <= GDK_KEY_End);
}

static gboolean widget_wants(GtkWidget *widget, guint key, GdkModifierType modifiers) {
  gboolean is_vertical = key == GDK_KEY_Up || key == GDK_KEY_Down;
  gboolean is_arrow = key >= GDK_KEY_Home && key <= GDK_KEY_End;
  if (!gtk_widget_get_mapped(widget))
    return FALSE;
  if (GTK_IS_POPOVER(widget))
    return TRUE;
  if (GTK_IS_EDITABLE(widget) || GTK_IS_TEXT_VIEW(widget))
    return is_for_typing(key, modifiers);
  if (gtk_widget_has_css_class(widget, PLY_TAKES_ARROWS))
    return is_arrow || key == GDK_KEY_space;
  if (GTK_IS_LABEL(widget))
    return key == GDK_KEY_c && modifiers == GDK_CONTROL_MASK;
  if (GTK_IS_LIST_BOX(widget) || GTK_IS_LIST_VIEW(widget))
    return is_vertical;
  if (GTK_IS_CHECK_BUTTON(widget) || GTK_IS_SWITCH(widget))
    return key == GDK_KEY_space;
  return GTK_IS_RANGE(widget) && is_arrow &&
         !(is_vertical && gtk_widget_has_css_class(widget, PLY_LEAVES_UP_AND_DOWN));
}

static gboolean focus_wants(GtkWindow *window, GtkKeyvalTrigger *trigger) {
  for (GtkWidget *widget = gtk_window_get_focus(window); widget != NULL;
       widget = gtk_widget_get_parent(widget))
    if (widget_wants(widget, gtk_keyval_trigger_get_keyval(trigger),
                     gtk_keyval_trigger_get_modifiers(trigger)))
      return TRUE;
  return FALSE;
}

static gboolean on_shortcut(GtkWidget *window, GVariant *action, gpointer trigger) {
  g_autofree char *name = NULL;
  g_autoptr(GVariant) target = NULL;
  if (focus_wants(GTK_WINDOW(window), trigger))
    return GDK_EVENT_PROPAGATE;
  g_action_parse_detailed_name(g_variant_get_string(action, NULL), &name, &target, NULL);
  gtk_widget_activate_action_variant(window, name, target);
  return GDK_EVENT_STOP;
}

static gboolean is_taken(GListModel *taken, GtkShortcutTrigger *trigger) {
  for (guint i = 0; i < g_list_model_get_n_items(taken); i++) {
    g_autoptr(GtkShortcut) shortcut = g_list_model_get_item(taken, i);
    if (gtk_shortcut_trigger_equal(gtk_shortcut_get_trigger(shortcut), trigger))
      return TRUE;
  }
  return FALSE;
}

static void add_keys(GtkShortcutController *controller, const Shortcut *entry) {
  g_auto(GStrv) accelerators = g_strsplit(entry->keys, " ", -1);
  for (char **keys = accelerators; *keys != NULL; keys++) {
    GtkShortcutTrigger *trigger = gtk_shortcut_trigger_parse_string(*keys);
    if (is_taken(G_LIST_MODEL(controller), trigger))
      g_warning("%s has two meanings", *keys);
    GtkShortcutAction *action = gtk_callback_action_new(on_shortcut, trigger, NULL);
    gtk_shortcut_controller_add_shortcut(
        controller, gtk_shortcut_new_with_arguments(trigger, action, "s", entry->action));
  }
}

static GtkWidget *new_row(const Shortcut *entry) {
  GtkWidget *row =
      g_object_new(ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "title", _(entry->title), NULL);
  GtkWidget *keys = gtk_shortcut_label_new(entry->keys);
  gtk_widget_set_valign(keys, GTK_ALIGN_CENTER);
  adw_action_row_add_suffix(ADW_ACTION_ROW(row), keys);
  return row;
}

/* One list to scroll or search: GtkShortcutsWindow shuffles its pages in GTK 4.8. */
static void show_shortcuts(GSimpleAction *action, GVariant *parameter, gpointer context) {
  AdwPreferencesPage *page = ADW_PREFERENCES_PAGE(adw_preferences_page_new());
  AdwPreferencesGroup *group = NULL;
  for (gsize i = 0; i < G_N_ELEMENTS(shortcuts); i++) {
    if (shortcuts[i].keys != NULL) {
      adw_preferences_group_add(group, new_row(&shortcuts[i]));
      continue;
    }
    g_autofree char *title = g_markup_escape_text(_(shortcuts[i].title), -1);
    group = g_object_new(ADW_TYPE_PREFERENCES_GROUP, "title", title, NULL);
    adw_preferences_page_add(page, group);
  }
  AdwPreferencesWindow *list = g_object_new(ADW_TYPE_PREFERENCES_WINDOW, "title",
                                            _("Keyboard Shortcuts"), "default-height", 640, NULL);
  adw_preferences_window_add(list, page);
  gtk_widget_add_css_class(GTK_WIDGET(list), "shortcuts");
  ply_attach(list, context);
  gtk_window_present(GTK_WINDOW(list));
}

/* Accelerators would steal Space and the arrows from entries, and bubbling shortcuts would lose
 * them to buttons. So these are captured, and decline when the focus wants the key. */
void ply_shortcuts_add(PlyContext *context) {
  static const GActionEntry actions[] = {{"shortcuts", show_shortcuts}};
  GtkEventController *controller = gtk_shortcut_controller_new();
  gtk_event_controller_set_propagation_phase(controller, GTK_PHASE_CAPTURE);
  for (gsize i = 0; i < G_N_ELEMENTS(shortcuts); i++)
    if (shortcuts[i].action != NULL)
      add_keys(GTK_SHORTCUT_CONTROLLER(controller), &shortcuts[i]);
  gtk_widget_add_controller(GTK_WIDGET(context->window), controller);
  ply_actions_add(context, actions, G_N_ELEMENTS(actions));
}
