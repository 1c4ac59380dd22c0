/* Writes this process's log. The caller takes care that one thread does so at a time. */
#pragma once

#include "traces/recorder-log.h"

#include <stdbool.h>

/* Starts a new file, and forgets any other. False if the process is not being recorded. */
bool wpl_log_begin(void);

/* In a forked child, whose log this is not. */
void wpl_log_abandon(void);

void wpl_log_add(const WplEntry *entry);

/* The slot that holds `text`, until the next call. `text` may be NULL. */
uint16_t wpl_log_name(const char *text);

/* After a failed write nothing more is written, so the log ends without its last entry. */
void wpl_log_flush(void);
