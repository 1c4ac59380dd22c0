/* The choices that make a request. Each sample remembers its own. */
#pragma once

#include "client/batch.h"

#include <gtk/gtk.h>

#define WPL_TYPE_PICKERS (wpl_pickers_get_type())
G_DECLARE_FINAL_TYPE(WplPickers, wpl_pickers, WPL, PICKERS, GtkBox)

/* Shows what `settings` remember, and keeps a reference to write changes to. */
void wpl_pickers_restore(WplPickers *self, GKeyFile *settings);

/* Writes the choices to those settings. */
void wpl_pickers_remember(WplPickers *self);

void wpl_pickers_set_devices(WplPickers *self, const WplDeviceList *list);

/* Turns to the choices of a sweep, or back to those of one run. */
void wpl_pickers_show_sweep(WplPickers *self, bool is_sweep);

/* False while they make no sweep. */
bool wpl_pickers_get_sweep_range(WplPickers *self, WplSweepRange *range);

/* NULL while the size is no size. The caller frees it. */
WplRequest *wpl_pickers_get_request(WplPickers *self);

/* Only the choices that suit every sample. The caller frees it. */
WplRequest *wpl_pickers_get_common_request(WplPickers *self);

/* Shows a request's sample and options. Its device is chosen if this machine has it, which
 * is what the result says. */
bool wpl_pickers_set_request(WplPickers *self, const WplRequest *request, const WplDevice *device);
