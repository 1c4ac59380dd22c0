#include "explain/trace-text.h"

#include "analysis/gpu-time.h"
#include "explain/facts.h"
#include "explain/phrases.h"
#include "explain/span-text.h"

#include <inttypes.h>

#define MAX_LANE_CHARACTERS 22

WplText wpl_gpu_title(int64_t rank, int64_t device) {
  if (rank >= 0)
    return wpl_text_printf(_("Rank %" PRId64), rank);
  return device >= 0 ? wpl_text_printf(_("GPU %" PRId64), device) : wpl_text_printf("%s", _("GPU"));
}

/* NULL if the file gave it none. The caller frees it. */
static char *given_name(const WplRun *run, const WplLane *lane, bool of_group) {
  const bool is_gpu = wpl_lane_is_of_gpu(lane);
  const WplLaneName key = {lane->rank, is_gpu, is_gpu ? lane->device : lane->pid,
                           of_group ? WPL_UNKNOWN
                           : is_gpu ? lane->stream
                                    : lane->tid};
  const char *name = wpl_run_is_trace(run) ? wpl_trace_run_find_name(&run->of.trace, key) : NULL;
  return name ? wpl_printable(name) : NULL;
}

WplText wpl_group_title(const WplRun *run, const WplLane *lane) {
  g_autofree char *name = given_name(run, lane, true);
  const WplText own = wpl_lane_is_of_gpu(lane) ? wpl_gpu_title(WPL_UNKNOWN, lane->device)
                      : lane->pid < 0          ? wpl_text_printf("%s", _("Host"))
                      : name ? wpl_text_printf("%s (%" PRId64 ")", name, lane->pid)
                             : wpl_text_printf(_("Process %" PRId64), lane->pid);
  return lane->rank < 0
             ? own
             : wpl_text_printf("%s · %s", wpl_gpu_title(lane->rank, WPL_UNKNOWN).text, own.text);
}

WplText wpl_grouped_lane_title(const WplRun *run, const WplLane *lane) {
  g_autofree char *name =
      lane->counter ? wpl_printable(lane->counter->name) : given_name(run, lane, false);
  if (!name)
    return lane->is_stream && lane->stream >= 0
               ? wpl_text_printf(_("Stream %s"), wpl_format_count(lane->stream).text)
               : wpl_lane_title(run, lane);
  const bool is_long = g_utf8_strlen(name, -1) > MAX_LANE_CHARACTERS;
  if (is_long)
    *g_utf8_offset_to_pointer(name, MAX_LANE_CHARACTERS - 1) = '\0';
  return wpl_text_printf("%s%s", name, is_long ? "…" : "");
}

WplText wpl_counter_value_text(const WplCounter *counter, double value) {
  WplText text = wpl_format_bytes(value);
  if (!counter->is_bytes)
    g_ascii_formatd(text.text, sizeof text.text, "%.6g", value);
  return text;
}

char *wpl_step_title(const WplSteps *steps, size_t index) {
  const WplJobStep *step = wpl_steps_at(steps, index);
  g_autofree char *name = wpl_shortened(step->name);
  const bool is_numbered = !g_str_equal(step->name, steps->range);
  return g_strdup_printf("%s%s%s", name, is_numbered ? "" : wpl_text_printf(" %zu", index + 1).text,
                         step->is_warm_up   ? _(", warm-up")
                         : step->is_outlier ? _(", outlier")
                                            : "");
}

char *wpl_steps_sentence(const WplSteps *steps) {
  g_autofree char *name = wpl_shortened(steps->range);
  const int64_t n_warm_up = steps->steps->len - steps->n_steady;
  if (!steps->range)
    return g_strdup("");
  GString *text = g_string_new(NULL);
  g_string_printf(text, _("%s, by %s."),
                  wpl_format_plural(steps->steps->len, "%s step", "%s steps").text, name);
  if (steps->n_steady > 1)
    g_string_append_printf(text, _(" The median takes %s, and half take from %s to %s."),
                           wpl_format_time(steps->spread.median_ns).text,
                           wpl_format_time(steps->spread.q1_ns).text,
                           wpl_format_time(steps->spread.q3_ns).text);
  if (n_warm_up > 0)
    g_string_append_printf(text, _(" That and the findings leave out %s of warm-up."),
                           wpl_format_plural(n_warm_up, "%s step", "%s steps").text);
  if (wpl_steps_pace(steps) != &steps->spread)
    g_string_append_printf(text, _(" The host runs ahead: the GPU needs %s for a step."),
                           wpl_format_time(steps->gpu_spread.median_ns).text);
  return g_string_free(text, FALSE);
}

GArray *wpl_trace_figures(const WplRun *run, const WplSteps *steps) {
  g_autoptr(GArray) times = wpl_gpu_times_of(run, (WplStretch){steps->steady.from_ns, INT64_MAX});
  GArray *facts = wpl_facts_new();
  double busy_ns = 0;
  double working_ns = 0;
  double exposed_ns = 0;
  for (size_t i = 0; i < times->len; i++) {
    const WplGpuTime *time = &g_array_index(times, WplGpuTime, i);
    busy_ns += (double)time->busy_ns;
    working_ns += (double)(time->busy_ns + time->idle_ns);
    exposed_ns += (double)time->exposed_communication_ns;
  }
  if (steps->range)
    wpl_facts_add(facts,
                  steps->n_steady > 1
                      ? wpl_text_printf(_("a step, ± %s"),
                                        wpl_format_time(wpl_spread_noise_ns(&steps->spread)).text)
                            .text
                      : _("a step"),
                  "%s", wpl_format_time(steps->spread.median_ns).text);
  if (working_ns > 0)
    wpl_facts_add(facts, times->len > 1 ? _("GPUs busy") : _("GPU busy"), "%s",
                  wpl_format_share(busy_ns / working_ns).text);
  if (exposed_ns > 0)
    wpl_facts_add(facts, _("only communicating"), "%s",
                  wpl_format_share(exposed_ns / working_ns).text);
  if (run->spans.count > 0)
    wpl_facts_add(facts, _("end to end"), "%s", wpl_format_time(wpl_run_time_ns(run)).text);
  return facts;
}
