/* Lets a command finish its output after Ctrl+C or SIGTERM. A second one ends it at once. */
#pragma once

#include <gio/gio.h>
#include <stdbool.h>

void wpl_catch_interrupt(void);

/* Cancelled by the signal. NULL unless that is being caught. */
GCancellable *wpl_interrupt_cancellable(void);

bool wpl_was_interrupted(void);

/* If a signal was caught, ends the process by it, as a shell expects. */
void wpl_yield_to_interrupt(void);
