/* Collects the repetitions of a run, and turns them into its total and its spans. */
#pragma once

#include "model/run.h"
#include "plan/backend.h"

typedef struct WplTimings WplTimings;

WplTimings *wpl_timings_new(const WplPlan *plan, size_t n_repetitions);
void wpl_timings_free(WplTimings *timings);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(WplTimings, wpl_timings_free)

/* Where the back end puts the results of repetition `index`. */
int64_t *wpl_timings_total(WplTimings *timings, size_t index);
WplRepetition *wpl_timings_repetition(WplTimings *timings, size_t index);

/* Sets the run's median total, and draws the one real repetition that is nearest the medians of
 * all its steps. Gated and ungated repetitions are never mixed: the last one decides. */
void wpl_timings_record(WplTimings *timings, WplRun *run);

/* How many repetitions to make of a plan that takes `once_ns`, when nobody said. */
int64_t wpl_default_repetitions(int64_t once_ns);

/* Fewer, for a figure that is only on the side. */
int64_t wpl_quick_repetitions(int64_t once_ns);
