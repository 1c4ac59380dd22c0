/* Runs a sample on a back end: warm-up, repetitions, poison and checks. */
#pragma once

#include "model/run.h"
#include "plan/backend.h"
#include "plan/sample.h"

/* How each stage begins that comes many times over, between timed passes. */
#define WPL_STAGE_TIMING "Timing "

/* Always gives a finished run. A refusal or a fault is in its status, cause and message. */
WplRun *wpl_run_sample(WplBackend *backend, const WplSample *sample, const WplRequest *request,
                       const WplProgress *progress);
