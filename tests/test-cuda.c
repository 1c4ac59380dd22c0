/* The CUDA back end, over the scripted runtime. */
#include "engine/runner.h"
#include "gpu/gpus.h"
#include "gpu/pcie-link.h"
#include "tests/run-checks.h"
#include "tests/scripted-cudart.h"

/* From finding the GPU to freeing it. `n_calls` may be NULL; it gets the calls made before that
 * last part. */
static WplRun *run_scripted(const WplRequest *request, int *n_calls) {
  g_autoptr(GError) error = NULL;
  g_autoptr(GPtrArray) gpus = g_ptr_array_new_with_free_func(wpl_backend_free);
  WplRun *run = NULL;
  if (wpl_gpus_find(gpus, &error)) {
    run = wpl_run_sample(g_ptr_array_index(gpus, 0), wpl_sample_find(request->sample, NULL),
                         request, NULL);
  } else {
    run = wpl_run_new(request);
    wpl_run_set_error(run, error);
  }
  if (n_calls)
    *n_calls = ledger.n_calls;
  return run;
}

static WplRun *run_add(WplMode mode, int64_t size) {
  g_autoptr(WplRequest) request = request_for("add-int", mode, size, WPL_VARIANT_UNKNOWN);
  request->repeat = 3;
  return run_scripted(request, NULL);
}

static void check_healthy(const WplRequest *request, void *data) {
  script_reset();
  g_autoptr(WplRun) run = run_scripted(request, NULL);
  assert_sound_run(run, request);
  g_assert_cmpint(ledger.n_live, ==, 0);
  g_assert_cmpint(ledger.n_blocked_behind_gate, ==, 0);
  g_assert_cmpint(run->gated, ==,
                  request->mode != WPL_MODE_PAGEABLE &&
                      !g_str_equal(request->sample, "round-trip"));
  g_assert_cmpint(run->gated, ==, run->hold_ns > 0);
  g_assert_cmpint(ledger.n_mapped_pointers > 1, ==, request->mode == WPL_MODE_MAPPED);
  g_assert_cmpint(run->overhead.context_ns, >=, 0);
}

static void test_every_request(void) {
  static const int64_t sizes[] = {1, 257, 1003};
  for_every_request(sizes, G_N_ELEMENTS(sizes), check_healthy, NULL);
}

static void fail_each_call(const WplRequest *request, void *for_good) {
  int n_calls = 0;
  script_reset();
  wpl_run_unref(run_scripted(request, &n_calls));
  g_assert_cmpint(n_calls, >, 30);

  for (int call = 1; call <= n_calls; call++) {
    script_reset();
    script.fail_call = call;
    script.fail_for_good = for_good != NULL;
    g_autoptr(WplRun) run = run_scripted(request, NULL);
    const bool while_finding = call <= 4;
    g_assert_cmpint(run->cause, ==, while_finding ? WPL_CAUSE_NO_DEVICE : WPL_CAUSE_BROKE);
    g_assert_cmpint(run->status, !=, WPL_STATUS_PASS);
    if (!while_finding)
      assert_contains(run->message, ledger.failed_call);
    g_assert_cmpint(ledger.n_live, ==, 0);
    g_assert_cmpint(ledger.n_blocked_behind_gate, ==, 0);
  }
}

static void test_each_call_fails(gconstpointer for_good) {
  for_every_request((const int64_t[]){5}, 1, fail_each_call, (void *)for_good);
}

static void test_no_gpu_states(void) {
  static const struct {
    int error;
    int driver;
    const char *visible;
    const char *words[2];
  } states[] = {
      {35, 0, NULL, {"no NVIDIA driver", "install driver"}},
      {35, 11040, NULL, {"too old: it supports CUDA 11.4", "this build uses CUDA 1"}},
      {34, 0, NULL, {"stub", "LD_LIBRARY_PATH"}},
      {100, 13000, NULL, {"finds no GPU", "nvidia-smi"}},
      {100, 13000, "7", {"CUDA_VISIBLE_DEVICES is “7”", "Unset"}},
      {803, 13000, NULL, {"half updated", "Reboot"}},
      {804, 13000, NULL, {"half updated", "cuda-compat"}},
      {999, 13000, NULL, {"suspended", "nvidia-uvm"}},
      {3, 13000, NULL, {"could not start", "error 3"}},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(states); i++) {
    script_reset();
    script.count_error = states[i].error;
    script.driver = states[i].driver;
    g_unsetenv("CUDA_VISIBLE_DEVICES");
    if (states[i].visible)
      g_setenv("CUDA_VISIBLE_DEVICES", states[i].visible, TRUE);
    g_autoptr(WplRun) run = run_add(WPL_MODE_PINNED, 5);
    g_assert_cmpint(run->cause, ==, WPL_CAUSE_NO_DEVICE);
    assert_contains(run->message, states[i].words[0]);
    assert_contains(run->message, states[i].words[1]);
  }
}

static void test_no_code_for_gpu(void) {
  for (int too_new = 0; too_new < 2; too_new++) {
    script_reset();
    script.load_error = too_new ? 222 : 209;
    g_autoptr(WplRun) run = run_add(WPL_MODE_PAGEABLE, 5);
    g_assert_cmpint(run->cause, ==, WPL_CAUSE_NO_DEVICE);
    assert_contains(run->message, "capability 6.1");
    assert_contains(run->message, "machine code for sm_75");
    assert_contains(run->message, too_new ? "Update the driver" : "CUDA 12");
  }
}

static void test_cannot_map(void) {
  script_reset();
  script.can_map = 0;
  g_autoptr(WplRun) mapped = run_add(WPL_MODE_MAPPED, 5);
  g_autoptr(WplRun) pinned = run_add(WPL_MODE_PINNED, 5);
  g_assert_cmpint(mapped->status, ==, WPL_STATUS_SKIP);
  g_assert_cmpint(pinned->status, ==, WPL_STATUS_PASS);
  g_assert_false(pinned->gated);
}

static void test_gate_time_outs(void) {
  script_reset();
  script.gate_time_outs = 1;
  g_autoptr(WplRun) once = run_add(WPL_MODE_PINNED, 5);
  g_assert_true(once->gated);
  g_assert_cmpint(ledger.n_gates, ==, 3 + 1);

  script_reset();
  script.gate_time_outs = 100;
  g_autoptr(WplRun) always = run_add(WPL_MODE_PINNED, 5);
  g_assert_cmpint(always->status, ==, WPL_STATUS_PASS);
  g_assert_false(always->gated);
  g_assert_cmpint(ledger.n_gates, ==, 2);
}

static void test_device_memory_is_short(void) {
  script_reset();
  script.free_mib = 40;
  g_autoptr(WplRun) pinned = run_add(WPL_MODE_PINNED, 1 << 20);
  g_autoptr(WplRun) mapped = run_add(WPL_MODE_MAPPED, 1 << 20);
  assert_contains(pinned->message, "12.2 MiB of device memory, and 8 MiB is free");
  g_assert_cmpint(mapped->status, ==, WPL_STATUS_PASS);
}

static void test_peaks(void) {
  script_reset();
  g_autoptr(WplRun) run = run_add(WPL_MODE_PINNED, 5);
  g_assert_cmpint(run->device.memory_peak_bytes_per_s, ==, INT64_C(320000000000));
  g_assert_cmpstr(run->device.uuid, ==, "GPU-a0a0a0a0-a0a0-a0a0-a0a0-a0a0a0a0a0a0");
  g_assert_cmpint(wpl_pcie_peak_bytes_per_s(2, 16), ==, INT64_C(8000000000));
  g_assert_cmpint(wpl_pcie_peak_bytes_per_s(5, 16) / 10000000, ==, 6301);
  g_assert_cmpint(wpl_pcie_peak_bytes_per_s(9, 16), ==, WPL_UNKNOWN);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/cuda/every-sample-and-mode", test_every_request);
  g_test_add_data_func("/cuda/each-call-fails-once", NULL, test_each_call_fails);
  g_test_add_data_func("/cuda/each-call-fails-for-good", "", test_each_call_fails);
  g_test_add_func("/cuda/no-gpu-states", test_no_gpu_states);
  g_test_add_func("/cuda/no-code-for-gpu", test_no_code_for_gpu);
  g_test_add_func("/cuda/cannot-map", test_cannot_map);
  g_test_add_func("/cuda/gate-time-outs", test_gate_time_outs);
  g_test_add_func("/cuda/device-memory-is-short", test_device_memory_is_short);
  g_test_add_func("/cuda/peaks", test_peaks);
  return g_test_run();
}
