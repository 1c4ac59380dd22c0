/* Times each step of a plan with a pair of events, on the same axis as the host's calls. */
#pragma once

#include "gpu/bound-plan.h"
#include "gpu/gate.h"
#include "plan/backend.h"

typedef struct {
  const WplBoundPlan *bound;
  const WplGate *gate;
  int gate_tries;      /* time-outs left before gating is given up */
  cudaEvent_t *events; /* a pair for each step, then the anchor */
  size_t n_events;     /* made so far */
} WplEventTimer;

/* wpl_event_timer_clear() follows it even when it fails. */
bool wpl_event_timer_init(WplEventTimer *timer, const WplBoundPlan *bound, const WplGate *gate,
                          GError **error);
bool wpl_event_timer_clear(WplEventTimer *timer, GError **error);

/* What a pair of events reads with nothing between them. */
bool wpl_event_timer_floor(WplEventTimer *timer, int64_t *floor_ns, GError **error);

/* Runs the plan once, behind the gate where that is safe. */
bool wpl_event_timer_run(WplEventTimer *timer, WplRepetition *repetition, GError **error);
