/* A run taken step by step: where the playhead is, and what each buffer holds by then. Only a
 * step's start and end were measured. Within one, the elements are taken to go in order. */
#pragma once

#include "code/listing.h"

typedef struct {
  WplListing *listing;
  GArray *stops; /* of size_t: the steps that move or change data, by when they end */
  GArray *writers[WPL_MAX_BUFFERS]; /* of size_t: the steps that write to each buffer */
} WplWalk;

/* NULL for a run with no plan, or whose steps were not timed. */
WplWalk *wpl_walk_new(WplRun *run);
void wpl_walk_free(WplWalk *walk);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(WplWalk, wpl_walk_free)

/* A position runs from 0, before anything, to the number of stops. At 1 the first has just ended.
 * Each takes the same stretch, so that a short step is not missed. */
int64_t wpl_walk_time_ns(const WplWalk *walk, double position);

/* The step that a position is in or at the end of; WPL_NO_STEP at 0. */
size_t wpl_walk_step(const WplWalk *walk, double position);

/* The position at which a step has just ended, or 0 if it is no stop. */
size_t wpl_walk_position_of(const WplWalk *walk, size_t step);

/* How much of a step is done at a time, from 0 to 1. */
double wpl_walk_progress(const WplWalk *walk, size_t step, int64_t ns);

/* The elements that a step moves, or that its threads take, and where it puts the first. */
size_t wpl_walk_length(const WplWalk *walk, size_t index);
WplPlace wpl_walk_target(const WplWalk *walk, size_t index);

typedef enum {
  WPL_HOLDS_NOTHING,
  WPL_HOLDS_INPUT,
  WPL_HOLDS_RESULT,
  WPL_HOLDS_ZERO,
} WplHolds;

typedef struct {
  WplHolds holds;
  size_t input; /* which of them */
  size_t index; /* in the whole vector, which a staging buffer does not keep */
} WplContent;

WplContent wpl_walk_content(const WplWalk *walk, size_t buffer, size_t element, int64_t ns);

/* Its value, if the run carries it; else NULL. It is not yet printable. */
const char *wpl_walk_value(const WplWalk *walk, WplContent content);

/* A sentence or two on the position, and perhaps one on how long its step took. The caller frees
 * it. */
char *wpl_walk_describe(const WplWalk *walk, double position, bool with_time);
