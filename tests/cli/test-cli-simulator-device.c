/* --device=simulator, for samples, mistakes and people's kernels. */
#include "exercises/catalog.h"
#include "samples/samples.h"
#include "tests/support/processes.h"

#include <string.h>

#define NO_GPU "CUDA_VISIBLE_DEVICES= WARPLINE_NVRTC=/none "
#define KERNEL "warpline kernel --device=simulator "
#define HEAD "__global__ void reverse(const int *in, int *out, int n) {\n"
#define INDEX "  int i = blockIdx.x * blockDim.x + threadIdx.x;\n"
#define RIGHT "  if (i < n) out[i] = in[n - 1 - i];\n"

static void write_kernel(const char *text) {
  g_autofree char *path = scratch_path("k.cu");
  g_assert_true(g_file_set_contents(path, text, -1, NULL));
}

static GPtrArray *shell_runs(const char *command, int status) {
  g_autoptr(Outcome) outcome = shell("%s --format=json", command);
  if (outcome->status != status)
    g_error("%s ended with %d: %s%s", command, outcome->status, outcome->out, outcome->err);
  return parse_runs(outcome->out);
}

static void test_samples(void) {
  if (!need_clang())
    return;
  g_autoptr(GPtrArray) all =
      shell_runs("warpline --run-all --device=simulator --mode=all --size=999", 0);
  for (size_t i = 0; i < all->len; i++) {
    const WplRun *run = run_at(all, i);
    g_assert_true(run->status == WPL_STATUS_PASS && wpl_run_is_simulated(run));
    g_assert_true(run->spans.count == 0 && run->total_ns == WPL_UNKNOWN && run->faults->len == 0);
  }
  g_autoptr(GPtrArray) runs =
      shell_runs("warpline run add-int --device=simulator --size=8192 --chunks=2", 0);
  const WplLaunchCounts *launch = &g_array_index(run_at(runs, 0)->launches, WplLaunchCounts, 1);
  g_assert_cmpint(launch->counts.global_load_sectors, ==, 2 * 4096 / 8);
  for (size_t i = 0; i < launch->lines->len; i++) {
    const WplLineCounts *line = &g_array_index(launch->lines, WplLineCounts, i);
    g_assert_cmpstr(line->file, ==, "add-int.cuh");
    g_assert_cmpint(line->counts.global_store_requests, ==, line->line == 5 ? 4096 / 32 : 0);
  }
}

static void test_ways(void) {
  static const char *const ways[] = {"--route=staged --chunks=9 --threads=2",
                                     "--route=staged-in-place --chunks=5 --kernel=tuned",
                                     "--route=register --streams=3 --work=3",
                                     "--route=write-in-place --mode=pinned --streams=2 --passes=2"};
  for (size_t i = 0; i < G_N_ELEMENTS(ways) && need_clang(); i++) {
    g_autofree char *command =
        g_strdup_printf("warpline run add-float --device=simulator --size=70001 %s", ways[i]);
    assert_shell(command, 0, "PASS");
  }
}

static void test_mistakes(void) {
  if (!need_clang())
    return;
  assert_shell("warpline --run-all --mistakes --device=simulator", 0, "6 passed");
  g_autoptr(GPtrArray) runs = shell_runs("warpline run no-bounds-check --device=simulator", 1);
  const WplFault *fault = &g_array_index(run_at(runs, 0)->faults, WplFault, 0);
  g_assert_true(fault->kind == WPL_FAULT_OUT_OF_BOUNDS && fault->lines[0] == 4);
  assert_shell("warpline run missing-sync --device=simulator --mode=pageable", 0, "PASS");
}

static void test_solutions(void) {
  if (!need_clang())
    return;
  assert_shell("mkdir in; for e in vector-add saxpy reverse stencil sum histogram transpose; do "
               "warpline exercises $e --answer > in/$e.cu; done",
               0, "");
  g_autoptr(GPtrArray) runs = shell_runs(KERNEL "in", 0);
  g_assert_cmpuint(runs->len, >=, 7);
  for (size_t i = 0; i < runs->len; i++) {
    const WplRun *run = run_at(runs, i);
    g_assert_true(run->faults->len == 0 && wpl_run_kernel(run)->n_other_sizes == 5);
    g_assert_cmpint(run->request.size, ==,
                    wpl_sample_or_exercise_find(run->request.sample, NULL)->simulated_size);
  }
}

static void test_faults(void) {
  static const struct {
    const char *body;
    int status;
    WplFaultKind kind;
  } cases[] = {
      /* Right at the default size, which fills its blocks. */
      {"  out[i] = in[n - 1 - i];\n", 1, WPL_FAULT_OUT_OF_BOUNDS},
      {"  if (i < n) out[i] += in[n - 1 - i] + 1;\n", 1, WPL_FAULT_UNINITIALIZED},
      {"  __shared__ int s; s = i; if (s == -1) return;\n" RIGHT, 1, WPL_FAULT_RACE},
      {"  assert(i != 9);\n" RIGHT, 4, WPL_FAULT_ASSERT},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases) && need_clang(); i++) {
    g_autofree char *text = g_strconcat(HEAD INDEX, cases[i].body, "}\n", NULL);
    write_kernel(text);
    g_autoptr(GPtrArray) runs = shell_runs(KERNEL "k.cu", cases[i].status);
    const WplFault *fault = &g_array_index(run_at(runs, 0)->faults, WplFault, 0);
    g_assert_cmpint(fault->kind, ==, cases[i].kind);
    g_assert_true(fault->lines[0] == 3 && g_str_equal(fault->file, "k.cu"));
    assert_contains(run_at(runs, 0)->message, fault->message);
  }
}

static void test_printing_and_looping(void) {
  if (!need_clang())
    return;
  write_kernel(HEAD INDEX RIGHT "  if (i == 7) printf(\"n is %d\\n\", n);\n}\n");
  g_autoptr(GPtrArray) runs = shell_runs(KERNEL "k.cu --size=100", 0);
  g_assert_cmpstr(wpl_run_kernel(run_at(runs, 0))->printed, ==, "n is 100\n");
  write_kernel(HEAD "  for (unsigned k = 0; k != 1; k += 2 * n) atomicAdd(out, 1);\n}\n");
  assert_shell(KERNEL "k.cu --timeout=2", 4, "had not finished after 2");
}

static void test_diagnostics(void) {
  static const char *const cases[][2] = {
      {HEAD "  out[threadidx.x] = 0;\n}\n", "The names are threadIdx"},
      {HEAD "  out[0] = 0;\n", "never closed"},
      {HEAD "  in[0] = 0;\n}\n", "A const pointer is for reading"},
      {"__global__ void reverse(const short *in, short *out, int n) {}\n", "points to short"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases) && need_clang(); i++) {
    write_kernel(cases[i][0]);
    assert_shell(NO_GPU "warpline kernel k.cu --check-only", 1, cases[i][1]);
  }
}

static void test_falling_back(void) {
  if (!need_clang())
    return;
  write_kernel("#if 0\n__global__ void old(int x) {}\n#endif\n"
               "int last(int n) { return n - 1; }\n" HEAD INDEX
               "  if (i < n) out[i] = in[last(n) - i];\n}\n");
  assert_shell(NO_GPU "warpline kernel k.cu", 0, "Running in the simulator. ");
  assert_shell(NO_GPU "warpline kernel k.cu --device=gpu", 3, "");
  assert_shell(NO_GPU "warpline kernel k.cu --device=all", 3, "");
  assert_shell(NO_GPU "warpline run hello", 0, "Running on the CPU. ");
  assert_shell("WARPLINE_CLANG=/none " KERNEL "k.cu", 3, "needs clang");
}

static void test_nothing_is_left_behind(void) {
  if (!need_clang())
    return;
  write_kernel(HEAD INDEX RIGHT "}\n");
  assert_shell("mkdir own-tmp; TMPDIR=$PWD/own-tmp " KERNEL "k.cu && rmdir own-tmp", 0, "PASS");
  assert_shell(
      "sed 's/if (i < n)/for (volatile int j = 1; j;) if (i < n)/' k.cu >loop.cu; mkdir own-tmp; "
      "TMPDIR=$PWD/own-tmp timeout -s INT 3 " KERNEL "k.cu loop.cu; rmdir own-tmp",
      0, "");
}

static void test_what_needs_times(void) {
  assert_shell("warpline sweep add-int --device=simulator", 2, "needs times");
  assert_shell("warpline run add-int --device=simulator --strategy=fastest", 3, "needs times");
  assert_shell("warpline run add-int --device=simulator --work=auto", 3, "needs times");
  assert_shell("warpline run add-int --device=simulator --timer=hardware", 3, "needs times");
}

/* Neither side of an earlier release sends or reads "knows_simulator". */
static void test_released_peers(void) {
  assert_shell("warpline devices", 0, "simulator");
  g_autoptr(Outcome) outcome =
      shell("echo '{\"request\": \"devices\"}' | (cat; sleep 1) | " NO_GPU "warpline-worker");
  assert_contains(outcome->out, "\"cpu\"");
  g_assert_null(strstr(outcome->out, "\"simulator\""));
  write_kernel(HEAD INDEX RIGHT "}\n");
  assert_shell(
      NO_GPU
      "warpline kernel k.cu --worker=\"sh -c 'sed -u s/knows_simulator/x/ | warpline-worker'\"",
      3, "");
  assert_shell("warpline run hello --device=simulator --worker=\"sh -c 'sed -u s/simulator/other/g "
               "| warpline-worker'\"",
               3, "has no simulator");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/cli/simulator-device/samples", test_samples);
  g_test_add_func("/cli/simulator-device/ways", test_ways);
  g_test_add_func("/cli/simulator-device/mistakes", test_mistakes);
  g_test_add_func("/cli/simulator-device/solutions", test_solutions);
  g_test_add_func("/cli/simulator-device/faults", test_faults);
  g_test_add_func("/cli/simulator-device/printing-and-looping", test_printing_and_looping);
  g_test_add_func("/cli/simulator-device/diagnostics", test_diagnostics);
  g_test_add_func("/cli/simulator-device/falling-back", test_falling_back);
  g_test_add_func("/cli/simulator-device/nothing-is-left-behind", test_nothing_is_left_behind);
  g_test_add_func("/cli/simulator-device/what-needs-times", test_what_needs_times);
  g_test_add_func("/cli/simulator-device/released-peers", test_released_peers);
  return g_test_run();
}
