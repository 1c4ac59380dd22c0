/* Writes runs in the run format. */
#pragma once

#include "formats/json.h"
#include "model/run.h"

/* `runs` is an array of WplRun. */
void wpl_runs_write(WplSink *sink, const GPtrArray *runs, WplJsonLayout layout);
