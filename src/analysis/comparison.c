#include "analysis/comparison.h"

#include "analysis/steps.h"

#include <math.h>
#include <stdlib.h>

const char *const wpl_outcome_names[] = {"no-time", "noise", "faster", "slower", NULL};

/* Separate runs differ by more than the repetitions of either, through where their memory lands
 * and how warm the machine is. */
#define LEAST_NOISE_DIVISOR 50
#define LEAST_NOISE_NS 1000

/* On the CPU, pinned memory is pageable memory, so any difference between the two is chance. */
static bool is_same_work(const WplRun *a, const WplRun *b) {
  const WplRequest *x = &a->request;
  const WplRequest *y = &b->request;
  return wpl_run_is_cpu(a) && wpl_run_is_cpu(b) && g_strcmp0(a->device.name, b->device.name) == 0 &&
         x->mode != y->mode && MIN(x->mode, y->mode) >= 0 && x->mode != WPL_MODE_MAPPED &&
         y->mode != WPL_MODE_MAPPED && x->strategy != WPL_STRATEGY_FASTEST &&
         wpl_plan_options_match(x, y) && g_strcmp0(x->sample, y->sample) == 0 &&
         x->size == y->size && x->block == y->block && x->variant == y->variant;
}

static int64_t quartile_range_ns(const WplRun *run) {
  return 2 * CLAMP(wpl_spread_noise_ns(&run->spread), 0, WPL_MAX_TIME_NS);
}

bool wpl_run_lacks_work(const WplRun *run) {
  static const char *const kinds[] = {"incomplete", "dropped", "unrecorded", "device-launches",
                                      "no-kernels"};
  for (size_t i = 0; run && i < G_N_ELEMENTS(kinds); i++)
    if (wpl_run_find_warning(run, kinds[i]))
      return true;
  return false;
}

/* About three standard errors of the difference between two medians. */
static int64_t noise_of_medians_ns(const WplSpread *a, const WplSpread *b) {
  return llround(3 * hypot((double)(a->q3_ns - a->q1_ns) / sqrt((double)a->count),
                           (double)(b->q3_ns - b->q1_ns) / sqrt((double)b->count)));
}

WplComparison wpl_compare(const WplRun *baseline, const WplRun *run) {
  g_autoptr(WplSteps) a = wpl_steps_of(baseline, NULL);
  g_autoptr(WplSteps) b = wpl_steps_of(run, NULL);
  const bool is_by_step = a->range && b->range;
  const int64_t baseline_ns = is_by_step ? wpl_steps_pace(a)->median_ns : wpl_run_time_ns(baseline);
  const int64_t run_ns = is_by_step ? wpl_steps_pace(b)->median_ns : wpl_run_time_ns(run);
  WplComparison comparison = {WPL_OUTCOME_NO_TIME,
                              NAN,
                              WPL_UNKNOWN,
                              .lacks_work = wpl_run_lacks_work(baseline) || wpl_run_lacks_work(run),
                              .times_ns = {baseline_ns, run_ns},
                              .n_steps = {is_by_step * a->n_steady, is_by_step * b->n_steady}};
  if (baseline_ns <= 0 || run_ns <= 0 || comparison.lacks_work)
    return comparison;

  const int64_t least_ns = MAX(baseline_ns / LEAST_NOISE_DIVISOR, LEAST_NOISE_NS);
  const int64_t spread_ns = is_by_step ? noise_of_medians_ns(wpl_steps_pace(a), wpl_steps_pace(b))
                                       : quartile_range_ns(baseline) + quartile_range_ns(run);
  const int64_t noise_ns = MAX(spread_ns, least_ns);
  const bool is_noise = llabs(run_ns - baseline_ns) <= noise_ns || is_same_work(baseline, run);
  const bool has_spread = is_by_step ? MAX(a->n_steady, b->n_steady) > 1
                                     : wpl_spread_noise_ns(&baseline->spread) >= 0 ||
                                           wpl_spread_noise_ns(&run->spread) >= 0;
  comparison.outcome = is_noise               ? WPL_OUTCOME_NOISE
                       : run_ns < baseline_ns ? WPL_OUTCOME_FASTER
                                              : WPL_OUTCOME_SLOWER;
  comparison.ratio = (double)run_ns / (double)baseline_ns;
  comparison.noise_ns = has_spread ? noise_ns : WPL_UNKNOWN;
  comparison.has_wrong_result =
      baseline->status == WPL_STATUS_FAIL || run->status == WPL_STATUS_FAIL;
  return comparison;
}
