#include "gpu/event-timer.h"

#include <math.h>

#define FLOOR_READINGS 5
#define GATE_TRIES 2

/* The host's times between which something happened on the device. */
typedef struct {
  int64_t earliest_ns;
  int64_t latest_ns;
} Window;

static size_t n_steps(const WplEventTimer *timer) {
  return timer->bound->plan->steps->len;
}

static cudaEvent_t anchor(const WplEventTimer *timer) {
  return timer->events[2 * n_steps(timer)];
}

static bool is_on_device(const WplEventTimer *timer, size_t index) {
  const WplStepKind kind = wpl_plan_step(timer->bound->plan, index)->kind;
  return kind == WPL_STEP_COPY || kind == WPL_STEP_LAUNCH;
}

bool wpl_event_timer_init(WplEventTimer *timer, const WplBoundPlan *bound, const WplGate *gate,
                          GError **error) {
  const size_t n_events = 2 * (size_t)bound->plan->steps->len + 1;
  *timer = (WplEventTimer){.bound = bound,
                           .gate = gate,
                           .gate_tries =
                               gate->flags && wpl_plan_can_be_gated(bound->plan) ? GATE_TRIES : 0,
                           .events = g_new0(cudaEvent_t, n_events)};
  for (; timer->n_events < n_events; timer->n_events++)
    if (!WPL_CUDA(error, cudaEventCreate, &timer->events[timer->n_events]))
      return false;
  return true;
}

bool wpl_event_timer_clear(WplEventTimer *timer, GError **error) {
  bool ok = true;
  for (size_t i = 0; i < timer->n_events; i++)
    ok &= WPL_CUDA(ok ? error : NULL, cudaEventDestroy, timer->events[i]);
  g_free(timer->events);
  *timer = (WplEventTimer){0};
  return ok;
}

static bool record(const WplEventTimer *timer, cudaEvent_t event, GError **error) {
  return WPL_CUDA(error, cudaEventRecord, event, timer->bound->stream);
}

static bool elapsed(cudaEvent_t from, cudaEvent_t to, int64_t *ns, GError **error) {
  float ms = 0;
  if (!WPL_CUDA(error, cudaEventElapsedTime, &ms, from, to))
    return false;
  *ns = MAX(0, llround((double)ms * 1e6));
  return true;
}

bool wpl_event_timer_floor(WplEventTimer *timer, int64_t *floor_ns, GError **error) {
  int64_t readings_ns[FLOOR_READINGS];
  for (size_t i = 0; i < FLOOR_READINGS; i++)
    if (!record(timer, timer->events[0], error) || !record(timer, timer->events[1], error) ||
        !WPL_CUDA(error, cudaEventSynchronize, timer->events[1]) ||
        !elapsed(timer->events[0], timer->events[1], &readings_ns[i], error))
      return false;
  *floor_ns = wpl_spread_of(readings_ns, FLOOR_READINGS).median_ns;
  return true;
}

/* The anchor event fires on an idle stream between two readings of the host's clock. */
static bool drop_anchor(const WplEventTimer *timer, Window *window, GError **error) {
  window->earliest_ns = wpl_now_ns();
  if (!record(timer, anchor(timer), error) || !WPL_CUDA(error, cudaEventSynchronize, anchor(timer)))
    return false;
  window->latest_ns = wpl_now_ns();
  return true;
}

/* Notes the host's times as the clock gives them. */
static bool issue_steps(const WplEventTimer *timer, WplRepetition *repetition, GError **error) {
  for (size_t i = 0; i < n_steps(timer); i++) {
    const bool timed = is_on_device(timer, i);
    WplStepTime *time = &repetition->steps[i];
    *time = (WplStepTime){.call = wpl_step_call_name(wpl_plan_step(timer->bound->plan, i))};

    if (repetition->gated && i == n_steps(timer) - 1) {
      repetition->hold_ns = wpl_now_ns();
      wpl_gate_open(timer->gate);
    }
    if (timed && !record(timer, timer->events[2 * i], error))
      return false;
    time->call_start_ns = wpl_now_ns();
    if (!wpl_bound_plan_issue(timer->bound, i, error))
      return false;
    time->call_ns = wpl_now_ns() - time->call_start_ns;
    if (timed && !record(timer, timer->events[2 * i + 1], error))
      return false;
  }
  return true;
}

static bool issue_behind_gate(const WplEventTimer *timer, WplRepetition *repetition,
                              GError **error) {
  const bool ok = wpl_gate_close(timer->gate, timer->bound->stream, error) &&
                  issue_steps(timer, repetition, error);
  wpl_gate_open(timer->gate);
  return ok;
}

/* Starts count from the anchor. A duration comes from its own pair, since float milliseconds
 * grow coarse far from the anchor. */
static bool read_events(const WplEventTimer *timer, WplRepetition *repetition, GError **error) {
  for (size_t i = 0; i < n_steps(timer); i++) {
    WplStepTime *time = &repetition->steps[i];
    if (is_on_device(timer, i) &&
        (!elapsed(anchor(timer), timer->events[2 * i], &time->start_ns, error) ||
         !elapsed(timer->events[2 * i], timer->events[2 * i + 1], &time->duration_ns, error)))
      return false;
  }
  return true;
}

/* Cause and effect say more about the anchor: no work starts before the gate opens or before
 * the call ahead of its first event has returned, and none outlasts the wait for it. */
static Window narrow(const WplEventTimer *timer, const WplRepetition *repetition, Window window) {
  int64_t ready_ns = repetition->gated ? repetition->hold_ns : window.latest_ns;
  int64_t work_end_ns = WPL_UNKNOWN;
  for (size_t i = 0; i < n_steps(timer); i++) {
    const WplStepTime *time = &repetition->steps[i];
    const int64_t call_end_ns = time->call_start_ns + time->call_ns;
    if (is_on_device(timer, i)) {
      window.earliest_ns = MAX(window.earliest_ns, ready_ns - time->start_ns);
      work_end_ns = time->start_ns + time->duration_ns;
    } else if (wpl_plan_step(timer->bound->plan, i)->kind == WPL_STEP_WAIT && work_end_ns >= 0) {
      window.latest_ns = MIN(window.latest_ns, call_end_ns - work_end_ns);
    }
    ready_ns = MAX(ready_ns, call_end_ns);
  }
  return window;
}

/* Moves both clocks to one axis that starts at 0. */
static void align(const WplEventTimer *timer, WplRepetition *repetition, Window window) {
  const int64_t anchor_ns = window.earliest_ns + (window.latest_ns - window.earliest_ns) / 2;
  int64_t origin_ns = repetition->steps[0].call_start_ns;
  if (is_on_device(timer, 0))
    origin_ns = MIN(origin_ns, anchor_ns + repetition->steps[0].start_ns);

  int64_t stream_free_ns = 0;
  for (size_t i = 0; i < n_steps(timer); i++) {
    WplStepTime *time = &repetition->steps[i];
    time->call_start_ns -= origin_ns;
    if (is_on_device(timer, i)) {
      /* A stream does one thing at a time, whatever rounding suggests. */
      time->start_ns = MAX(stream_free_ns, anchor_ns + time->start_ns - origin_ns);
      stream_free_ns = time->start_ns + time->duration_ns;
    }
  }
  repetition->hold_ns = repetition->gated ? repetition->hold_ns - origin_ns : WPL_UNKNOWN;
  repetition->anchor_error_ns = llabs(window.latest_ns - window.earliest_ns) / 2;
}

bool wpl_event_timer_run(WplEventTimer *timer, WplRepetition *repetition, GError **error) {
  Window window;
  /* A gate that timed out let the work go early, so that repetition is made again. */
  for (;; timer->gate_tries--) {
    repetition->gated = timer->gate_tries > 0;
    if (!drop_anchor(timer, &window, error) ||
        !(repetition->gated ? issue_behind_gate : issue_steps)(timer, repetition, error))
      return false;
    if (!repetition->gated || !wpl_gate_timed_out(timer->gate))
      break;
  }
  if (!read_events(timer, repetition, error))
    return false;
  align(timer, repetition, narrow(timer, repetition, window));
  return true;
}
