/* Runs as text for people. */
#pragma once

#include "formats/sink.h"
#include "model/run.h"

/* The verdict, the times, the steps and the findings. */
void wpl_report_run(WplSink *out, const WplRun *run);

/* One line of the --run-all table. */
void wpl_report_row(WplSink *out, const WplRun *run);
