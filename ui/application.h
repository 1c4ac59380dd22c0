/* The GTK application. This header shows no GTK type, so that main() needs none. */
#pragma once

#include <gio/gio.h>

/* Not yet registered, and with no window. */
GApplication *wpl_application_new(void);

/* Shows the window until it is closed, and gives the exit status. */
int wpl_application_run(char **files, const char *worker_command);
