/* All that is known of the machine's devices. */
#pragma once

#include "model/device.h"

#include <gtk/gtk.h>

GtkWidget *wpl_device_page_new(const WplDeviceList *list);
