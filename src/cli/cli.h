/* The command line. */
#pragma once

/* Shows the window with `files`, a NULL-terminated list or NULL, and gives the exit status. */
typedef int (*WplWindowFunc)(char **files, const char *worker_command);

/* Gives the exit status. `show_window` is NULL in a build without one. */
int wpl_cli_main(int argc, char **argv, WplWindowFunc show_window);
