#include "toolchain/clang.h"

#include "base/i18n.h"
#include "toolchain/chevrons.h"
#include "toolchain/headers.h"
#include "toolchain/inline-asm.h"
#include "toolchain/messages.h"
#include "toolchain/steps.h"
#include "toolchain/variable-arrays.h"

#include <glib/gstdio.h>
#include <string.h>

#define OLDEST_VERSION 14
#define NEWEST_VERSION_SOUGHT 40

#define LIST(...) ((const char *const[]){__VA_ARGS__, NULL})
#define PTX_VERSION "-Xclang", "-target-feature", "-Xclang", "+ptx70"
#define DEVICE_SIDE "--cuda-device-only", "-S", "-gline-tables-only", PTX_VERSION

/* Half of a small program's compilation is libstdc++'s special functions, which <cmath> brings in.
 * They are left out at first. A few programs lean on what comes with them, such as std::swap. */
#define WITHOUT_SPECIAL_FUNCTIONS "-D_GLIBCXX_BITS_SPECFUN_H"

struct WplClang {
  char *program;
  char *folder;
  char *headers;
  int n_jobs; /* gives each job's files their names */
};

/* clang-format off */
static const char *const source_flags[] = {
    "-x", "cuda", "-std=gnu++17", "--cuda-gpu-arch=sm_80",
    /* Nothing of NVIDIA's is read, even where it is installed. */
    "-nocudainc", "-nocudalib", "--cuda-path=/nonexistent",
    /* Launches go through __cudaPushCallConfiguration. */
    "-Xclang", "-target-sdk-version=11.0",
    /* What nvcc lets pass: narrowing, `register`, a missing return, a loop that never ends. */
    "-Wno-everything", "-fno-strict-return", "-fno-finite-loops",
    "-fno-caret-diagnostics", "-fno-color-diagnostics", "-fno-spell-checking", "-fno-crash-diagnostics",
    "-U_FORTIFY_SOURCE", "-fno-stack-protector",
    NULL,
};
/* clang-format on */

static char *find_program(void) {
  const char *chosen = g_getenv("WARPLINE_CLANG");
  if (chosen && chosen[0])
    return g_find_program_in_path(chosen);
  char *program = g_find_program_in_path("clang++");
  for (int version = NEWEST_VERSION_SOUGHT; !program && version >= OLDEST_VERSION; version--) {
    g_autofree char *name = g_strdup_printf("clang++-%d", version);
    program = g_find_program_in_path(name);
  }
  return program;
}

char *wpl_clang_find(GError **error) {
  char *program = find_program();
  if (!program)
    wpl_set_error(error, WPL_CAUSE_UNSUPPORTED,
                  _("Your own code needs clang %d or newer, which was not found. Install the "
                    "package “clang”, or set WARPLINE_CLANG to the program's path."),
                  OLDEST_VERSION);
  return program;
}

WplClang *wpl_clang_new(const char *folder, GError **error) {
  g_autoptr(WplClang) clang = g_new0(WplClang, 1);
  clang->program = wpl_clang_find(error);
  clang->folder = g_canonicalize_filename(folder, NULL);
  clang->headers = g_build_filename(clang->folder, WPL_HEADERS_FOLDER, NULL);
  return clang->program && wpl_headers_write(clang->headers, error) ? g_steal_pointer(&clang)
                                                                    : NULL;
}

void wpl_clang_free(WplClang *clang) {
  if (!clang)
    return;
  g_free(clang->program);
  g_free(clang->folder);
  g_free(clang->headers);
  g_free(clang);
}

void wpl_clang_result_clear(WplClangResult *result) {
  g_free(result->counted);
  g_free(result->checked);
  g_free(result->object);
  g_free(result->messages);
  *result = (WplClangResult){0};
}

static void add_all(GStrvBuilder *arguments, const char *const *more) {
  for (; more && *more; more++)
    g_strv_builder_add(arguments, *more);
}

/* Without a job, the flags name the input. */
static GStrv command_for(const WplClang *clang, const WplClangJob *job, const char *const *flags,
                         const char *output) {
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  add_all(builder, LIST(clang->program, "--driver-mode=g++", "-o", output));
  add_all(builder, flags);
  if (job) {
    g_autofree char *forced = g_build_filename(clang->headers, "cuda_runtime.h", NULL);
    g_autofree char *path = g_strconcat(job->path[0] == '-' ? "./" : "", job->path, NULL);
    add_all(builder, source_flags);
    /* Ours come first, whatever folders the program asks for. */
    add_all(builder, LIST("-I", clang->headers, "-include", forced));
    add_all(builder, job->flags);
    g_strv_builder_add(builder, path);
  }
  return g_strv_builder_end(builder);
}

static bool start(const WplClang *clang, WplStep *step, const WplClangJob *job,
                  const char *const *flags, const char *output, GError **error) {
  g_auto(GStrv) arguments = command_for(clang, job, flags, output);
  g_autofree char *name = g_path_get_basename(output);
  g_autofree char *log_path = g_strdup_printf("%s/%s.log", clang->folder, name);
  g_unlink(log_path);
  return wpl_step_start(step, (const char *const *)arguments, log_path, error);
}

static char *job_file(const WplClang *clang, const char *name) {
  return g_strdup_printf("%s/%d-%s", clang->folder, clang->n_jobs, name);
}

/* Without this, a program that prints a value which nothing has written is compiled to a crash. */
static const char *flag_for_unwritten_values(const WplClang *clang) {
  g_autofree char *version = NULL;
  g_spawn_sync(NULL, (char **)LIST(clang->program, "-dumpversion"), NULL,
               G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, &version, NULL, NULL, NULL);
  return g_str_has_prefix(version ?: "", "14.") ? "-disable-noundef-analysis"
                                                : "-no-enable-noundef-analysis";
}

static bool start_host(const WplClang *clang, WplStep *step, const WplClangJob *job,
                       const char *counted, const char *checked, const char *object,
                       GError **error) {
  g_autofree char *list = job_file(clang, "ptx-paths");
  g_autofree char *paths = g_strdup_printf("%s\n%s\n", counted, job->has_checks ? checked : "");
  return g_file_set_contents_full(list, paths, (gssize)strlen(paths) + 1, G_FILE_SET_CONTENTS_NONE,
                                  0600, error) &&
         start(clang, step, job,
               LIST("--cuda-host-only", "-c", "-O2", "-gline-tables-only", "-gdwarf-4", "-fPIC",
                    "-ffp-contract=off", "-fno-strict-aliasing", "-Xclang",
                    flag_for_unwritten_values(clang), "-Xclang", "-fcuda-include-gpubinary",
                    "-Xclang", list),
               object, error);
}

/* The optimiser would remove or forward faulty accesses. So the checked build is made in two steps:
 * no optimiser sees it, yet the code generator still keeps variables in registers. */
static bool start_unoptimised(const WplClang *clang, WplStep *step, const WplClangJob *job,
                              const char *code, GError **error) {
  return start(clang, step, job,
               LIST(DEVICE_SIDE, "-O0", "-Xclang", "-disable-O0-optnone", "-emit-llvm"), code,
               error);
}

static bool start_checked(const WplClang *clang, WplStep *step, const char *code,
                          const char *checked, GError **error) {
  return start(clang, step, NULL,
               LIST("--target=nvptx64-nvidia-cuda", "-march=sm_80", "--cuda-path=/nonexistent",
                    "-Wno-everything", "-fno-crash-diagnostics", "-O1", "-Xclang",
                    "-disable-llvm-passes", "-S", "-fverbose-asm", PTX_VERSION, "-x", "ir", code),
               checked, error);
}

static bool build(const WplClang *clang, const WplClangJob *job, WplClangResult *result,
                  GCancellable *cancellable, GError **error) {
  g_autofree char *code_path = job_file(clang, "checked.ll");
  g_autofree char *checked_path = job_file(clang, "checked.ptx");
  g_autofree char *counted_path = job_file(clang, "counted.ptx");
  g_autofree char *object_path = job_file(clang, "host.o");
  g_auto(WplStep) code = {0};
  g_auto(WplStep) checked = {0};
  g_auto(WplStep) counted = {0};
  g_auto(WplStep) host = {0};
  *result = (WplClangResult){0};
  if ((job->has_checks && !start_unoptimised(clang, &code, job, code_path, error)) ||
      !start(clang, &counted, job, LIST(DEVICE_SIDE, "-O2"), counted_path, error) ||
      (job->wants_host_object &&
       !start_host(clang, &host, job, counted_path, checked_path, object_path, error)) ||
      !wpl_step_finish(&code, cancellable, error) ||
      (code.has_succeeded && !start_checked(clang, &checked, code_path, checked_path, error)) ||
      !wpl_step_finish(&checked, cancellable, error) ||
      !wpl_step_finish(&counted, cancellable, error) || !wpl_step_finish(&host, cancellable, error))
    return false;

  result->messages = wpl_messages_merge(
      LIST(counted.output, host.output, code.output, checked.output), &result->is_unsupported);
  if (!counted.has_succeeded || checked.has_succeeded != job->has_checks ||
      host.has_succeeded != job->wants_host_object)
    return true;
  if (job->wants_host_object)
    result->object = g_steal_pointer(&object_path);
  return (!job->has_checks || g_file_get_contents(checked_path, &result->checked, NULL, error)) &&
         g_file_get_contents(counted_path, &result->counted, NULL, error);
}

/* If the file has what only nvcc takes, has clang read a mended copy under the file's own name.
 * `copies` has the path of each file's copy. */
static bool mend(const WplClang *clang, const char *path, const char *messages, GPtrArray *flags,
                 GHashTable *copies) {
  const char *known = g_hash_table_lookup(copies, path);
  g_autofree char *original = NULL;
  if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) ||
      !g_file_get_contents(known ?: path, &original, NULL, NULL))
    return false;
  g_autofree char *filled = wpl_variable_arrays_fill(original, path, messages);
  g_autofree char *text = wpl_inline_asm_escape(filled);
  if (!wpl_chevrons_join(text) && g_str_equal(text, original))
    return false;
  if (known)
    return g_file_set_contents(known, text, -1, NULL);
  g_autofree char *name = g_strdup_printf("mended-%u", g_hash_table_size(copies));
  g_autofree char *copy = job_file(clang, name);
  g_autofree char *both = g_strconcat(path, ";", copy, NULL);
  if (!g_file_set_contents(copy, text, -1, NULL))
    return false;
  for (const char *const *flag = LIST("-Xclang", "-remap-file", "-Xclang", both, "-include",
                                      "warpline/variable-arrays.h");
       *flag; flag++)
    g_ptr_array_add(flags, g_strdup(*flag));
  g_hash_table_insert(copies, g_strdup(path), g_steal_pointer(&copy));
  return true;
}

/* Which headers a source includes is learnt only from clang's errors in them. */
static bool mend_those_named(const WplClang *clang, const char *messages, GPtrArray *flags,
                             GHashTable *copies) {
  g_auto(GStrv) paths = wpl_messages_paths(messages);
  bool has_mended = false;
  for (GStrv path = paths; *path; path++)
    has_mended |= mend(clang, *path, messages, flags, copies);
  return has_mended;
}

bool wpl_clang_compile(WplClang *clang, const WplClangJob *job, WplClangResult *result,
                       GCancellable *cancellable, GError **error) {
  g_autoptr(GHashTable) copies = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr(GPtrArray) flags = g_ptr_array_new_with_free_func(g_free);
  WplClangJob mended = *job;
  clang->n_jobs++;
  g_ptr_array_add(flags, g_strdup(WITHOUT_SPECIAL_FUNCTIONS));
  for (const char *const *flag = job->flags; flag && *flag; flag++)
    g_ptr_array_add(flags, g_strdup(*flag));
  mend(clang, job->path, "", flags, copies);
  for (bool is_first = true;; is_first = false) {
    g_ptr_array_add(flags, NULL);
    mended.flags = (const char *const *)flags->pdata;
    if (!build(clang, &mended, result, cancellable, error))
      return false;
    g_ptr_array_remove_index(flags, flags->len - 1);
    if (result->counted || result->is_unsupported)
      return true;
    if (!mend_those_named(clang, result->messages, flags, copies) && !is_first)
      return true;
    if (is_first)
      g_ptr_array_remove_index(flags, 0);
    wpl_clang_result_clear(result);
  }
}

GSubprocess *wpl_clang_start_dump(WplClang *clang, const char *name, GError **error) {
  g_autofree char *filter = g_strconcat("-ast-dump-filter=", name, NULL);
  g_auto(GStrv) arguments =
      command_for(clang, &(WplClangJob){"/dev/null", LIST("-include", "/dev/stdin")},
                  LIST("--cuda-host-only", "-fsyntax-only", "-ferror-limit=0",
                       WITHOUT_SPECIAL_FUNCTIONS, "-Xclang", "-ast-dump=json", "-Xclang", filter),
                  "-");
  return g_subprocess_newv((const char *const *)arguments,
                           G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE |
                               G_SUBPROCESS_FLAGS_STDERR_SILENCE,
                           error);
}

bool wpl_clang_link(WplClang *clang, const char *const *inputs, const char *program,
                    char **messages, GCancellable *cancellable, GError **error) {
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  add_all(builder, inputs);
  add_all(builder, LIST("-pthread", "-fno-color-diagnostics"));
  g_auto(GStrv) flags = g_strv_builder_end(builder);
  g_auto(WplStep) link = {0};
  *messages = NULL;
  if (!start(clang, &link, NULL, (const char *const *)flags, program, error) ||
      !wpl_step_finish(&link, cancellable, error))
    return false;
  *messages = g_utf8_make_valid(link.output, -1);
  return link.has_succeeded;
}
