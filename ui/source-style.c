#include "ui/source-style.h"

#include <adwaita.h>

/* GtkSourceView puts the tag of this name on every comment. */
#define COMMENT_TAG "gtksourceview:context-classes:comment"

static void follow_style(GtkSourceBuffer *buffer) {
  const bool is_dark = adw_style_manager_get_dark(adw_style_manager_get_default());
  gtk_source_buffer_set_style_scheme(buffer, gtk_source_style_scheme_manager_get_scheme(
                                                 gtk_source_style_scheme_manager_get_default(),
                                                 is_dark ? "Adwaita-dark" : "Adwaita"));
  /* An exercise is stated in comments, which the dark scheme makes too dim to read. */
  g_object_set(gtk_text_tag_table_lookup(gtk_text_buffer_get_tag_table(GTK_TEXT_BUFFER(buffer)),
                                         COMMENT_TAG),
               "foreground", is_dark ? "#aaa9a6" : NULL, NULL);
}

GtkSourceBuffer *wpl_cuda_buffer_new(void) {
  gtk_source_init();
  GtkSourceBuffer *buffer = gtk_source_buffer_new(NULL);
  gtk_text_buffer_create_tag(GTK_TEXT_BUFFER(buffer), COMMENT_TAG, NULL);
  gtk_source_buffer_set_language(buffer, gtk_source_language_manager_get_language(
                                             gtk_source_language_manager_get_default(), "cuda"));
  follow_style(buffer);
  g_signal_connect_object(adw_style_manager_get_default(), "notify::dark", G_CALLBACK(follow_style),
                          buffer, G_CONNECT_SWAPPED);
  return buffer;
}
