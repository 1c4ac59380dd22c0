/* The table of samples. */
#pragma once

#include "plan/sample.h"

/* NULL-terminated, in the order that people meet them. */
extern const WplSample *const wpl_samples[];

/* The sample that a first run shows. */
extern const WplSample *const wpl_first_sample;

/* Whether it is one of wpl_samples, which are all that the window offers. */
bool wpl_sample_is_listed(const char *name);

/* Ignores case. The error lists the names. */
const WplSample *wpl_sample_find(const char *name, GError **error);
