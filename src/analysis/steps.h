/* The steps of a traced job: PyTorch's ProfilerStep ranges, or another range that repeats. */
#pragma once

#include "analysis/stretch.h"
#include "model/run.h"

#define WPL_PROFILER_STEP "ProfilerStep"

/* Where several ranks have a step, it is the one that took longest. */
typedef struct {
  const char *name; /* the run's, and not yet printable */
  size_t span;
  int64_t start_ns;
  int64_t duration_ns;
  int64_t gpu_ns; /* during which the work that it launched ran, on the busiest rank */
  bool is_warm_up;
  bool is_outlier;
} WplJobStep;

typedef struct {
  char *range;      /* its name with no number; NULL if there are no steps */
  GArray *steps;    /* of WplJobStep, in order */
  WplSpread spread; /* these four are of those that are no warm-up */
  size_t typical;
  WplStretch steady; /* the whole trace if there are no steps */
  int64_t n_steady;
  WplSpread gpu_spread; /* of their `gpu_ns` */
} WplSteps;

/* `range` is a name with or without its number. With NULL it is the run's own choice, or else
 * ProfilerStep, or else one whose name says that it is a step. */
WplSteps *wpl_steps_of(const WplRun *run, const char *range);
void wpl_steps_free(WplSteps *steps);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(WplSteps, wpl_steps_free)

static inline const WplJobStep *wpl_steps_at(const WplSteps *steps, size_t index) {
  return &g_array_index(steps->steps, WplJobStep, index);
}

/* The names of the ranges that repeat and could be steps, those that take longest first. */
GStrv wpl_step_choices(const WplRun *run);

/* Whether a range of that name is one of the steps. */
bool wpl_steps_are_named(const WplSteps *steps, const char *name);

/* A host that never waits runs ahead, and its steps are then shorter than their work. A long job
 * goes at the pace of the slower of the two. */
static inline const WplSpread *wpl_steps_pace(const WplSteps *steps) {
  return steps->gpu_spread.median_ns > steps->spread.median_ns ? &steps->gpu_spread
                                                               : &steps->spread;
}
