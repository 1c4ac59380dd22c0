/* The lists of requests behind Run All and Compare Modes. */
#pragma once

#include "model/run.h"
#include "model/size.h"
#include "plan/sample.h"

/* An array that owns its requests. */
GPtrArray *wpl_batch_new(void);

/* Appends `base` for one sample, completed. `size` may be NULL to keep the request's own. */
bool wpl_batch_add(GPtrArray *batch, const WplSample *sample, const WplRequest *base,
                   const WplSize *size, GError **error);

/* Appends every sample in every mode, or in the mode of `base` if it has one. An option applies
 * to the samples that have it. */
bool wpl_batch_add_all(GPtrArray *batch, const WplRequest *base, const WplSize *size,
                       GError **error);

/* Appends `base` in each of the modes. */
void wpl_batch_add_modes(GPtrArray *batch, const WplRequest *base);

/* "14 passed, 0 failed, 1 skipped", where runs that broke count as failed. The caller frees it. */
char *wpl_runs_tally(const GPtrArray *runs);
