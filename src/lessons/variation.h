/* The runs on show, asked for again with one thing changed. */
#pragma once

#include "model/run.h"

typedef enum {
  WPL_VARY_MODE, /* the next one */
  WPL_VARY_SMALLER,
  WPL_VARY_LARGER,
  WPL_VARY_NOTHING,
} WplVariation;

/* A batch for no device, or NULL if the runs cannot be varied that way. Where their modes or sizes
 * differ, only the last run changes. With `recorded`, it goes to the nearest among those runs. */
GPtrArray *wpl_vary_runs(const GPtrArray *runs, WplVariation variation, const GPtrArray *recorded);
