/* warpline simulate: whole programs, against a real GPU's answers. */
#include "tests/support/processes.h"

#include <string.h>

#define ONE_LAUNCH "__global__ void first() {}\n"

static char *read_data(const char *name) {
  char *text = NULL;
  g_assert_true(
      g_file_get_contents(g_test_get_filename(G_TEST_DIST, "data", name, NULL), &text, NULL, NULL));
  return text;
}

static GStrv read_lines(const char *name) {
  g_autofree char *text = read_data(name);
  return g_strsplit(g_strchomp(text), "\n", -1);
}

static void write_file(const char *name, const char *text) {
  g_autofree char *path = scratch_path(name);
  g_assert_true(g_file_set_contents(path, text, -1, NULL));
}

/* The saved run, as `summary` gives it. It lasts for the test. */
static const WplJson *saved_run(void) {
  g_autoptr(Outcome) outcome = shell("warpline summary run.warpline --format=json");
  g_assert_cmpstr(outcome->err, ==, "");
  WplJson *summary = parse_json(outcome->out);
  g_test_queue_destroy(wpl_json_free, summary);
  return wpl_json_item(wpl_json_member(summary, "runs"), 0);
}

static int64_t count_of(const WplJson *json) {
  int64_t count = 0;
  g_assert_true(wpl_json_to_count(json, &count));
  return count;
}

static void assert_output(const Outcome *outcome, const char *data_name) {
  g_autofree char *expected = read_data(data_name);
  g_assert_cmpstr(outcome->out, ==, expected);
  if (outcome->status != 0)
    g_error("status %d:\n%s", outcome->status, outcome->err);
}

/* There is just that kind of fault, and each is on a line with the mark. */
static void assert_faults(const WplJson *faults, const char *kind, GStrv source, const char *mark) {
  g_assert_cmpuint(wpl_json_length(faults), >, 0);
  for (size_t i = 0; i < wpl_json_length(faults); i++) {
    const WplJson *fault = wpl_json_item(faults, i);
    const int64_t line = count_of(wpl_json_item(wpl_json_member(fault, "lines"), 0));
    g_assert_cmpstr(wpl_json_string(fault, "kind"), ==, kind);
    g_assert_cmpint(line, <=, g_strv_length(source));
    if (!strstr(source[line - 1], mark))
      g_error("“%s” is not on a line with “%s”", wpl_json_string(fault, "message"), mark);
  }
}

static void test_patterns(const void *stem) {
  if (!need_clang())
    return;
  g_autofree char *output = g_strconcat(stem, ".out", NULL);
  g_autofree char *table = g_strconcat(stem, ".tsv", NULL);
  g_autoptr(Outcome) outcome =
      shell("warpline simulate $DATA/%s.cu -o run.warpline", (const char *)stem);
  assert_output(outcome, output);
  g_auto(GStrv) rows = read_lines(table);
  g_auto(GStrv) keys = g_strsplit(rows[0], "\t", -1);
  const WplJson *launches = wpl_json_member(saved_run(), "launches");
  g_assert_cmpuint(wpl_json_length(launches), ==, g_strv_length(rows + 1));
  for (size_t i = 0; rows[i + 1]; i++) {
    const WplJson *launch = wpl_json_item(launches, i);
    g_autoptr(GString) row = g_string_new(wpl_json_string(launch, "name"));
    for (GStrv key = keys + 1; *key; key++)
      g_string_append_printf(row, "\t%s", wpl_json_member(launch, *key)->text);
    g_assert_cmpstr(row->str, ==, rows[i + 1]);
  }
}

static void test_wide_products(void) {
  if (need_clang())
    assert_shell("warpline simulate $DATA/simulator/wide-products.cu | grep -x '0 wrong'", 0,
                 "0 wrong");
}

static void test_random_kernels(void) {
  if (!need_clang())
    return;
  const int last = g_test_slow() ? 200 : 8;
  g_autoptr(Outcome) outcome = shell(
      "$DATA/../gpu/random-kernels 1 %d >k.cu && sed -n 1,%dp $DATA/simulator/random-kernels.out "
      ">gpu && "
      "warpline simulate k.cu >ours && diff gpu ours && "
      "WARPLINE_SIMULATOR_PLAIN=1 warpline simulate k.cu --checks=none >ours && diff gpu ours",
      last, last);
  g_assert_cmpstr(outcome->out, ==, "");
  g_assert_cmpint(outcome->status, ==, 0);
}

static void test_faults(void) {
  if (!need_clang())
    return;
  g_auto(GStrv) rows = read_lines("kernels/faults/expected.tsv");
  g_assert_cmpuint(g_strv_length(rows + 1), ==, 13);
  for (GStrv row = rows + 1; *row; row++) {
    g_auto(GStrv) cells = g_strsplit(*row, "\t", -1);
    g_autofree char *name = g_build_filename("kernels/faults", cells[0], NULL);
    g_auto(GStrv) source = read_lines(name);
    g_autoptr(Outcome) outcome = shell("warpline simulate $DATA/%s -o run.warpline", name);
    const WplJson *faults = wpl_json_member(saved_run(), "faults");
    const bool is_sound = g_str_equal(cells[1], "none");
    g_test_message("%s", name);
    g_assert_cmpint(outcome->status, ==, !is_sound);
    g_assert_nonnull(strstr(outcome->out, is_sound ? cells[2] : strstr(cells[2], ", error")));
    if (is_sound)
      g_assert_cmpuint(wpl_json_length(faults), ==, 0);
    else
      assert_faults(faults, cells[1], source, "FAULT");
  }
}

static void test_runtime(const void *name) {
  if (!need_clang())
    return;
  g_autofree char *expected = g_strdup_printf("simulator/runtime-%s.out", (const char *)name);
  g_autoptr(Outcome) outcome =
      shell("warpline simulate $DATA/simulator/runtime-%s.cu -o run.warpline", (const char *)name);
  assert_output(outcome, expected);
  const WplJson *run = saved_run();
  g_assert_cmpuint(wpl_json_length(wpl_json_member(run, "fault_warnings")), ==, 0);
  g_auto(GStrv) parts = g_strsplit(outcome->err, "nothing of a GPU", -1);
  const bool uses_events = g_str_equal(name, "streams");
  g_assert_cmpuint(g_strv_length(parts), ==, 1 + uses_events);
  if (!uses_events)
    return;
  const WplJson *launches = wpl_json_member(run, "launches");
  g_assert_cmpstr(wpl_json_string(wpl_json_item(launches, 0), "name"), ==, "say<256>");
  g_assert_nonnull(strstr(outcome->err, "first 1,000 of 1,207 launches"));
}

typedef struct {
  const char *name;
  const char *printed;
  int status;
  const char *kind; /* NULL if it has no line */
  const char *words;
} Mistake;

static const Mistake mistakes[] = {
    {"direction", "1\n", 1, "api", "make it cudaMemcpyDeviceToHost"},
    {"size", "1\n", 1, "api", "room for 16 bytes, but 32"},
    {"memset", "1\n", 1, "api", "use memset()"},
    {"symbol", "13\n", 1, "api", "with no &"},
    {"wrong-free", "1\n", 1, "api", "did not come from CUDA"},
    {"double-free", "1\n", 1, "api", "freed it."},
    {"unnoticed", "0\n", 1, "api", "2048 × 1 × 1 threads"},
    {"host-reads", "", 139, "out-of-bounds", "uses a device pointer"},
    {"host-copies", "", 139, "out-of-bounds", "uses a device pointer"},
    {"illegal", "700\n", 1, "out-of-bounds", "null"},
    {"misaligned", "716\n", 1, "misaligned", "misaligned"},
    {"assert", "710\n", 1, "assert", "assert"},
    {"huge", "2\n", 0, "api", "out of memory"},
    {"leak", "0\n", 0, "leak", "64 B is never freed"},
    {"no-wait", "0\n", 0, NULL, "never shown"},
};

static void test_mistake(const void *data) {
  const Mistake *mistake = data;
  if (!need_clang())
    return;
  g_auto(GStrv) source = read_lines("simulator/runtime-mistakes.cu");
  g_autoptr(Outcome) outcome = shell(
      "warpline simulate $DATA/simulator/runtime-mistakes.cu -o run.warpline -- %s", mistake->name);
  if (outcome->status != mistake->status || !strstr(outcome->err, mistake->words))
    g_error("status %d:\n%s", outcome->status, outcome->err);
  g_assert_cmpstr(outcome->out, ==, mistake->printed);
  const WplJson *faults =
      wpl_json_member(saved_run(), mistake->status ? "faults" : "fault_warnings");
  g_assert_cmpuint(wpl_json_length(faults), ==, 1);
  if (mistake->kind)
    assert_faults(faults, mistake->kind, source, mistake->name);
}

static void test_lanes_print_together(void) {
  if (!need_clang())
    return;
  write_file("a.cu",
             "__global__ void k() { int t = threadIdx.x;\n"
             "  if (t == 0) printf(\"[\"); printf(\"%d\", t); if (t == 0) printf(\"]\"); }\n"
             "int main() { k<<<1, 4>>>(); cudaDeviceSynchronize(); }\n");
  assert_shell("warpline simulate a.cu", 0, "[0123]");
}

static void test_host_prints_unwritten_values(void) {
  if (!need_clang())
    return;
  write_file("a.cu", "int main() { int *a = (int *)malloc(16), *b = new int[4], c[4];\n"
                     "  printf(\"%d %d %d\\n\", a[1], b[1], c[1]); puts(\"went on\"); }\n");
  assert_shell("warpline simulate a.cu", 0, "went on");
}

static void test_large_host_arrays_are_fresh(void) {
#ifdef __SANITIZE_ADDRESS__
  g_test_skip("the sanitizer has a malloc() of its own");
#else
  if (!need_clang())
    return;
  write_file("a.cu", "__global__ void k(int *a) { a[blockIdx.x * 256 + threadIdx.x] = 7; }\n"
                     "int main() { int *a, n = 1 << 16, sum = 0;\n"
                     "  for (int i = 0; i < 3; i++) {\n"
                     "    cudaMalloc(&a, 4 * n); k<<<n / 256, 256>>>(a); cudaFree(a); }\n"
                     "  volatile int *fresh = (int *)malloc(4 * n);\n"
                     "  for (int i = 0; i < n; i++) sum |= fresh[i];\n"
                     "  printf(\"[%d]\", sum); }\n");
  assert_shell("MALLOC_PERTURB_=0 warpline simulate a.cu", 0, "[0]");
#endif
}

static void test_arrays_of_variable_length(void) {
  if (!need_clang())
    return;
  write_file("a.cu", "__global__ void k(int *p) { *p = 1; }\n"
                     "int main() { int n = 3, sizes[1] = {2};\n"
                     "  int a[n] = {4, 5}, b[sizes[0]][n] =\n"
                     "    {{1}, {2, 3, 4}};\n"
                     "  float c[n][n]{0}; char *d[n] = {};\n"
                     "  printf(\"%d%d %d%d%d%d %g %d\\n\", a[1], a[2], b[0][0], b[0][1], b[1][0],\n"
                     "         b[1][2], c[2][2], !d[2]);\n"
                     "  k<<<1, 2000>>>(0); }\n");
  assert_shell("warpline simulate a.cu", 1, "50 1024 0 1\n");
  assert_shell("warpline simulate a.cu", 1, "a.cu:8: error: api");
}

/* The program checks itself. */
static void test_managed_variables(void) {
  if (!need_clang())
    return;
  assert_shell("warpline simulate $DATA/simulator/managed-variables.cu", 0, "right\n");
  assert_shell("warpline simulate $DATA/simulator/managed-variables.cu --checks=none", 0,
               "right\n");
  write_file("a.cu", "__managed__ int counts[8], total;\n"
                     "__global__ void overrun() { counts[threadIdx.x] = 1; }\n"
                     "__global__ void race() { total += threadIdx.x; }\n"
                     "int main() { overrun<<<1, 9>>>(); race<<<1, 2>>>(); cudaDeviceReset();\n"
                     "  counts[0] = 0; overrun<<<1, 1>>>(); cudaDeviceSynchronize();\n"
                     "  printf(\"%d %d\", counts[0], counts[7]); }\n");
  g_autoptr(Outcome) outcome = shell("warpline simulate a.cu");
  g_assert_cmpstr(outcome->out, ==, "1 1");
  g_assert_nonnull(strstr(outcome->err, "a.cu:2: error: out-of-bounds\n  Line 2 writes counts[8]"));
  g_assert_nonnull(strstr(outcome->err, "a.cu:3: error: race"));
}

static void test_several_files(void) {
  if (!need_clang())
    return;
  assert_shell("mkdir headers && echo '#define BASE 40' >headers/base.h", 0, "");
  write_file("plain.c", "#include <stdlib.h>\n#include \"base.h\"\n"
                        "int base(void) { int *new = malloc(4); return *new = BASE + MORE; }\n");
  write_file("other.cpp", "int one() { return 1; }\n");
  write_file("main.cu", "#include <stdio.h>\nextern \"C\" int base();\nint one();\n"
                        "int main(int, char **argv) {\n"
                        "  printf(\"%s %s %c\\n\", argv[0], argv[1], getchar());\n"
                        "  return base() + one() + MORE;\n}\n");
  assert_shell("echo x | warpline simulate main.cu plain.c other.cpp -I headers -DMORE=2 -- -o "
               "2>/dev/null",
               45, "./main -o x\n");
  assert_shell("warpline simulate main.cu -DMORE=2", 126, "Name all of its source files");
}

static void test_encodings(void) {
  if (!need_clang())
    return;
  assert_shell("mkdir é && echo '#define WORD \"caf\"' >é/word.h", 0, "");
  write_file("plain.cu", "#include <stdio.h>\r\n#include \"word.h\"\r\n"
                         "__global__ void k(int *data) { data[9] = 1; }\r\n"
                         "int main() { int *p; cudaMalloc(&p, 4); k<<<1, 1>>>(p);\r\n"
                         "  puts(WORD \"é\"); }\r\n");
  static const char *const encodings[] = {"UTF-16", "WINDOWS-1252"};
  for (size_t i = 0; i < G_N_ELEMENTS(encodings); i++) {
    g_autoptr(Outcome) outcome = shell(
        "iconv -f UTF-8 -t %s plain.cu >é/saved.cu && warpline simulate é/saved.cu", encodings[i]);
    g_assert_cmpstr(outcome->out, ==, "café\n");
    g_assert_nonnull(strstr(outcome->err, "\né/saved.cu:3: error: out-of-bounds"));
    g_assert_nonnull(strstr(outcome->err, "\né/saved.cu:4: warning: leak"));
    g_assert_nonnull(strstr(outcome->err, "writes data[9]"));
  }
  assert_shell("tr -d '\\n' <plain.cu >é/saved.cu && warpline simulate é/saved.cu", 1,
               "writes data[9]");
}

static void test_refusals(void) {
  write_file("a.cu", "int main() { return nothing; }\n");
  assert_shell("warpline --help", 0, "warpline simulate FILE.cu");
  assert_shell("warpline simulate --help", 0, "--checks=all|none");
  assert_shell("warpline simulate", 125, "Name a file");
  assert_shell("warpline simulate a.cu --checks=some", 125, "all or none");
  assert_shell("warpline simulate a.cu --timeout=soon", 125, "number of seconds");
  assert_shell("warpline simulate a.cu -I", 125, "needs a value");
  assert_shell("warpline simulate a.cu --fast", 125, "no option --fast");
  assert_shell("warpline simulate a.cu -o ./a.cu", 125, "would destroy it");
  assert_shell("WARPLINE_CLANG=/none warpline simulate a.cu", 125, "Install");
  if (!need_clang())
    return;
  assert_shell("warpline simulate missing.cu", 125, "Cannot read “missing.cu”");
  assert_shell("warpline simulate a.cu", 126, "a.cu:1:21: error");
  write_file("a.cu", ONE_LAUNCH);
  assert_shell("warpline simulate a.cu", 126, "has no main()");
  write_file("a.cu", "#include <thrust/sort.h>\n");
  assert_shell("warpline simulate a.cu", 125, "Thrust");
  write_file("a.cu", "__global__ void k() { asm volatile(\"pmevent 1;\"); }\n"
                     "int main() { k<<<1, 1>>>(); }\n");
  assert_shell("warpline simulate a.cu", 125, "pmevent");
}

static void assert_launches(size_t count) {
  g_assert_cmpuint(wpl_json_length(wpl_json_member(saved_run(), "launches")), ==, count);
}

static void test_host_crashes(void) {
  if (!need_clang())
    return;
  write_file("a.cu", ONE_LAUNCH "int main(int argc, char **) {\n"
                                "  first<<<1, 1>>>();\n"
                                "  if (argc == 1) return *(volatile int *)(long)argc;\n"
                                "  volatile char big[argc << 26];\n"
                                "  return big[0] = 1;\n}\n");
  assert_shell("warpline simulate a.cu -o run.warpline", 139, "Line 4: The host's code crashed");
  assert_launches(1);
  assert_shell("ulimit -s 8192; warpline simulate a.cu -- deep", 139, "ran out of stack");
}

static void test_stopping(void) {
  if (!need_clang())
    return;
  write_file("a.cu",
             "#include <stdio.h>\n" ONE_LAUNCH
             "__global__ void slow(float x) { for (int i = 0; i < 9999; i++) x = sinf(x);\n"
             "  if (x > 2) printf(\"never\"); }\n"
             "int main() { first<<<1, 1>>>(); puts(\"begun\"); slow<<<1 << 30, 32>>>(1); }\n");
  g_autoptr(Outcome) outcome = shell("warpline simulate a.cu --timeout=1 -o run.warpline");
  g_assert_cmpint(outcome->status, ==, 125);
  g_assert_cmpstr(outcome->out, ==, "begun\n");
  g_assert_nonnull(strstr(outcome->err, "time-out"));
  assert_launches(2);

  assert_shell("rm run.warpline; mkdir tmp; TMPDIR=$PWD/tmp warpline simulate a.cu --checks=none "
               "-o run.warpline 2>err & until grep -qs 'smaller size' err; do kill -0 $! || exit; "
               "sleep 0.1; done; kill $!; wait $!; echo $?; rmdir tmp && cat err",
               0, "143\nwarpline: slow ");
  assert_launches(2);
  const WplJson *stopped = wpl_json_item(wpl_json_member(saved_run(), "launches"), 1);
  g_assert_cmpint(count_of(wpl_json_member(stopped, "warp_instructions")), >, 0);
}

static void test_deadlock(void) {
  if (!need_clang())
    return;
  write_file("a.cu", "__device__ volatile int flag;\n"
                     "__global__ void k() { while (!flag) {} }\n"
                     "int main() { k<<<1, 32>>>(); return 7; }\n");
  assert_shell("warpline simulate a.cu --timeout=30", 1, "a.cu:2: error: endless");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_data_func("/cli/simulate/patterns", "kernels/patterns", test_patterns);
  g_test_add_data_func("/cli/simulate/more-patterns", "simulator/more-patterns", test_patterns);
  g_test_add_func("/cli/simulate/random-kernels", test_random_kernels);
  g_test_add_func("/cli/simulate/faults", test_faults);
  g_test_add_data_func("/cli/simulate/runtime/memory", "memory", test_runtime);
  g_test_add_data_func("/cli/simulate/runtime/streams", "streams", test_runtime);
  g_test_add_data_func("/cli/simulate/runtime/errors", "errors", test_runtime);
  for (size_t i = 0; i < G_N_ELEMENTS(mistakes); i++) {
    g_autofree char *path = g_strconcat("/cli/simulate/mistakes/", mistakes[i].name, NULL);
    g_test_add_data_func(path, &mistakes[i], test_mistake);
  }
  g_test_add_func("/cli/simulate/lanes-print-together", test_lanes_print_together);
  g_test_add_func("/cli/simulate/host-prints-unwritten-values", test_host_prints_unwritten_values);
  g_test_add_func("/cli/simulate/large-host-arrays-are-fresh", test_large_host_arrays_are_fresh);
  g_test_add_func("/cli/simulate/arrays-of-variable-length", test_arrays_of_variable_length);
  g_test_add_func("/cli/simulate/managed-variables", test_managed_variables);
  g_test_add_func("/cli/simulate/wide-products", test_wide_products);
  g_test_add_func("/cli/simulate/several-files", test_several_files);
  g_test_add_func("/cli/simulate/encodings", test_encodings);
  g_test_add_func("/cli/simulate/refusals", test_refusals);
  g_test_add_func("/cli/simulate/host-crashes", test_host_crashes);
  g_test_add_func("/cli/simulate/stopping", test_stopping);
  g_test_add_func("/cli/simulate/deadlock", test_deadlock);
  return g_test_run();
}
