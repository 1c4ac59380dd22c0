/* The real worker on a real GPU. Every test skips where there is none. */
#include "client/client.h"
#include "tests/processes.h"
#include "tests/run-checks.h"

#define HUGE_SIZE (INT64_C(2147483648) + 7)

static WplClient *client_with_gpu(void) {
  g_autofree char *worker = built_command("../src/warpline-worker");
  g_autoptr(WplClient) client = wpl_client_new(worker);
  g_autoptr(WplDeviceList) list = wpl_client_list_devices(client, NULL, NULL, NULL);
  g_assert_nonnull(list);
  if (!list->no_gpu_reason)
    return g_steal_pointer(&client);
  g_test_skip(list->no_gpu_reason);
  return NULL;
}

static void check_on_gpu(const WplRequest *request, void *client) {
  g_autoptr(WplRequest) patient = wpl_request_dup(request);
  patient->timeout_s = 300;
  g_autoptr(WplRun) run = wpl_client_run(client, patient, NULL, NULL);
  g_assert_cmpint(run->device.kind, ==, WPL_DEVICE_CUDA);
  if (run->cause == WPL_CAUSE_UNSUPPORTED ||
      (request->size == HUGE_SIZE && run->cause == WPL_CAUSE_TOO_BIG))
    g_test_skip(run->message);
  else
    assert_sound_run(run, request);
}

static void test_awkward_sizes(void) {
  static const int64_t sizes[] = {1, 255, 256, 257, 1003, 1024, 1000003};
  g_autoptr(WplClient) client = client_with_gpu();
  if (client)
    for_every_request(sizes, G_N_ELEMENTS(sizes), check_on_gpu, client);
}

/* It takes minutes and some 26 GiB on each side, so it runs only with `-m slow`. */
static void test_past_32_bits(void) {
  g_autoptr(WplClient) client = client_with_gpu();
  if (client && !g_test_slow())
    g_test_skip("run with -m slow");
  else if (client)
    for_every_request((const int64_t[]){HUGE_SIZE}, 1, check_on_gpu, client);
}

/* Each is followed by its corrected run, which must work even after the context has died. */
static void test_mistakes(void) {
  g_autoptr(WplClient) client = client_with_gpu();
  for (const WplSample *const *sample = wpl_mistakes; client && *sample; sample++) {
    g_autoptr(WplRequest) request =
        request_for((*sample)->name, WPL_MODE_UNKNOWN, WPL_UNKNOWN, WPL_VARIANT_UNKNOWN);
    g_autoptr(WplRun) run = wpl_client_run(client, request, NULL, NULL);
    g_autoptr(WplRequest) corrected = wpl_mistake_corrected(&run->request);
    g_assert_true(wpl_mistake_was_caught(run));
    corrected->repeat = 1;
    check_on_gpu(corrected, client);
  }
}

static void check_by_each_timer(const WplRequest *request, void *client) {
  for (WplTimer timer = 0; timer <= WPL_TIMER_BOTH; timer++) {
    g_autoptr(WplRequest) timed = wpl_request_dup(request);
    timed->timer = timer;
    if (request->start != WPL_START_COLD || g_str_equal(request->sample, "add-float"))
      check_on_gpu(timed, client);
  }
}

static void test_every_way(void) {
  g_autoptr(WplClient) client = client_with_gpu();
  if (!client)
    return;
  for_every_way(13, check_on_gpu, client);
  for_every_way(1000003, check_by_each_timer, client);
}

static void test_sweep_and_bandwidth(void) {
  g_autoptr(WplClient) client = client_with_gpu();
  if (!client)
    return;
  assert_shell("warpline sweep add-float --device=gpu --mode=all --to=4MiB", 0,
               "65 passed, 0 failed");
  assert_shell("warpline bandwidth --csv --wc --device=all", 0, "Size = 32000000 bytes");
}

static void test_run_all(void) {
  g_autoptr(WplClient) client = client_with_gpu();
  if (client)
    assert_shell("warpline --run-all --device=gpu", 0, "15 passed, 0 failed, 0 skipped");
}

static void test_blocking_launches(void) {
  g_autoptr(WplClient) client = client_with_gpu();
  if (client)
    assert_shell(
        "CUDA_LAUNCH_BLOCKING=1 warpline run add-int --mode=pinned --device=gpu --format=json", 0,
        "\"gated\":false");
}

static void test_time_out(void) {
  g_autoptr(WplClient) client = client_with_gpu();
  if (!client)
    return;
  g_autoptr(WplRequest) endless =
      request_for("add-int", WPL_MODE_MAPPED, 1 << 24, WPL_VARIANT_UNKNOWN);
  g_autoptr(WplRequest) quick = request_for("hello", WPL_MODE_PINNED, 13, WPL_VARIANT_UNKNOWN);
  endless->repeat = WPL_MAX_REPEAT;
  endless->timeout_s = 2;
  g_autoptr(WplRun) stopped = wpl_client_run(client, endless, NULL, NULL);
  assert_contains(stopped->message, "time-out");
  check_on_gpu(quick, client);
}

static void test_sanitizer(void) {
  g_autoptr(WplClient) client = client_with_gpu();
  g_autofree char *sanitizer = g_find_program_in_path("compute-sanitizer");
  if (client && !sanitizer)
    g_test_skip("compute-sanitizer is not on the PATH");
  static const char *const options[] = {"", "--size=1003 --mode=all --streams=3 --work=2",
                                        "--size=1003 --kernel=tuned --chunks=5",
                                        "--size=1003 --strategy=fastest"};
  for (size_t i = 0; client && sanitizer && i < G_N_ELEMENTS(options); i++) {
    g_autofree char *command =
        g_strdup_printf("warpline --run-all --device=gpu --repeat=2 %s --worker='compute-sanitizer "
                        "--leak-check=full --log-file=log warpline-worker' && cat log",
                        options[i]);
    assert_shell(command, 0, "ERROR SUMMARY: 0 errors");
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/gpu/mistakes", test_mistakes);
  g_test_add_func("/gpu/run-all", test_run_all);
  g_test_add_func("/gpu/awkward-sizes", test_awkward_sizes);
  g_test_add_func("/gpu/every-way", test_every_way);
  g_test_add_func("/gpu/sweep-and-bandwidth", test_sweep_and_bandwidth);
  g_test_add_func("/gpu/blocking-launches", test_blocking_launches);
  g_test_add_func("/gpu/time-out", test_time_out);
  g_test_add_func("/gpu/sanitizer", test_sanitizer);
  g_test_add_func("/gpu/past-32-bits", test_past_32_bits);
  return g_test_run();
}
