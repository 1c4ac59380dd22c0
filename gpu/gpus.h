/* The way in to the CUDA back end. It shows no CUDA type, so the worker builds without a toolkit.
 */
#pragma once

#include "plan/backend.h"

/* Appends a back end for each GPU, in CUDA's order, without making a context. If there is none,
 * fails with WPL_CAUSE_NO_DEVICE, the cause and the cure. */
bool wpl_gpus_find(GPtrArray *backends, GError **error);
