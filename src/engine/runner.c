#include "engine/runner.h"

#include "engine/host-info.h"
#include "engine/timings.h"
#include "engine/verify.h"
#include "model/units.h"

typedef struct {
  WplBackend *backend;
  WplBuffers buffers;
  WplRun *run;
  const WplProgress *progress;
} Runner;

static bool reset(Runner *self, bool first_time, GError **error) {
  const int64_t start_ns = wpl_now_ns();
  const bool ok = wpl_buffers_reset(&self->buffers, first_time, error);
  self->run->overhead.filling_ns = MAX(0, self->run->overhead.filling_ns) + wpl_now_ns() - start_ns;
  return ok;
}

/* The first wrong result is the one that is kept. */
static bool check(Runner *self, double fraction, GError **error) {
  if (self->run->status == WPL_STATUS_FAIL)
    return true;
  wpl_progress_report(self->progress, "Checking every element", fraction);
  const int64_t start_ns = wpl_now_ns();
  const bool ok = wpl_verify(&self->buffers, self->run, error);
  self->run->overhead.checking_ns =
      MAX(0, self->run->overhead.checking_ns) + wpl_now_ns() - start_ns;
  return ok;
}

/* Totals and steps are timed in turn, so that a drifting clock rate moves both alike. The last
 * pass starts from poison again, so a timed pass is checked as strictly as the warm-up. */
static bool repeat(Runner *self, WplTimings *timings, GError **error) {
  WplBackend *backend = self->backend;
  const int64_t count = self->run->request.repeat;
  for (int64_t i = 0; i < count; i++) {
    const WplText stage = wpl_text_printf(
        WPL_STAGE_TIMING " %s of %s", wpl_format_count(i + 1).text, wpl_format_count(count).text);
    wpl_progress_report(self->progress, stage.text, 0.4 + 0.5 * (double)i / (double)count);
    if (!backend->class->time_total(backend, wpl_timings_total(timings, (size_t)i), error) ||
        (i == count - 1 && !reset(self, false, error)) ||
        !backend->class->time_steps(backend, wpl_timings_repetition(timings, (size_t)i), error))
      return false;
  }
  return true;
}

static bool measure(Runner *self, GError **error) {
  WplRun *run = self->run;
  int64_t once_ns = 0;

  wpl_progress_report(self->progress, "Filling the inputs", 0.1);
  if (!reset(self, true, error))
    return false;
  wpl_progress_report(self->progress, "Warming up", 0.2);
  if (!self->backend->class->time_total(self->backend, &once_ns, error) || !check(self, 0.3, error))
    return false;

  if (run->request.repeat == WPL_UNKNOWN)
    run->request.repeat = wpl_default_repetitions(once_ns);
  g_autoptr(WplTimings) timings = wpl_timings_new(self->buffers.plan, (size_t)run->request.repeat);
  if (!repeat(self, timings, error) || !check(self, 0.9, error))
    return false;
  wpl_timings_record(timings, run);
  return true;
}

static bool load_and_measure(Runner *self, GError **error) {
  WplBackend *backend = self->backend;
  const bool ok = backend->class->load(backend, self->buffers.plan, self->buffers.data,
                                       &self->run->timer_floor_ns, error) &&
                  measure(self, error);
  return backend->class->unload(backend, ok ? error : NULL) && ok;
}

static bool allocate_and_measure(Runner *self, GError **error) {
  wpl_progress_report(self->progress, "Allocating memory", 0.05);
  const int64_t start_ns = wpl_now_ns();
  bool ok = wpl_buffers_allocate(&self->buffers, error);
  self->run->overhead.allocation_ns = wpl_now_ns() - start_ns;
  ok = ok && load_and_measure(self, error);
  wpl_progress_report(self->progress, "Freeing memory", 0.95);
  return wpl_buffers_release(&self->buffers, ok ? error : NULL) && ok;
}

static bool open_with_room(Runner *self, GError **error) {
  WplBackend *backend = self->backend;
  int64_t device_free_bytes = WPL_UNKNOWN;
  wpl_progress_report(self->progress, "Opening the device", 0);
  return backend->class->open(backend, &self->run->overhead.context_ns, error) &&
         backend->class->free_memory(backend, &device_free_bytes, error) &&
         wpl_buffers_fit(self->buffers.plan, wpl_host_free_bytes("/"), device_free_bytes, error);
}

static bool plan_and_run(Runner *self, const WplSample *sample, GError **error) {
  WplRun *run = self->run;
  if (!wpl_sample_complete_request(sample, &run->request, error))
    return false;
  if (run->request.mode == WPL_MODE_MAPPED && !self->backend->can_map_host_memory)
    return wpl_fail(error, WPL_CAUSE_UNSUPPORTED,
                    "This GPU cannot map host memory (canMapHostMemory is 0).");

  g_autoptr(WplPlan) plan = wpl_sample_plan(sample, &run->request, &run->device, error);
  if (!plan)
    return false;
  self->buffers = (WplBuffers){self->backend, sample, &run->request, plan, {NULL}};
  if (!open_with_room(self, error) || !wpl_plan_check_grids(plan, error))
    return false;

  run->timer = g_strdup(self->backend->class->timer);
  if (wpl_run_is_cpu(run) && run->request.mode == WPL_MODE_PINNED)
    run->note = g_strdup(wpl_modes[WPL_MODE_PINNED].on_cpu);
  return allocate_and_measure(self, error);
}

WplRun *wpl_run_sample(WplBackend *backend, const WplSample *sample, const WplRequest *request,
                       const WplProgress *progress) {
  g_autoptr(GError) error = NULL;
  Runner runner = {.backend = backend, .run = wpl_run_new(request), .progress = progress};

  wpl_run_stamp(runner.run);
  wpl_device_copy(&runner.run->device, &backend->device);
  if (!plan_and_run(&runner, sample, &error))
    wpl_run_set_error(runner.run, error);
  wpl_run_finish(runner.run);
  return runner.run;
}
