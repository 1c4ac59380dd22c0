/* The questions that an engineer asks of a training loop, on loops whose answers are known. */
#include "analysis/gpu-time.h"
#include "analysis/range-totals.h"
#include "analysis/steps.h"
#include "explain/finding.h"
#include "explain/findings.h"
#include "explain/kernel-labels.h"
#include "files/job-files.h"
#include "tests/support/processes.h"
#include "tests/support/synthetic-job.h"

static void write_job(const char *name, SyntheticJob job) {
  g_autofree char *path = scratch_path(name);
  synthetic_job_write(&job, path);
}

static WplRun *open_job(const char *name) {
  g_autofree char *path = scratch_path(name);
  g_autoptr(GError) error = NULL;
  g_autoptr(GPtrArray) runs =
      wpl_runs_open_all((const char *const[]){path, NULL}, WPL_JOIN_ALWAYS, NULL, NULL, &error);
  g_assert_no_error(error);
  g_assert_cmpuint(runs->len, ==, 1);
  return wpl_run_ref(run_at(runs, 0));
}

static WplRun *run_of(SyntheticJob job) {
  write_job("job.json", job);
  return open_job("job.json");
}

static void assert_first_finding(const WplRun *run, const char *rule, int64_t stake_us,
                                 const char *words) {
  g_autoptr(GPtrArray) findings = wpl_findings_of(run);
  g_assert_cmpuint(findings->len, >, 0);
  const WplFinding *first = g_ptr_array_index(findings, 0);
  g_assert_cmpstr(first->rule, ==, rule);
  g_assert_cmpint(first->stake_ns, ==, stake_us * US);
  assert_contains(first->headline, words);
}

static void test_steps(void) {
  g_autoptr(WplRun) run = run_of((SyntheticJob){10, 5000, 1000, .warm_up_us = 20000});
  g_autoptr(WplSteps) steps = wpl_steps_of(run, NULL);
  g_autoptr(WplSteps) chosen = wpl_steps_of(run, "forward");
  g_assert_cmpuint(steps->steps->len, ==, 10);
  g_assert_cmpint(steps->spread.max_ns, ==, 5635 * US);
  for (size_t i = 0; i < 10; i++) {
    g_assert_cmpint(wpl_steps_at(steps, i)->is_warm_up, ==, i == 0);
    g_assert_cmpint(wpl_steps_at(steps, i)->gpu_ns, ==, 1100 * US);
  }
  /* It fills little of the loop, so each step reaches back to the end of the last. */
  g_assert_cmpuint(chosen->steps->len, ==, 9);
  g_assert_cmpint(chosen->spread.median_ns, ==, 5635 * US);
  assert_shell("warpline summary job.json --steps=forward", 0, "9 steps, by forward");
  assert_shell("warpline summary job.json --steps=backward", 2, "forward");
}

static const WplRangeTotal *total_named(const GArray *totals, const char *name) {
  for (size_t i = 0; i < totals->len; i++)
    if (g_str_equal(g_array_index(totals, WplRangeTotal, i).name, name))
      return &g_array_index(totals, WplRangeTotal, i);
  g_error("no range is named %s", name);
}

static void test_operators(void) {
  g_autoptr(WplRun) run = run_of((SyntheticJob){10, 5000, 1000});
  g_autoptr(GArray) totals = wpl_range_totals_of(run, WPL_WHOLE_TRACE);
  g_autoptr(GArray) tree = wpl_range_tree_of(run, WPL_WHOLE_TRACE);
  g_autoptr(GArray) two = wpl_range_totals_of(run, (WplStretch){0, 2 * 5635 * US, true});
  const WplRangeTotal *forward = total_named(totals, "forward");
  g_assert_cmpint(forward->count, ==, 10);
  g_assert_cmpint(forward->kernel_ns, ==, 11 * MS);
  g_assert_cmpint(forward->self_kernel_ns, ==, 0);
  g_assert_cmpint(forward->host_ns, ==, 900 * US);
  g_assert_cmpint(forward->self_host_ns, ==, 100 * US);
  g_assert_cmpint(total_named(totals, "aten::relu")->self_kernel_ns, ==, 1 * MS);
  g_assert_cmpint(total_named(tree, "ProfilerStep")->count, ==, 10);
  g_assert_cmpuint(total_named(tree, "aten::addmm")->depth, ==, 2);
  g_assert_cmpint(total_named(two, "aten::addmm")->kernel_ns, ==, 2 * MS);
}

static void test_planted_faults(void) {
  g_autoptr(WplRun) loading = run_of((SyntheticJob){10, 5000, 1000, .warm_up_us = 20000});
  g_autoptr(WplRun) reading = run_of((SyntheticJob){10, 20, 1000, .reads_loss = true});
  g_autoptr(WplRun) healthy = run_of((SyntheticJob){10, 20, 1000, .warm_up_us = 20000});
  g_autoptr(GPtrArray) findings = wpl_findings_of(healthy);
  assert_first_finding(loading, "data-loader", 9 * (5000 - 500), "data loader");
  assert_first_finding(reading, "sync", 9 * (5 + 300 + 20), "aten::item");
  g_assert_cmpuint(findings->len, ==, 0);
}

static void test_numbered_calls(void) {
  g_autoptr(WplRun) run =
      run_of((SyntheticJob){10, 20, 1000, .reads_loss = true, .numbers_calls = true});
  g_autoptr(GArray) totals = wpl_range_totals_of(run, WPL_WHOLE_TRACE);
  g_assert_cmpint(total_named(totals, "aten::addmm")->count, ==, 10);
  assert_first_finding(run, "sync", 9 * (5 + 300 + 20), "aten::item.");
}

static void test_exported_trace_keeps_its_operators(void) {
  write_job("job.json", (SyntheticJob){10, 20, 1000, .reads_loss = true});
  assert_shell("warpline export job.json -o again.json", 0, "");
  g_autoptr(WplRun) run = open_job("again.json");
  g_autoptr(GArray) totals = wpl_range_totals_of(run, WPL_WHOLE_TRACE);
  g_assert_cmpint(total_named(totals, "forward")->kernel_ns, ==, 11 * MS);
}

#define EVENT(category, name, ts, dur, correlation)                                                \
  "{\"ph\":\"X\",\"cat\":\"" category "\",\"name\":\"" name "\",\"pid\":1,\"tid\":1,\"ts\":" #ts   \
  ",\"dur\":" #dur ",\"args\":{\"correlation\":" #correlation "}},"
#define LAUNCH(ts, correlation) EVENT("cuda_runtime", "cudaLaunchKernel", ts, 1, correlation)

static void test_wait_is_not_blamed_for_the_past(void) {
  /* clang-format off */
  g_autoptr(GPtrArray) runs = parse_runs("["
      LAUNCH(1, 1) EVENT("kernel", "k", 2, 8, 1)
      EVENT("cuda_runtime", "cudaDeviceSynchronize", 5000, 10, 2)
      LAUNCH(5100, 3) EVENT("kernel", "k", 5101, 8, 3));
  /* clang-format on */
  g_autoptr(GArray) times = wpl_gpu_times_of(run_at(runs, 0), WPL_WHOLE_TRACE);
  const int64_t *idle_ns = g_array_index(times, WplGpuTime, 0).idle_by_cause_ns;
  g_assert_cmpint(idle_ns[WPL_IDLE_WAIT], ==, 20 * US);
  g_assert_cmpint(idle_ns[WPL_IDLE_HOST], ==, 5070 * US);
}

static void test_uneven_start(void) {
  /* clang-format off */
  g_autoptr(GPtrArray) early = parse_runs("["
      EVENT("user_annotation", "ProfilerStep#3", 1, 100, 0)
      EVENT("kernel", "k", 2, 40, 1) LAUNCH(10, 2) EVENT("kernel", "k", 50, 8, 2));
  g_autoptr(GPtrArray) slow = parse_runs("["
      EVENT("user_annotation", "step", 1, 9000, 0) EVENT("user_annotation", "step", 9100, 10, 0)
      EVENT("user_annotation", "step", 9200, 10, 0) EVENT("user_annotation", "step", 9300, 10, 0)
      EVENT("user_annotation", "step", 9400, 10, 0));
  /* clang-format on */
  g_autoptr(WplSteps) after_earlier_work = wpl_steps_of(run_at(early, 0), NULL);
  g_autoptr(WplSteps) after_warm_up = wpl_steps_of(run_at(slow, 0), NULL);
  g_assert_cmpint(wpl_steps_at(after_earlier_work, 0)->gpu_ns, ==, 8 * US);
  g_assert_cmpint(after_warm_up->spread.median_ns, ==, 100 * US);
}

static void test_host_that_runs_ahead(void) {
  write_job("before.json", (SyntheticJob){6, 20, 1000, .runs_ahead = true});
  write_job("after.json", (SyntheticJob){6, 20, 1121, .runs_ahead = true});
  assert_shell("warpline summary before.json", 0, "the GPU needs 1.10 ms");
  assert_shell("warpline compare before.json after.json --fail-if-slower=5", 1, "1.11×");
}

static void test_ranks(void) {
  assert_shell("mkdir job && echo '{\"lr\": 0.1}' > job/config.json", 0, "");
  write_job("job/rank10.json", (SyntheticJob){10, 20, 2000, 200, .rank = 11});
  write_job("job/rank2.json", (SyntheticJob){10, 20, 1000, 1200, .rank = 3});
  g_autoptr(WplRun) run = open_job("job");
  g_autoptr(GArray) times = wpl_gpu_times_of(run, WPL_WHOLE_TRACE);
  g_autoptr(WplSteps) steps = wpl_steps_of(run, NULL);
  g_assert_cmpuint(times->len, ==, 2);
  g_assert_cmpint(g_array_index(times, WplGpuTime, 0).rank, ==, 2);
  g_assert_cmpint(g_array_index(times, WplGpuTime, 0).exposed_communication_ns, ==, 12 * MS);
  g_assert_cmpint(g_array_index(times, WplGpuTime, 1).communication_ns, ==, 2 * MS);
  g_assert_cmpuint(steps->steps->len, ==, 10);
  assert_first_finding(run, "straggler", 10000, "Rank 10 keeps the others waiting");
  assert_contains(wpl_run_find_warning(run, "left-out-files")->message, "config.json");
  assert_shell("warpline summary job/rank*.json", 0, "Rank 10 keeps the others waiting");
  assert_shell("warpline export job -o job.warpline && warpline summary job.warpline", 0,
               "Rank 10 keeps the others waiting");
}

static void test_compare(void) {
  write_job("six.json", (SyntheticJob){6, 20, 1000, .jitter_us = 4});
  write_job("three.json", (SyntheticJob){3, 20, 1000, .jitter_us = 4});
  write_job("slower.json", (SyntheticJob){5, 20, 1125, .jitter_us = 4});
  write_job("one.json", (SyntheticJob){1, 20, 1000});
  assert_shell("warpline compare three.json six.json --fail-if-slower=5", 0, "the same as A");
  assert_shell("warpline compare six.json slower.json --fail-if-slower=5", 1, "1.11×");
  assert_shell("warpline compare six.json slower.json | grep -A1 'own time' | tail -1", 0,
               "aten::addmm");
  assert_shell("! warpline compare one.json one.json | grep 'within the noise'", 0, "");
}

/* Marks the nanoseconds one by one, on random traces made small enough for that. */
static void assert_times_by_counting(const WplRun *run, WplStretch stretch) {
  g_autoptr(GArray) times = wpl_gpu_times_of(run, stretch);
  for (size_t i = 0; i < times->len; i++) {
    const WplGpuTime *time = &g_array_index(times, WplGpuTime, i);
    int64_t busy_ns = 0;
    int64_t exposed_ns = 0;
    int64_t explained_ns = 0;
    for (int64_t ns = stretch.from_ns; ns < stretch.to_ns; ns++) {
      unsigned seen = 0;
      for (const WplSpan *span = run->spans.items; span < run->spans.items + run->spans.count;
           span++)
        if (span->kind != WPL_SPAN_HOST &&
            wpl_spans_detail(&run->spans, span)->device == time->device && span->start_ns <= ns &&
            ns < wpl_span_end_ns(span))
          seen |= span->kind != WPL_SPAN_KERNEL                     ? 1
                  : *wpl_spans_name(&run->spans, span->name) == 'n' ? 2
                                                                    : 4;
      busy_ns += seen != 0;
      exposed_ns += (seen & 6) == 2;
    }
    for (size_t cause = 0; cause < WPL_N_IDLE_CAUSES; cause++) {
      g_assert_cmpint(time->idle_by_cause_ns[cause], >=, 0);
      explained_ns += time->idle_by_cause_ns[cause];
    }
    g_assert_cmpint(time->busy_ns, ==, busy_ns);
    g_assert_cmpint(time->exposed_communication_ns, ==, exposed_ns);
    g_assert_cmpint(explained_ns, ==, time->idle_ns);
    g_assert_cmpint(busy_ns + time->idle_ns, <=, stretch.to_ns - stretch.from_ns);
  }
}

static void test_random_traces(void) {
  static const char *const kinds[][2] = {{"kernel", "work"},
                                         {"kernel", "ncclKernel_AllReduce"},
                                         {"gpu_memcpy", "Memcpy DtoH"},
                                         {"cuda_runtime", "cudaLaunchKernel"},
                                         {"cuda_runtime", "cudaStreamSynchronize"},
                                         {"cpu_op", "aten::mul"},
                                         {"user_annotation", "DataLoader"}};
  for (size_t round = 0; round < 200; round++) {
    g_autoptr(GString) text = g_string_new("[");
    for (size_t i = 0; i < 40; i++) {
      const char *const *kind = kinds[g_test_rand_int_range(0, G_N_ELEMENTS(kinds))];
      g_string_append_printf(text,
                             "{\"ph\":\"X\",\"cat\":\"%s\",\"name\":\"%s\",\"pid\":1,\"tid\":%d,"
                             "\"ts\":0.%03d,\"dur\":0.%03d,"
                             "\"args\":{\"device\":%d,\"correlation\":%d}},",
                             kind[0], kind[1], g_test_rand_int_range(1, 3),
                             g_test_rand_int_range(0, 500), g_test_rand_int_range(0, 60),
                             g_test_rand_int_range(0, 2), g_test_rand_int_range(1, 9));
    }
    g_autoptr(GPtrArray) runs = parse_runs(text->str);
    const WplStretch stretch = {g_test_rand_int_range(0, 200), g_test_rand_int_range(200, 600)};
    g_autoptr(GArray) totals = wpl_range_totals_of(run_at(runs, 0), stretch);
    assert_times_by_counting(run_at(runs, 0), stretch);
    for (size_t i = 0; i < totals->len; i++) {
      const WplRangeTotal *total = &g_array_index(totals, WplRangeTotal, i);
      g_assert_cmpint(total->host_ns, <=, stretch.to_ns - stretch.from_ns);
      g_assert_cmpint(total->self_host_ns, >=, 0);
      g_assert_cmpint(total->self_kernel_ns, <=, total->kernel_ns);
    }
  }
}

static void test_long_names_keep_what_differs(void) {
  g_autoptr(WplRun) run = wpl_run_new(NULL);
  static const char *const functors[] = {"AddFunctor", "MulFunctor"};
  synthetic_make_trace(run, "names");
  for (size_t i = 0; i < 2; i++) {
    g_autofree char *name = g_strdup_printf(
        "void at::native::vectorized_elementwise_kernel<4, at::native::BinaryFunctor<float, float, "
        "float, at::native::binary_internal::%s<float> >, std::array<char*, 3ul> >(int, char**)",
        functors[i]);
    synthetic_add(run, WPL_SPAN_KERNEL, name, 7, (int64_t)i * MS, US, WPL_UNKNOWN);
  }
  wpl_run_finish(run);
  for (size_t i = 0; i < 2; i++) {
    const char *label = wpl_traced_kernel_label(run, run->spans.items[i].name);
    assert_contains(label, functors[i]);
    g_assert_cmpint(g_utf8_strlen(label, -1), <=, 80);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/training/steps", test_steps);
  g_test_add_func("/training/operators", test_operators);
  g_test_add_func("/training/planted-faults", test_planted_faults);
  g_test_add_func("/training/numbered-calls", test_numbered_calls);
  g_test_add_func("/training/wait-is-not-blamed-for-the-past",
                  test_wait_is_not_blamed_for_the_past);
  g_test_add_func("/training/exported-trace-keeps-its-operators",
                  test_exported_trace_keeps_its_operators);
  g_test_add_func("/training/uneven-start", test_uneven_start);
  g_test_add_func("/training/host-that-runs-ahead", test_host_that_runs_ahead);
  g_test_add_func("/training/ranks", test_ranks);
  g_test_add_func("/training/compare", test_compare);
  g_test_add_func("/training/random-traces", test_random_traces);
  g_test_add_func("/training/long-names-keep-what-differs", test_long_names_keep_what_differs);
  return g_test_run();
}
