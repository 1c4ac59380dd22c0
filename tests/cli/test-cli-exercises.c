/* The exercises in the simulator: the bundled ones, learners' forms, and a teacher's own. */
#include "analysis/kernel-counts.h"
#include "exercises/catalog.h"
#include "tests/support/processes.h"
#include "tests/support/run-checks.h"

#define KERNEL "warpline kernel --device=simulator "
#define OWN "$DATA/version-1-exercise"

static void write_text(const char *name, const char *text) {
  g_autofree char *path = scratch_path(name);
  g_assert_true(g_file_set_contents(path, text, -1, NULL));
}

static void test_listing(void) {
  g_autoptr(Outcome) outcome = shell("warpline exercises --format=json");
  g_autoptr(WplJson) json = parse_json(outcome->out);
  const WplJson *exercises = wpl_json_member(json, "exercises");
  g_assert_cmpuint(wpl_json_length(exercises), >=, 20);
  for (size_t i = 0; i < wpl_json_length(exercises); i++) {
    g_assert_cmpstr(wpl_json_string(wpl_json_item(exercises, i), "name"), ==,
                    wpl_exercise_at(i)->sample.name);
    g_assert_true(wpl_exercise_at(i)->goals->len > 0 && wpl_exercise_at(i)->hints->len > 0);
  }
  assert_shell("warpline exercises --format=csv", 0, "\nblur,Blur,");
}

static void test_bundled(gconstpointer exercise) {
  if (!need_clang())
    return;
  g_autoptr(Outcome) outcome =
      shell("warpline check-exercise %s", ((const WplExercise *)exercise)->sample.name);
  assert_contains(outcome->out, "PASS  solution.cu");
  assert_contains(outcome->out, "PASS  start.cu");
  g_assert_cmpint(outcome->status, ==, 0);
}

/* None is told its exercise. */
static void test_learners_files(void) {
  static const char *const expected[][2] = {{"blur", NULL},
                                            {"byte-histogram", "histogram"},
                                            {"extern-c-no-space", "vector-add"},
                                            {"float-partial-sums", "sum"},
                                            {"float-transpose", "transpose"},
                                            {"int-add", "vector-add"},
                                            {"matmul", "matmul"},
                                            {"one-thread-add", "vector-add"},
                                            {"saxpy-in-place", "saxpy"},
                                            {"template", "sum"}};
  if (!need_clang())
    return;
  g_autoptr(Outcome) outcome = shell(KERNEL "$DATA/kernels/learners --format=json");
  g_autoptr(GPtrArray) runs = parse_runs(outcome->out);
  g_assert_cmpuint(runs->len, ==, G_N_ELEMENTS(expected));
  for (size_t i = 0; i < runs->len; i++) {
    assert_contains(run_at(runs, i)->request.source.name, expected[i][0]);
    g_assert_cmpstr(run_at(runs, i)->request.sample, ==, expected[i][1]);
    g_assert_cmpint(run_at(runs, i)->status, ==,
                    expected[i][1] ? WPL_STATUS_PASS : WPL_STATUS_FAIL);
  }
  assert_contains(run_at(runs, 0)->message, "not clear what the kernel is for");
}

#define INDEX "int i = blockIdx.x * blockDim.x + threadIdx.x;"

static void test_blocks_fit_the_tile(void) {
  static const struct {
    int side, height;
    const char *loop, *row;
  } cases[] = {{32, 32, "", "y"},
               {16, 16, "", "threadIdx.y"},
               {32, 8, "for (int j = 0; j < S; j += blockDim.y)", "(y + j)"},
               {32, 8, "for (int j = y; j < S; j += blockDim.y)", "j"}};
  if (!need_clang())
    return;
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *text = g_strdup_printf(
        "#define S %d\n#define LOOP %s\n#define Y %s\n"
        "__global__ void transpose(const int *in, int *out, int rows, int cols) {\n"
        "  __shared__ int tile[S][S + 1];\n"
        "  int x = threadIdx.x, y = threadIdx.y, left = S * blockIdx.x, top = S * blockIdx.y;\n"
        "  LOOP if (top + Y < rows && left + x < cols)\n"
        "    tile[Y][x] = in[(top + Y) * cols + left + x];\n"
        "  __syncthreads();\n"
        "  LOOP if (left + Y < cols && top + x < rows)\n"
        "    out[(left + Y) * rows + top + x] = tile[x][Y];\n}\n",
        cases[i].side, cases[i].loop, cases[i].row);
    write_text("tiled.cu", text);
    assert_shell(KERNEL "tiled.cu", 0,
                 wpl_text_printf("blocks of %d×%d", cases[i].side, cases[i].height).text);
  }
}

static void test_usual_block_is_doubted(void) {
  if (!need_clang())
    return;
  write_text("k.cu",
             "__global__ void sum(const int *in, int *out, int n) {\n"
             "  __shared__ int part[128];\n" INDEX
             "  part[threadIdx.x] = i < n ? in[i] : 0; __syncthreads();\n"
             "  for (int j = 0; j < 128 && threadIdx.x == 0; j++) atomicAdd(out, part[j]);\n}\n");
  assert_shell(KERNEL "k.cu --exercise=sum", 1, "so it got blocks of 256");
  assert_shell(KERNEL "k.cu --exercise=sum --block=128", 0, "PASS");
  assert_shell(KERNEL "k.cu --exercise=sum --block=256 | grep 'so it got'", 1, "");
}

/* The roofline scales by it. */
static void test_flops_grow_with_complexity(gconstpointer name) {
  if (!need_clang())
    return;
  double each[2];
  for (size_t i = 0; i < G_N_ELEMENTS(each); i++) {
    g_autoptr(Outcome) outcome =
        shell("warpline exercises %s --answer > a.cu; " KERNEL
              "a.cu --exercise=%s --size=%d --format=json",
              (const char *)name, (const char *)name, i == 0 ? 64 * 64 : 127 * 127);
    g_autoptr(GPtrArray) runs = parse_runs(outcome->out);
    each[i] =
        (double)wpl_run_counts(run_at(runs, 0)).flops / wpl_run_kernel(run_at(runs, 0))->complexity;
  }
  g_assert_cmpfloat_with_epsilon(each[1] / each[0], 1, 0.05);
}

static void test_other_forms(void) {
  static const struct {
    const char *options;
    const char *text;
    int status;
    const char *part;
  } cases[] = {{"",
                "__global__ void f(float *a, float *b, float *c, int n) {" INDEX
                "if (i < n) c[i] = a[i] * b[i]; }",
                1, "would fit vector-add"},
               {"", "__global__ void vecAdd(float *a, float *b, float *c, int n) {}", 1,
                "elements are wrong"},
               {"--exercise=saxpy --streams=3 --mode=mapped",
                "__global__ void f(int n, double a, double *x, double *y) {" INDEX
                "if (i < n) y[i] += a * x[i]; }",
                0, "PASS"},
               {"--exercise=sum",
                "#include <cooperative_groups.h>\nnamespace cg = cooperative_groups;\n"
                "template <class T> __global__ void f(const T *p, T *q, int n) {" INDEX
                "auto w = cg::tiled_partition<32>(cg::this_thread_block()); T v = cg::reduce(w, i "
                "< n ? p[i] : 0, cg::plus<T>());"
                "if (w.thread_rank() == 0) atomicAdd(q, v); }",
                0, "Goal met          At most one atomic"},
               {"--exercise=sum",
                "__global__ void f(float *p, float *q, int n) {" INDEX
                "if (i < n && i != 4321) atomicAdd(q, p[i]); }",
                1, "The result is wrong"},
               {"--exercise=histogram",
                "__global__ void f(int *p, int *h, int n, int bins) {" INDEX
                "if (i < n && p[i] < bins) atomicAdd(h + p[i], 1); }",
                0, "Goal not met      It counts in shared memory"},
               {"--exercise=convolution-1d",
                "#define R 5\n__constant__ float M[2 * R + 1];\n__global__ void f(float *p, float "
                "*q, int n) {" INDEX "float s = 0; for (int j = -R; j <= R; j++) if (i + j >= 0 && "
                "i + j < n) s += M[j + R] * p[i + j]; if (i < n) q[i] = s; }",
                0, "its radius is 5"}};
  for (size_t i = 0; i < G_N_ELEMENTS(cases) && need_clang(); i++) {
    g_autofree char *command = g_strconcat(KERNEL "k.cu ", cases[i].options, NULL);
    write_text("k.cu", cases[i].text);
    assert_shell(command, cases[i].status, cases[i].part);
  }
}

static void test_a_teachers_own(void) {
  assert_shell("warpline exercises sum -o lab && ls lab", 0,
               "exercise.txt\nreference.cu\nsolution.cu\nstart.cu");
  assert_shell("warpline exercises sum -o lab", 2, "is not empty");
  assert_shell("echo 'Goal: Fast' >> lab/exercise.txt; warpline check-exercise lab", 2,
               "a goal needs a “When”");
  assert_shell("warpline exercises " OWN " -o all.zip && warpline exercises " OWN
               " --without=solution,hidden -o out.zip && "
               "mv out.zip 'out (1).zip' && warpline exercises out*.zip -o got && echo $(ls got)",
               0, "exercise.txt reference.cu start.cu\n");
  assert_shell("warpline exercises got --answer", 2, "comes without its solution");
  if (!need_clang())
    return;
  assert_shell("warpline check-exercise all.zip", 0, "solution.cu gets 10 of 10.");
  assert_shell(KERNEL OWN "/solution.cu --exercise='out (1).zip' -o r.warpline; rm out*.zip; "
                          "warpline summary r.warpline",
               0, "so is the result at 2 awkward sizes");
  assert_shell("warpline exercises all.zip -o bad && sed -i 's/scale \\* sum/scale * oops/' "
               "bad/reference.cu && "
               "warpline check-exercise bad",
               2, "reference.cu, line 7: use of undeclared identifier 'oops'");
  assert_shell("sed 's/int rows/long rows/' " OWN
               "/reference.cu > bad/reference.cu; warpline check-exercise bad",
               2, "must define __global__ void reference(const T *in");
  assert_shell("cp " OWN
               "/reference.cu bad; cp bad/solution.cu bad/start.cu; warpline check-exercise bad",
               1, "It is right already");
}

/* Its client reads the text for it. */
static void test_a_worker_without_clang(void) {
  if (!need_clang() || !need_scripted_worker())
    return;
  g_autoptr(Outcome) outcome =
      shell("warpline exercises vector-add > k.cu; WPL_SCRIPT=major=9 warpline kernel k.cu "
            "--exercise=vector-add "
            "--size=4096 --worker='env WARPLINE_CLANG=/none scripted-worker' --format=json");
  g_autoptr(GPtrArray) runs = parse_runs(outcome->out);
  if (strstr(run_at(runs, 0)->message ?: "", "NVRTC"))
    g_test_skip("there is no NVRTC");
  else
    g_assert_true(outcome->status == 0 && wpl_run_kernel(run_at(runs, 0))->solution_ns > 0);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/cli/exercises/listing", test_listing);
  g_test_add_func("/cli/exercises/learners-files", test_learners_files);
  g_test_add_func("/cli/exercises/other-forms", test_other_forms);
  g_test_add_data_func("/cli/exercises/complexity/matmul", "matmul",
                       test_flops_grow_with_complexity);
  g_test_add_data_func("/cli/exercises/complexity/jacobi", "jacobi",
                       test_flops_grow_with_complexity);
  g_test_add_func("/cli/exercises/usual-block-is-doubted", test_usual_block_is_doubted);
  g_test_add_func("/cli/exercises/blocks-fit-the-tile", test_blocks_fit_the_tile);
  g_test_add_func("/cli/exercises/a-teachers-own", test_a_teachers_own);
  g_test_add_func("/cli/exercises/a-worker-without-clang", test_a_worker_without_clang);
  for (size_t i = 0; wpl_exercise_at(i); i++)
    g_test_add_data_func(
        wpl_text_printf("/cli/exercises/bundled/%s", wpl_exercise_at(i)->sample.name).text,
        wpl_exercise_at(i), test_bundled);
  return g_test_run();
}
