#include "engine/timings.h"

#include <math.h>

/* Differences this small say little about a pass. */
#include <string.h>

#define WORK_GRAIN_NS 1000
#define CALL_GRAIN_NS 20000

/* A host's copy rate wanders by several per cent from one tenth of a second to the next. So the
 * plain passes of a run last about this long in all, unless each is short enough that people
 * expect the answer at once. */
#define STEADY_NS (500 * WPL_NS_PER_MS)
#define SHORT_NS (3 * WPL_NS_PER_MS)

struct WplTimings {
  const WplPlan *plan;
  size_t count;
  int64_t *totals_ns;
  WplRepetition *repetitions;
  WplStepTime *steps; /* of all repetitions */
};

/* The spreads of one step: of the host's call and of the work. */
typedef struct {
  WplSpread call;
  WplSpread work;
} StepSpreads;

int64_t wpl_default_repetitions(int64_t once_ns) {
  if (once_ns < SHORT_NS || once_ns > 200 * WPL_NS_PER_MS)
    return once_ns < SHORT_NS ? 21 : wpl_quick_repetitions(once_ns);
  return CLAMP(STEADY_NS / once_ns, 5, 101) | 1;
}

int64_t wpl_quick_repetitions(int64_t once_ns) {
  static const struct {
    int64_t under_ns;
    int64_t count;
  } counts[] = {{WPL_NS_PER_MS, 21},
                {20 * WPL_NS_PER_MS, 11},
                {200 * WPL_NS_PER_MS, 5},
                {2 * WPL_NS_PER_S, 3}};
  for (size_t i = 0; i < G_N_ELEMENTS(counts); i++)
    if (once_ns < counts[i].under_ns)
      return counts[i].count;
  return 1;
}

WplTimings *wpl_timings_new(const WplPlan *plan, size_t n_repetitions) {
  WplTimings *timings = g_new(WplTimings, 1);
  *timings = (WplTimings){plan, n_repetitions, g_new0(int64_t, n_repetitions),
                          g_new0(WplRepetition, n_repetitions),
                          g_new0(WplStepTime, n_repetitions * plan->steps->len)};
  for (size_t i = 0; i < n_repetitions; i++)
    timings->repetitions[i].steps = &timings->steps[i * plan->steps->len];
  return timings;
}

void wpl_timings_free(WplTimings *timings) {
  g_free(timings->totals_ns);
  g_free(timings->repetitions);
  g_free(timings->steps);
  g_free(timings);
}

int64_t *wpl_timings_total(WplTimings *timings, size_t index) {
  return &timings->totals_ns[index];
}

WplRepetition *wpl_timings_repetition(WplTimings *timings, size_t index) {
  return &timings->repetitions[index];
}

static void keep_alike(WplTimings *timings) {
  const bool gated = timings->repetitions[timings->count - 1].gated;
  size_t n_kept = 0;
  for (size_t i = 0; i < timings->count; i++)
    if (timings->repetitions[i].gated == gated)
      timings->repetitions[n_kept++] = timings->repetitions[i];
  timings->count = n_kept;
}

static StepSpreads spreads_of_step(const WplTimings *timings, size_t step) {
  g_autofree int64_t *calls_ns = g_new(int64_t, timings->count);
  g_autofree int64_t *works_ns = g_new(int64_t, timings->count);
  for (size_t i = 0; i < timings->count; i++) {
    calls_ns[i] = timings->repetitions[i].steps[step].call_ns;
    works_ns[i] = timings->repetitions[i].steps[step].duration_ns;
  }
  return (StepSpreads){wpl_spread_of(calls_ns, timings->count),
                       wpl_spread_of(works_ns, timings->count)};
}

/* Each time counts by its own scale, so that a short step is not lost among long ones. */
static double oddness(int64_t ns, int64_t median_ns, int64_t grain_ns) {
  const double distance = (double)(ns - median_ns) / ((double)grain_ns + (double)median_ns / 20);
  return distance * distance;
}

static const WplRepetition *most_typical(const WplTimings *timings, const StepSpreads *spreads) {
  g_autofree int64_t *extents_ns = g_new(int64_t, timings->count);
  for (size_t i = 0; i < timings->count; i++)
    extents_ns[i] = wpl_repetition_extent_ns(&timings->repetitions[i], timings->plan);
  const int64_t median_extent_ns = wpl_spread_of(extents_ns, timings->count).median_ns;

  const WplRepetition *best = timings->repetitions;
  double least = INFINITY;
  for (size_t i = 0; i < timings->count; i++) {
    const WplRepetition *repetition = &timings->repetitions[i];
    double sum = oddness(wpl_repetition_extent_ns(repetition, timings->plan), median_extent_ns,
                         CALL_GRAIN_NS);
    for (size_t step = 0; step < timings->plan->steps->len; step++)
      sum +=
          oddness(repetition->steps[step].call_ns, spreads[step].call.median_ns, CALL_GRAIN_NS) +
          oddness(repetition->steps[step].duration_ns, spreads[step].work.median_ns, WORK_GRAIN_NS);
    if (sum < least) {
      best = repetition;
      least = sum;
    }
  }
  return best;
}

static uint32_t work_detail(WplSpans *spans, const WplStep *step, const WplStepTime *time,
                            bool has_both_clocks) {
  WplSpanDetail detail = WPL_SPAN_DETAIL_NONE;
  if (has_both_clocks) {
    detail.hardware_start_ns = time->hardware_start_ns;
    detail.hardware_duration_ns = time->hardware_duration_ns;
  }
  if (step->kind != WPL_STEP_LAUNCH)
    return has_both_clocks ? wpl_spans_intern_detail(spans, &detail) : 0;
  detail.written_bytes = (int64_t)step->written_bytes;
  const WplLaunch *launch = &step->launch;
  memcpy(detail.grid, (uint32_t[]){(uint32_t)launch->n_blocks, MAX(launch->grid_y, 1), 1},
         sizeof detail.grid);
  memcpy(detail.block, (uint32_t[]){launch->block_threads, MAX(launch->block_y, 1), 1},
         sizeof detail.block);
  return wpl_spans_intern_detail(spans, &detail);
}

static uint32_t call_detail(WplSpans *spans, const WplPlan *plan, const WplStep *step) {
  WplSpanDetail detail = WPL_SPAN_DETAIL_NONE;
  detail.tid = step->issue.thread;
  return plan->n_threads > 1 ? wpl_spans_intern_detail(spans, &detail) : 0;
}

/* "a", "a 3" for its third chunk, or "a ×100". */
static WplText name_of(const WplStep *step) {
  if (step->n_times > 1)
    return wpl_text_printf("%s ×%u", step->name, step->n_times);
  if (step->kind == WPL_STEP_COPY && step->issue.chunk > 0)
    return wpl_text_printf("%s %u", step->name, step->issue.chunk);
  return wpl_text_printf("%s", step->name);
}

static void add_span(WplSpans *spans, WplSpan span) {
  if (!wpl_spans_append(spans, &span))
    g_error("There is no memory for the spans of a run");
}

static void add_spans_of_step(const WplPlan *plan, size_t index, const WplRepetition *repetition,
                              const StepSpreads *spreads, WplRun *run) {
  WplSpans *spans = &run->spans;
  const WplStep *step = wpl_plan_step(plan, index);
  const WplStepTime *time = &repetition->steps[index];
  const WplSpanKind kind = wpl_plan_span_kind(plan, step);
  const uint32_t correlation = kind == WPL_SPAN_HOST ? 0 : (uint32_t)index + 1;
  const bool host_moves_bytes = kind == WPL_SPAN_HOST && step->kind != WPL_STEP_WAIT;

  if (time->call)
    add_span(spans, (WplSpan){.kind = WPL_SPAN_HOST,
                              .name = wpl_spans_intern_name(spans, time->call),
                              .start_ns = time->call_start_ns,
                              .duration_ns = time->call_ns,
                              .bytes = host_moves_bytes ? (int64_t)step->size_bytes : WPL_UNKNOWN,
                              .stream = WPL_UNKNOWN,
                              .correlation = correlation,
                              .detail = wpl_run_is_cpu(run) ? 0 : call_detail(spans, plan, step),
                              .spread = wpl_spans_add_spread(spans, &spreads->call),
                              .waiting = step->kind == WPL_STEP_WAIT});
  if (kind != WPL_SPAN_HOST)
    add_span(spans, (WplSpan){.kind = kind,
                              .name = wpl_spans_intern_name(spans, name_of(step).text),
                              .start_ns = time->start_ns,
                              .duration_ns = time->duration_ns,
                              .bytes = (int64_t)(step->size_bytes * step->n_times),
                              .stream = (int32_t)step->issue.stream,
                              .correlation = correlation,
                              .detail = work_detail(spans, step, time, repetition->has_both_clocks),
                              .spread = wpl_spans_add_spread(spans, &spreads->work)});
}

void wpl_timings_record(WplTimings *timings, WplRun *run) {
  const size_t n_steps = timings->plan->steps->len;
  run->spread = wpl_spread_of(timings->totals_ns, timings->count);
  run->total_ns = run->spread.median_ns;

  keep_alike(timings);
  g_autofree StepSpreads *spreads = g_new(StepSpreads, n_steps);
  for (size_t i = 0; i < n_steps; i++)
    spreads[i] = spreads_of_step(timings, i);

  const WplRepetition *drawn = most_typical(timings, spreads);
  run->gated = drawn->gated;
  run->hold_ns = drawn->hold_ns;
  run->anchor_error_ns = drawn->anchor_error_ns;
  for (size_t i = 0; i < n_steps; i++)
    add_spans_of_step(timings->plan, i, drawn, &spreads[i], run);
}
