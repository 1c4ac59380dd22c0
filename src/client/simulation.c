#include "client/simulation-private.h"

#include "base/i18n.h"
#include "base/plain-text.h"
#include "client/private-library.h"
#include "kernel/build-folder.h"
#include "kernel/compiled.h"
#include "toolchain/headers.h"

#include <string.h>

#define RUNTIME_NAME "libwarpline-simulator.so"
#define MAX_SOURCE_BYTES (64 * WPL_MIB)

WplSimulation *wpl_simulation_new(const WplSimulationOrder *order, GError **error) {
  g_autoptr(WplSimulation) self = g_new0(WplSimulation, 1);
  self->order = order;
  self->runtime = wpl_private_library_find(RUNTIME_NAME);
  if (!self->runtime) {
    wpl_set_error(error, WPL_CAUSE_UNSUPPORTED,
                  _("The simulator's runtime, %s, is missing. Install Warpline again."),
                  RUNTIME_NAME);
    return NULL;
  }
  g_autoptr(GError) cause = NULL;
  g_autofree char *folder = wpl_build_folder_new(&cause);
  if (!folder) {
    wpl_set_error(error, WPL_CAUSE_BAD_FILE, _("Cannot make a folder to build in. %s."),
                  cause->message);
    return NULL;
  }
  self->folder = g_canonicalize_filename(folder, NULL);
  self->program = g_build_filename(self->folder, "program", NULL);
  self->text_path = order->text ? g_build_filename(self->folder, WPL_KERNEL_FILE, NULL) : NULL;
  if (order->text && !g_file_set_contents_full(self->text_path, order->text, -1,
                                               G_FILE_SET_CONTENTS_NONE, 0600, error))
    return NULL;
  self->clang = wpl_clang_new(self->folder, error);
  return self->clang ? g_steal_pointer(&self) : NULL;
}

void wpl_simulation_free(WplSimulation *self) {
  g_clear_pointer(&self->clang, wpl_clang_free);
  g_clear_pointer(&self->folder, wpl_build_folder_remove);
  g_free(self->runtime);
  g_free(self->program);
  g_free(self->text_path);
  g_free(self);
}

/* clang reads only UTF-8, so it is given a copy of any other file, which goes by the first's name.
 */
static char *readable_path(const WplSimulation *self, size_t index, GError **error) {
  const char *path = self->order->paths[index];
  g_autofree char *text = wpl_plain_text_read(path, MAX_SOURCE_BYTES, error);
  g_autofree char *bytes = NULL;
  size_t length = 0;
  if (!text) {
    g_autoptr(GError) cause = g_steal_pointer(error);
    wpl_set_error(error, WPL_CAUSE_BAD_FILE, _("Cannot read “%s”: %s."), path, cause->message);
    return NULL;
  }
  if (g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
      g_file_get_contents(path, &bytes, &length, NULL) && g_utf8_validate_len(bytes, length, NULL))
    return g_strconcat(*path == '-' ? "./" : "", path, NULL);
  g_autoptr(GString) quoted = g_string_new(path);
  g_string_replace(quoted, "\\", "\\\\", 0);
  g_string_replace(quoted, "\"", "\\\"", 0);
  g_string_replace(quoted, "\n", "\\n", 0);
  g_autofree char *named = g_strdup_printf("#line 1 \"%s\"\n%s", quoted->str, text);
  g_autofree char *copy = g_strdup_printf("%s/source-%zu", self->folder, index);
  return g_file_set_contents(copy, named, -1, error) ? g_steal_pointer(&copy) : NULL;
}

/* Adds to `inputs` what the linker needs of that source. Plain C is compiled as it is linked. */
static bool compile(WplSimulation *self, size_t index, GStrvBuilder *inputs, GString *messages,
                    GCancellable *cancellable, GError **error) {
  const WplSimulationOrder *order = self->order;
  g_autofree char *path =
      order->text ? g_strdup(self->text_path) : readable_path(self, index, error);
  g_autofree char *home = g_path_get_dirname(order->paths[index]);
  if (!path)
    return false;
  if (g_str_has_suffix(order->paths[index], ".c") && !order->text) {
    g_strv_builder_add_many(inputs, "-iquote", home, "-x", "c", path, "-x", "none", NULL);
    return true;
  }
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  g_strv_builder_add_many(builder, "-iquote", home, NULL);
  g_strv_builder_addv(builder, (const char **)order->flags);
  g_auto(GStrv) flags = g_strv_builder_end(builder);
  g_auto(WplClangResult) result = {0};
  const WplClangJob job = {path, (const char *const *)flags, order->has_checks, true};
  if (!wpl_clang_compile(self->clang, &job, &result, cancellable, error))
    return false;
  g_string_append(messages, result.messages ?: "");
  if (!result.counted)
    return result.is_unsupported
               ? wpl_fail(error, WPL_CAUSE_UNSUPPORTED, _("“%s” needs what the simulator lacks."),
                          order->paths[index])
               : wpl_fail(error, WPL_CAUSE_BAD_REQUEST, _("“%s” does not compile."),
                          order->paths[index]);
  g_strv_builder_add(inputs, result.object);
  return true;
}

bool wpl_simulation_build(WplSimulation *self, GString *messages, GCancellable *cancellable,
                          GError **error) {
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  g_autofree char *headers = g_build_filename(self->folder, WPL_HEADERS_FOLDER, NULL);
  for (size_t i = 0; self->order->paths[i]; i++)
    if (!compile(self, i, builder, messages, cancellable, error))
      return false;
  /* For plain C. */
  g_strv_builder_add_many(builder, "-O2", "-gline-tables-only", "-gdwarf-4", "-fPIC", "-w",
                          "-ffp-contract=off", "-I", headers, NULL);
  g_strv_builder_addv(builder, (const char **)self->order->flags);
  /* A clang with libraries of its own cannot see those that the runtime was built with. */
  g_strv_builder_add_many(builder, "-Wl,--no-as-needed,--allow-shlib-undefined", self->runtime,
                          NULL);
  g_auto(GStrv) inputs = g_strv_builder_end(builder);
  g_autofree char *said = NULL;
  if (wpl_clang_link(self->clang, (const char *const *)inputs, self->program, &said, cancellable,
                     error))
    return true;
  g_string_append(messages, said ?: "");
  if (said)
    wpl_set_error(
        error, WPL_CAUSE_BAD_REQUEST,
        g_regex_match_simple("undefined (reference to .|symbol: )main\\b", said, 0, 0)
            ? _("The program has no main(). For a kernel by itself, use “warpline kernel”.")
            : _("The program does not build. Name all of its source files."));
  return false;
}
