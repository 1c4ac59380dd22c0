/* Small pieces that several widgets are made of. */
#pragma once

#include "model/run.h"

#include <adwaita.h>

#define WPL_RESOURCE(name) "/org/warpline/Warpline/" name

/* Plain text, aligned to the start. `classes` are style classes a space apart, or NULL. */
GtkWidget *wpl_label_new(const char *text, const char *classes);

/* The same, wrapping within the width that it is given. */
GtkWidget *wpl_paragraph_new(const char *text, const char *classes);

/* The same, ending in an ellipsis where it does not fit. */
GtkWidget *wpl_line_new(const char *text, const char *classes);

void wpl_widget_set_class(void *widget, const char *name, bool on);
void wpl_widget_set_name_for_readers(void *widget, const char *name);

/* A tick, a cross and so on, so that colour is never the only cue. */
GtkWidget *wpl_status_icon_new(WplStatus status);

/* "success", "error", or NULL. */
const char *wpl_status_class(WplStatus status);

/* Scrolls `child` up and down only. */
GtkWidget *wpl_scroller_new(GtkWidget *child);
