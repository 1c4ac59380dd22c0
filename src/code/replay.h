/* The plan that a run carried out, made again from its request and joined to its spans. */
#pragma once

#include "plan/sample.h"

#define WPL_NO_STEP SIZE_MAX

typedef struct {
  WplRun *run;
  const WplSample *sample;
  WplPlan *plan;
  size_t *step_of_span;
  size_t *span_of_step; /* the work itself, or else the host's call; may be WPL_NO_SPAN */
} WplReplay;

/* Fails, with a sentence, for a run that is not of one of this Warpline's samples, or whose spans
 * are not that plan's. If it has any, every copy and kernel has one. */
WplReplay *wpl_replay_new(WplRun *run, GError **error);
void wpl_replay_free(WplReplay *replay);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(WplReplay, wpl_replay_free)

/* NULL if the step has none. */
static inline const WplSpan *wpl_replay_span(const WplReplay *replay, size_t step) {
  const size_t span = replay->span_of_step[step];
  return span == WPL_NO_SPAN ? NULL : &replay->run->spans.items[span];
}
