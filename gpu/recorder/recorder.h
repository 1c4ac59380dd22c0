/* What the recorder's NVTX side needs of the rest. */
#pragma once

#include "traces/recorder-log.h"

#define WPL_EXPORTED __attribute__((visibility("default")))

/* Logs one end of a range as happening now, on this thread. `name` is NULL for the end. */
void wpl_recorder_mark(uint32_t id, const char *name);
