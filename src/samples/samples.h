/* The table of samples. */
#pragma once

#include "plan/sample.h"

/* NULL-terminated, in the order that people meet them. */
extern const WplSample *const wpl_samples[];

/* The sample that a first run shows. */
extern const WplSample *const wpl_first_sample;

/* Ignores case. The error lists the names. */
const WplSample *wpl_sample_find(const char *name, GError **error);
