#include "ui/widgets.h"

#include "explain/wording.h"

GtkWidget *wpl_label_new(const char *text, const char *classes) {
  GtkWidget *label = gtk_label_new(text);
  g_auto(GStrv) names = g_strsplit(classes ? classes : "", " ", -1);
  gtk_label_set_xalign(GTK_LABEL(label), 0);
  for (GStrv name = names; *name; name++)
    gtk_widget_add_css_class(label, *name);
  return label;
}

GtkWidget *wpl_paragraph_new(const char *text, const char *classes) {
  GtkWidget *label = wpl_label_new(text, classes);
  g_object_set(label, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "yalign", 0.0, NULL);
  return label;
}

GtkWidget *wpl_line_new(const char *text, const char *classes) {
  GtkWidget *label = wpl_label_new(text, classes);
  gtk_label_set_ellipsize(GTK_LABEL(label), PANGO_ELLIPSIZE_END);
  return label;
}

void wpl_widget_set_class(void *widget, const char *name, bool on) {
  (on ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(widget, name);
}

void wpl_widget_set_name_for_readers(void *widget, const char *name) {
  gtk_accessible_update_property(widget, GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

const char *wpl_status_class(WplStatus status) {
  if (status == WPL_STATUS_FAIL || status == WPL_STATUS_ERROR)
    return "error";
  return status == WPL_STATUS_PASS ? "success" : NULL;
}

GtkWidget *wpl_status_icon_new(WplStatus status) {
  static const char *const icons[WPL_N_STATUSES] = {
      [WPL_STATUS_PASS] = "object-select-symbolic",
      [WPL_STATUS_FAIL] = "window-close-symbolic",
      [WPL_STATUS_SKIP] = "action-unavailable-symbolic",
      [WPL_STATUS_ERROR] = "dialog-warning-symbolic",
      [WPL_STATUS_UNCHECKED] = "dialog-question-symbolic"};
  GtkWidget *icon = gtk_image_new_from_icon_name(icons[status]);
  if (wpl_status_class(status))
    gtk_widget_add_css_class(icon, wpl_status_class(status));
  wpl_widget_set_name_for_readers(icon, wpl_status_title(status));
  return icon;
}

GtkWidget *wpl_scroller_new(GtkWidget *child) {
  return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER, "vexpand",
                      TRUE, "child", child, NULL);
}
