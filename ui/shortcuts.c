#include "ui/shortcuts.h"

#include <adwaita.h>

/* A row with no keys begins a group. One with no action is a key of the widget that has the focus.
 */
static const struct {
  const char *title;
  const char *keys;
  const char *action;
} rows[] = {
    {"Running"},
    {"Run", "<Control>r <Control>Return", "win.run"},
    {"Run all samples", "<Control><Shift>r", "win.run-all"},
    {"Compare modes", "<Control>m", "win.compare-modes"},
    {"Record a program", "<Control><Shift>p", "win.record"},
    {"Cancel", "Escape"},
    {"Views"},
    {"Timeline", "<Alt>1", "win.view::timeline"},
    {"Sweep", "<Alt>2", "win.view::sweep"},
    {"Device", "<Alt>3", "win.view::device"},
    {"Lessons", "<Alt>4", "win.view::lessons"},
    {"Kernel", "<Alt>5", "win.view::kernel"},
    {"General"},
    {"Open", "<Control>o", "win.open"},
    {"Save as", "<Control>s", "win.save"},
    {"Copy the picture", "<Control>c"},
    {"Leave the editor", "<Control>Tab"},
    {"Main menu", "F10"},
    {"Keyboard shortcuts", "<Control>question", "app.shortcuts"},
    {"Close the window", "<Control>w", "window.close"},
    {"Quit", "<Control>q", "app.quit"},
    {"In the Timeline"},
    {"Zoom in and out", "w s"},
    {"Pan", "a d"},
    {"Fit", "f <Control>0"},
    {"Select a step", "Left Right Up Down"},
    {"Zoom to the selection", "Return"},
    {"Search", "<Control>f"},
    {"Next match", "<Control>g"},
    {"Step by step", "<Control>t"},
    {"Presenting"},
    {"Present", "F5", "win.present"},
    {"Go on, go back", "Page_Down Page_Up"},
    {"Predict", "a...d"},
    {"Next kind of memory", "m"},
    {"Smaller, larger", "minus plus"},
    {"Run again", "r"},
};

void wpl_shortcuts_install(GtkApplication *application) {
  for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
    g_auto(GStrv) keys = rows[i].action ? g_strsplit(rows[i].keys, " ", -1) : NULL;
    if (keys)
      gtk_application_set_accels_for_action(application, rows[i].action, (const char *const *)keys);
  }
}

/* GTK's own window for this is too tall for a small screen, and is deprecated. */
GtkWindow *wpl_shortcuts_window_new(void) {
  AdwPreferencesWindow *window =
      g_object_new(ADW_TYPE_PREFERENCES_WINDOW, "title", "Keyboard Shortcuts", "default-width", 520,
                   "default-height", 560, NULL);
  AdwPreferencesPage *page = g_object_new(ADW_TYPE_PREFERENCES_PAGE, NULL);
  AdwPreferencesGroup *group = NULL;
  for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
    if (!rows[i].keys) {
      group = g_object_new(ADW_TYPE_PREFERENCES_GROUP, "title", rows[i].title, NULL);
      adw_preferences_page_add(page, group);
      continue;
    }
    AdwActionRow *row = g_object_new(ADW_TYPE_ACTION_ROW, "title", rows[i].title, NULL);
    adw_action_row_add_suffix(row, g_object_new(GTK_TYPE_SHORTCUT_LABEL, "accelerator",
                                                rows[i].keys, "valign", GTK_ALIGN_CENTER, NULL));
    adw_preferences_group_add(group, GTK_WIDGET(row));
  }
  adw_preferences_window_add(window, page);
  return GTK_WINDOW(window);
}
