#include "ui/settings.h"

#include <string.h>

static char *settings_path(void) {
  return g_build_filename(g_get_user_config_dir(), "warpline", "settings.ini", NULL);
}

GKeyFile *wpl_settings_load(void) {
  static const char byte_order_mark[] = "\xEF\xBB\xBF";
  g_autofree char *path = settings_path();
  g_autofree char *text = NULL;
  GKeyFile *settings = g_key_file_new();
  if (g_file_get_contents(path, &text, NULL, NULL)) {
    const char *start =
        text + (g_str_has_prefix(text, byte_order_mark) ? strlen(byte_order_mark) : 0);
    g_key_file_load_from_data(settings, start, strlen(start), G_KEY_FILE_KEEP_COMMENTS, NULL);
  }
  return settings;
}

void wpl_settings_save(GKeyFile *settings) {
  g_autoptr(GError) error = NULL;
  g_autofree char *path = settings_path();
  g_autofree char *folder = g_path_get_dirname(path);
  g_mkdir_with_parents(folder, 0700);
  if (!g_key_file_save_to_file(settings, path, &error))
    g_info("The settings were not saved: %s", error->message);
}

int64_t wpl_settings_get_int(GKeyFile *settings, const char *group, const char *key, int64_t min,
                             int64_t max, int64_t fallback) {
  g_autofree char *text = g_key_file_get_string(settings, group, key, NULL);
  gint64 value = 0;
  return text && g_ascii_string_to_signed(text, 10, min, max, &value, NULL) ? value : fallback;
}

int wpl_settings_get_choice(GKeyFile *settings, const char *group, const char *key,
                            const char *const *names, int fallback) {
  g_autofree char *text = g_key_file_get_string(settings, group, key, NULL);
  const int found = wpl_names_find(names, text);
  return found == WPL_UNKNOWN ? fallback : found;
}
