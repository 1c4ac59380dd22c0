#include "tests/run-checks.h"

#include "model/rate.h"
#include "model/units.h"

#include <math.h>

WplRequest *request_for(const char *sample, WplMode mode, int64_t size, WplVariant variant) {
  WplRequest *request = g_new(WplRequest, 1);
  wpl_request_init(request);
  request->sample = g_strdup(sample);
  request->mode = mode;
  request->size = size;
  request->variant = variant;
  request->repeat = 1;
  return request;
}

void for_every_request(const int64_t *sizes, size_t n_sizes,
                       void (*check)(const WplRequest *request, void *data), void *data) {
  for (const WplSample *const *sample = wpl_samples; *sample; sample++) {
    for (size_t i = 0; i < n_sizes * WPL_N_MODES; i++) {
      const int64_t size = sizes[i / WPL_N_MODES];
      for (int tuned = 0; tuned <= (*sample)->has_tuned_kernel; tuned++) {
        g_autoptr(WplRequest) request =
            request_for((*sample)->name, (WplMode)(i % WPL_N_MODES), size,
                        tuned ? WPL_VARIANT_TUNED : WPL_VARIANT_UNKNOWN);
        if (!(*sample)->one_block || size <= 1024)
          check(request, data);
      }
    }
  }
}

static void assert_steps(const WplRun *run) {
  const WplSum *kinds = run->totals.kinds;
  const bool is_trip = g_str_equal(run->request.sample, "round-trip");
  const bool copies = is_trip || run->request.mode != WPL_MODE_MAPPED;
  const int64_t n_inputs = g_str_has_prefix(run->request.sample, "add") ? 2 : 1;
  const int64_t vector_bytes =
      run->request.size * (g_str_equal(run->request.sample, "hello") ? 1 : 4);

  g_assert_cmpint(kinds[WPL_SPAN_KERNEL].count, ==, !is_trip);
  g_assert_cmpint(kinds[WPL_SPAN_D2D].count, ==, is_trip);
  g_assert_cmpint(kinds[WPL_SPAN_H2D].count, ==, copies * n_inputs);
  g_assert_cmpint(kinds[WPL_SPAN_H2D].bytes, ==, copies * n_inputs * vector_bytes);
  g_assert_cmpint(kinds[WPL_SPAN_D2H].bytes, ==, copies * vector_bytes);
}

static void assert_causal(const WplRun *run) {
  const int64_t slack_ns = MAX(run->anchor_error_ns, 0) + run->totals.end_ns / 10000 + US;
  int64_t stream_free_ns = 0;
  int64_t host_end_ns = 0;
  g_assert_cmpint(run->spans.items[0].start_ns, ==, 0);

  for (size_t i = 0; i < run->spans.count; i++) {
    const WplSpan *span = &run->spans.items[i];
    g_assert_false(isinf(wpl_rate_of_span(run, span).bytes_per_s));
    if (span->kind == WPL_SPAN_HOST) {
      g_assert_cmpint(span->start_ns, >=, host_end_ns);
      host_end_ns = wpl_span_end_ns(span);
      continue;
    }
    const size_t call = wpl_spans_partner(&run->spans, i);
    g_assert_cmpuint(call, !=, WPL_NO_SPAN);
    g_assert_cmpint(run->spans.items[call].start_ns, <=, wpl_span_end_ns(span) + slack_ns);
    g_assert_cmpint(span->start_ns, >=, stream_free_ns);
    g_assert_cmpint(span->start_ns + slack_ns, >=, run->hold_ns);
    stream_free_ns = wpl_span_end_ns(span);
  }
  g_assert_cmpint(stream_free_ns, <=, host_end_ns + slack_ns);
}

void assert_sound_run(const WplRun *run, const WplRequest *request) {
  if (run->status != WPL_STATUS_PASS)
    g_error("%s %s of %s: %s", request->sample, wpl_mode_names[request->mode],
            wpl_format_count(request->size).text, run->message);
  g_assert_cmpint(run->check.checked, ==, request->size);
  g_assert_cmpint(run->check.mismatches, ==, 0);
  g_assert_cmpint(run->check.guard_bytes_damaged, ==, 0);
  g_assert_cmpuint(strlen(run->output), <=, WPL_MAX_OUTPUT_BYTES);
  g_assert_cmpint(run->total_ns, >, 0);
  g_assert_cmpint(run->overhead.checking_ns, >, 0);
  assert_steps(run);
  assert_causal(run);
}
